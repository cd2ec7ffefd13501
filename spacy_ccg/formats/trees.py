"""CoNLL-U with each word's supertag in MISC."""

from spacy_ccg.formats.auto import head_side
from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.formats.entry import Entry, each
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation


def write(entry: Entry) -> str:
    """The tree is the sentence's own if it has one, and else that of the derivation's heads."""
    best = entry.derivations[0]
    if entry.tokens is not None:
        tokens = entry.tokens()
    else:
        blank = [""] * len(best.words)
        rows = zip(best.words, best.lemmas or blank, best.tags or blank, strict=True)
        tokens = [Token(word, lemma, "", tag, 0, "") for word, lemma, tag in rows]
    if (
        not all(token.label for token in tokens)
        or sum(t.head == i for i, t in enumerate(tokens)) != 1
    ):
        tokens = [
            Token(*token[:4], head, "root" if head == position else "dep", token.space)
            for position, (token, head) in enumerate(zip(tokens, _heads(best), strict=True))
        ]
    return write_conllu(entry.name, tokens, best.supertags)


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
