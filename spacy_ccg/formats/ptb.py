"""Penn-style brackets, a tree a line, for `nltk.Tree`. Categories have braces for brackets."""

from functools import lru_cache

from spacy_ccg.formats.auto import escape
from spacy_ccg.formats.entry import Entry, each, nest


def write(entry: Entry) -> str:
    """The best derivation, under ROOT; or the fragments, under FRAGMENTS."""
    best = entry.derivations[0]
    # NLTK would take a backslash before the closing bracket for an escape.
    words = [f"{word} " if word[-1] == "\\" else word for word in escape(best.words)]
    trees = nest(
        best.made_nodes,
        lambda leaf: f"({_label(leaf.category)} {words[leaf.start]})",
        lambda node, inside: f"({_label(node.category)} {inside})",
    )
    return f"({'ROOT' if best.reason is None else 'FRAGMENTS'} {' '.join(trees)})\n"


@lru_cache(maxsize=4096)
def _label(category: str) -> str:
    return category.replace("(", "{").replace(")", "}")


FORMATS = {"ptb": each(write, needs_lemmas=False)}
