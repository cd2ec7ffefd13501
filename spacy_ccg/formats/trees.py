"""CoNLL-U with UD's labels, and each word's supertag in MISC."""

from spacy_ccg.formats.auto import head_side
from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.formats.entry import Entry, each, tokens_of
from spacy_ccg.formats.origins import origin_fields
from spacy_ccg.formats.tokens import Token
from spacy_ccg.formats.ud import to_universal
from spacy_ccg.grammar import Category, Derivation
from spacy_ccg.grammar.category import DISFLUENCY, PUNCTUATION
from spacy_ccg.lang.en.tags import MARKS


def write(entry: Entry) -> str:
    """The tree is the sentence's own if it has one, and else that of the derivation's heads."""
    best = entry.derivations[0]
    tokens = tokens_of(entry)
    if (
        not all(token.label for token in tokens)
        or sum(t.head == i for i, t in enumerate(tokens)) != 1
    ):
        labels = [
            "punct" if is_mark else "dep" for is_mark in map(_is_mark, tokens, best.supertags)
        ]
        tokens = [
            token._replace(head=head, label="root" if head == position else labels[position])
            for position, (token, head) in enumerate(zip(tokens, _heads(best), strict=True))
        ]
    comments = origin_fields(entry.origin) | ({"fragments": best.reason} if best.reason else {})
    return write_conllu(entry.name, to_universal(tokens), best.supertags, **comments)


def _is_mark(token: Token, supertag: Category) -> bool:
    """A hyphen or a bracket may have a category that takes arguments."""
    return (supertag in PUNCTUATION and supertag != DISFLUENCY) or token.tag in MARKS


def _heads(derivation: Derivation) -> list[int]:
    """Each word's linguistic head. The first fragment's head takes those of the others."""
    heads, stack = list(range(len(derivation.words))), []
    for node in derivation.made_nodes:
        if not node.children:
            stack.append(node.start)
        elif len(node.children) == 2:
            dependent = stack.pop(-1 - head_side(node))
            heads[dependent] = stack[-1]
    for head in stack:
        heads[head] = stack[0]
    return heads


FORMATS = {"conllu": each(write)}
