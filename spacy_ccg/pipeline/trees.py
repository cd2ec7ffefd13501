"""Between Docs and plain dependency trees."""

from collections.abc import Sequence

from spacy.parts_of_speech import IDS as COARSE_TAGS
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_ccg.formats.conllu import Token


def plain_doc(vocab: Vocab, words: Sequence[str], spaces: Sequence[bool] | None = None) -> Doc:
    """One sentence with no annotation."""
    starts: list[bool | int | None] = [index == 0 for index in range(len(words))]
    return Doc(vocab, list(words), list(spaces or [True] * len(words)), sent_starts=starts)


def tree_doc(vocab: Vocab, tokens: Sequence[Token]) -> Doc:
    """One sentence with its tags and lemmas, and its tree if it has one."""
    has_tree = len(tokens) == 1 or any(token.head != i for i, token in enumerate(tokens))
    return Doc(
        vocab,
        [token.form for token in tokens],
        [token.space for token in tokens],
        tags=[token.tag for token in tokens],
        pos=[token.pos if token.pos in COARSE_TAGS else "" for token in tokens],
        lemmas=[token.lemma for token in tokens],
        heads=[token.head for token in tokens] if has_tree else None,
        deps=[token.label or "dep" for token in tokens] if has_tree else None,
        sent_starts=None if has_tree else [index == 0 for index in range(len(tokens))],
    )


def read_tokens(sentence: Span) -> list[Token]:
    """The tree of a sentence."""
    return [
        Token(
            t.text, t.lemma_, t.pos_, t.tag_, t.head.i - sentence.start, t.dep_, bool(t.whitespace_)
        )
        for t in sentence
    ]
