"""Penn-style brackets, a tree a line, for `nltk.Tree`. Categories have braces for brackets."""

from functools import lru_cache

from spacy_ccg.formats.auto import escape
from spacy_ccg.formats.entry import Entry


def write(entry: Entry) -> str:
    """The best derivation, under ROOT; or the fragments, under FRAGMENTS."""
    best = entry.derivations[0]
    # NLTK would take a backslash before the closing bracket for an escape.
    words = [f"{word} " if word[-1] == "\\" else word for word in escape(best.words)]
    stack: list[str] = []
    for category, _, children, start, _ in best.made_nodes:
        if not children:
            inside = words[start]
        else:
            inside = stack.pop() if len(children) == 1 else f"{stack.pop(-2)} {stack.pop()}"
        stack.append(f"({_label(category)} {inside})")
    return f"({'ROOT' if best.reason is None else 'FRAGMENTS'} {' '.join(stack)})\n"


@lru_cache(maxsize=4096)
def _label(category: str) -> str:
    return category.replace("(", "{").replace(")", "}")
