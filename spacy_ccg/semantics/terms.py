r"""Compiles the λ-terms of the lexicon to Python functions.

    \a b. body     a function of a, and then of b
    f(a)           application
    one + other    the merge of two DRSs; [] is the empty one
    new x; body    a DRS with a new referent, whose sort is its first letter
    x <- np; body  body, in the scope of the noun phrase np, which binds x

Any other name is one of `primitives`. Python's own scoping rules out the capture of variables, and
`new` makes another referent each time that it is reached, so a copied term shares none.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from spacy_ccg.semantics import primitives
from spacy_ccg.semantics.words import Word

# A meaning of any type. docs/meaning.md gives the type of each category.
Meaning = Any

_TOKEN = re.compile(
    r"\\(?P<parameters>[\w ]+)\.|new (?P<new>\w+);|(?P<bound>\w+) <- (?P<phrase>[^;]+);"
    r'|"\w*"|(?P<name>\w+)(?P<call>\()?|\S'
)
_NAMES = {name: getattr(primitives, name) for name in primitives.__all__}


@lru_cache(maxsize=8192)
def compile_term(term: str) -> Callable[[Word], Meaning]:
    """From a word to its meaning. Terms come from the lexicon, and never hold a user's text."""
    return eval(f"lambda word: {_python(term)}", {"__builtins__": {}, **_NAMES})


def _python(term: str) -> str:
    # For each open bracket, how many scopes of noun phrases end with it.
    code, open_scopes = [], [0]
    for token in _TOKEN.finditer(term):
        text = token[0]
        if text in ",)":
            code.append(")" * open_scopes.pop())
        if text[-1] in ",(":
            open_scopes.append(0)
        if token["parameters"]:
            text = "".join(f"lambda {name}: " for name in token["parameters"].split())
        elif name := token["new"]:
            text = f'[({name} := referent(word, "{name[0]}"))] +'
        elif name := token["bound"]:
            text = f"({_python(token['phrase'])})(nothing)(lambda {name}:"
            open_scopes[-1] += 1
        elif token["call"] and token["name"] in _NAMES and token["name"] not in primitives.PURE:
            text += "word,"
        code.append(text)
    return " ".join(code) + ")" * open_scopes.pop()
