"""How much a request may ask for."""

from collections.abc import Iterable

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.bundle import LONGEST_RUN

MAX_BYTES, MAX_TEXT = 1_000_000, 200_000
# The page sends derivations, which take some hundred bytes for each word.
MAX_PAGE_BYTES = 30_000_000
# Tokens times derivations for each sentence.
MAX_WORDS = 20_000
MAX_ANSWER_BYTES = 30_000_000


class TooMuchError(CCGError):
    """A request is past a limit."""


def check_text(text: str) -> None:
    """Refuse running text that is too long, or has too long a word."""
    if len(text) > MAX_TEXT:
        raise TooMuchError(f"a text may have {MAX_TEXT:,} characters, not {len(text):,}")
    check_words(text.split())


def check_conllu(text: str) -> None:
    """Refuse trees with too long a field. A word, its lemma and its tags may all hold spaces."""
    for line in text.split("\n"):
        check_words(line.split() if line.lstrip("\ufeff ").startswith("#") else line.split("\t"))


def check_words(words: Iterable[str]) -> None:
    """Refuse too long a word."""
    for word in words:
        if len(word) > LONGEST_RUN:
            raise TooMuchError(
                f"a word may have {LONGEST_RUN:,} characters; {word[:20]!r}... has {len(word):,}"
            )


def check_word_count(words: int, nbest: int = 1) -> None:
    """Refuse too many tokens."""
    if words * nbest > MAX_WORDS:
        counted = "tokens times derivations" if nbest > 1 else "tokens"
        raise TooMuchError(f"there may be {MAX_WORDS:,} {counted}, not {words * nbest:,}")


def check_answer_size(size: int) -> None:
    """Refuse an answer of too many bytes."""
    if size > MAX_ANSWER_BYTES:
        raise TooMuchError(f"an answer may have {MAX_ANSWER_BYTES:,} bytes; send less at a time")
