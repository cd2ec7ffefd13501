"""Dependency trees that are put together from smaller ones."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en.tags import MARKS


class Phrase(NamedTuple):
    """A word with the phrases that depend on it."""

    word: Token
    before: tuple[Phrase, ...] = ()
    after: tuple[Phrase, ...] = ()

    def labelled(self, label: str) -> Phrase:
        """The same in another role."""
        return self._replace(word=self.word._replace(label=label))

    def between(self, before: Sequence[Phrase] = (), after: Sequence[Phrase] = ()) -> Phrase:
        """The same with further dependents at its edges."""
        return Phrase(self.word, (*before, *self.before), (*self.after, *after))

    def tokens(self, start: int = 0, head: int | None = None) -> list[Token]:
        """The tree, with its first word at `start`."""
        own = start + sum(len(phrase.tokens()) for phrase in self.before)
        found: list[Token] = []
        for phrase in self.before:
            found += phrase.tokens(start + len(found), own)
        found.append(self.word._replace(head=own if head is None else head, space=True))
        for phrase in self.after:
            found += phrase.tokens(start + len(found), own)
        return found


def phrase_of(tokens: Sequence[Token], position: int) -> Phrase | None:
    """A word's phrase, in lower case but for names; None if it is not in one piece."""
    phrase, places = _gather(tokens, position)
    return phrase if places == list(range(places[0], places[0] + len(places))) else None


def _gather(tokens: Sequence[Token], position: int) -> tuple[Phrase, list[int]]:
    token, before, after, places = tokens[position], list[Phrase](), list[Phrase](), list[int]()
    for place, other in enumerate(tokens):
        if place == position:
            places.append(place)
        elif other.head == position:
            phrase, own = _gather(tokens, place)
            (before if place < position else after).append(phrase)
            places += own
    form = token.form if token.pos == "PROPN" or token.form == "I" else token.form.lower()
    return Phrase(token._replace(form=form), tuple(before), tuple(after)), places


def word(form: str, pos: str, tag: str, label: str = "", lemma: str = "") -> Phrase:
    """A phrase of one word."""
    return Phrase(Token(form, lemma or form, pos, tag, 0, label))


COMMA, STOP = word(",", "PUNCT", ",", "punct"), word(".", "PUNCT", ".", "punct")
AND, THE = word("and", "CCONJ", "CC", "cc"), word("the", "DET", "DT", "det")


def as_sentence(phrase: Phrase, stop: Phrase = STOP) -> list[Token]:
    """The tree, with a capital and a full stop."""
    tokens = phrase.labelled("root").between(after=[stop]).tokens()
    first = int(tokens[0].tag in MARKS)
    form = tokens[first].form
    tokens[first] = tokens[first]._replace(form=form[0].upper() + form[1:])
    return tokens
