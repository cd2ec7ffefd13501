"""Gathers the sentences that have one meaning together, for the formats of meaning."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from spacy_ccg.formats.entry import Entry, Format, unspaced
from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics import DRS, interpret
from spacy_ccg.semantics.discourse import PlacedDerivation


class Text(NamedTuple):
    """The first sentence's number, and the DRS, whose tokens count all the words from 0."""

    number: int
    sentences: list[PlacedDerivation]
    drs: DRS

    @property
    def derivations(self) -> list[Derivation]:
        """The best derivation of each sentence."""
        return [derivation for derivation, _ in self.sentences]

    @property
    def words(self) -> list[str]:
        """Every word, with no white space in any."""
        return [word for derivation in self.derivations for word in unspaced(derivation.words)]

    def comments(self, mark: str) -> str:
        """Lines that give the words, and any reason why the meaning is not whole."""
        reason = [f"incomplete: {' '.join(self.drs.reason.split())}"] if self.drs.reason else []
        return "".join(f"{mark} {line}\n" for line in (" ".join(self.words), *reason))


def each_text(write: Callable[[Text], str], opening: str = "", closing: str = "") -> Format:
    """A format with a record for each text."""
    return Format(partial(_records, write), opening, closing)


def _records(write: Callable[[Text], str], entries: Iterable[Entry]) -> Iterator[str]:
    return map(write, _texts(entries))


def _texts(entries: Iterable[Entry]) -> Iterator[Text]:
    """A text ends with the first sentence that is not continued."""
    run: list[Entry] = []
    for entry in entries:
        run.append(entry)
        if not entry.is_continued:
            yield _text(run)
            run = []
    if run:
        yield _text(run)


def _text(entries: list[Entry]) -> Text:
    sentences = list(with_positions(entries))
    return Text(entries[0].number, sentences, interpret(sentences))


def with_positions(entries: Iterable[Entry]) -> Iterator[PlacedDerivation]:
    """Each best derivation with the positions of its words, which count from 0 through them all."""
    end = 0
    for entry in entries:
        start, end = end, end + len(entry.derivations[0].words)
        yield entry.derivations[0], range(start, end)
