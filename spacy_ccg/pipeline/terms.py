"""Finds a list of terms in Docs, however either side is spaced, cased or encoded."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from unicodedata import category, normalize

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_ccg.grammar import Category


class TermMatcher:
    """Matches word by word. White space and invisible characters, such as a BOM, do not count.

    A term may have a tab and a category after it, which its matches then have as their label.
    """

    def __init__(self, nlp: Language, terms: Iterable[str]) -> None:
        self._terms: dict[tuple[str, ...], str] = {}
        for term, label in map(read_term, terms):
            # The tokenizer may split "café-bar" in one normal form and not in another.
            for text in {normalize(form, term) for form in ("NFC", "NFD")}:
                self._terms[_words(nlp.make_doc(text))[1]] = label
        self._terms.pop((), None)
        self._beginnings = {term[:end] for term in self._terms for end in range(1, len(term) + 1)}

    def __call__(self, doc: Doc) -> Iterator[Span]:
        """Every match, even those that overlap."""
        places, words = _words(doc) if self._terms else ((), ())
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if words[start:end] not in self._beginnings:
                    break
                if words[start:end] in self._terms:
                    yield Span(
                        doc, places[start], places[end - 1] + 1, self._terms[words[start:end]]
                    )


def read_term(line: str) -> tuple[str, str]:
    """The term, and its category if it has one."""
    term, _, label = _visible(line).strip().partition("\t")
    return term, label and str(Category(label.strip()))


def _words(doc: Doc) -> tuple[tuple[int, ...], tuple[str, ...]]:
    words = {token.i: word for token in doc if (word := _plain(token.text))}
    return tuple(words), tuple(words.values())


@lru_cache(maxsize=32768)
def _plain(text: str) -> str:
    return normalize("NFKC", normalize("NFKD", _visible(text)).casefold()).strip()


def _visible(text: str) -> str:
    return "".join(character for character in text if category(character) != "Cf")
