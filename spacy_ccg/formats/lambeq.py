"""The JSON that lambeq's `CCGTree.from_json` reads: a tree a line, or null without a full parse."""

import re
from functools import lru_cache
from json.encoder import encode_basestring_ascii

from spacy_ccg.formats.candc import rule_name, without_conj
from spacy_ccg.formats.entry import Entry, each, nest
from spacy_ccg.formats.lambeq_changes import drawable_nodes
from spacy_ccg.grammar import Category, Derivation, Node
from spacy_ccg.grammar.category import FORWARD, Functor

_ATOMS = {"N": "n", "NP": "np", "S": "s", "PP": "p", "PR": "p", "conj": "conj"}
_RULES = {"lex": "U"}


def write(entry: Entry) -> str:
    """The best derivation as a line of JSON."""
    return tree_json(entry.derivations[0]) + "\n"


def tree_json(derivation: Derivation) -> str:
    """A derivation as `CCGTree.from_json` takes it."""
    if derivation.status != "complete":
        return "null"

    def leaf(node: Node) -> str:
        text = encode_basestring_ascii(derivation.words[node.start])
        return f'{{"type": {_type(node.category)}, "rule": "L", "text": {text}}}'

    return nest(drawable_nodes(derivation), leaf, _inner, between=", ")[0]


def _inner(node: Node, inside: str) -> str:
    return f'{{"type": {_type(node.category)}, "rule": "{_rule(node)}", "children": [{inside}]}}'


def _rule(node: Node) -> str:
    name = rule_name(node)
    if name == "tr" and isinstance(node.category, Functor):
        return "FTR" if node.category.slash == FORWARD else "BTR"
    return _RULES.get(name) or name.upper()


@lru_cache(maxsize=4096)
def _type(category: Category) -> str:
    shape = without_conj(category).shape
    return encode_basestring_ascii(re.sub(r"[^()/\\]+", lambda m: _ATOMS.get(m[0], "punc"), shape))


FORMATS = {"lambeq": each(write, needs_lemmas=False)}
