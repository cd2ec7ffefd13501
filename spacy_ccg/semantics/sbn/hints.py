"""What SBN says of each word, as evidence for the labels of clauses, which have less data."""

from collections import defaultdict

from spacy_ccg.semantics.labeller import Labeller
from spacy_ccg.semantics.sbn.features import Placed
from spacy_ccg.semantics.sbn.labels import BACKWARD, FORWARD, Labels
from spacy_ccg.semantics.sbn.units import Row
from spacy_ccg.semantics.words import Word


class Hints:
    """The SBN labels of a text, by the words of its DRS."""

    def __init__(self, row: Row, labeller: Labeller) -> None:
        self._place_of, labels = row.place_of, Labels(row, labeller)
        self._placed: dict[int | None, list[Placed]] = defaultdict(list)
        for placed in labels.placed:
            self._placed[placed.place].append(placed)
        self._roles: dict[tuple[int | None, int | None], str] = {}
        for source, name, target in reversed(labels.roles):
            self._roles[source.place, target.place] = name + FORWARD
            self._roles[target.place, source.place] = name + BACKWARD

    def label(self, word: Word) -> str:
        """The piece of SBN that a word gives."""
        return next((placed.label for placed in self._placed[self._place_of(word)]), "")

    def concepts(self, word: Word) -> list[str]:
        """The concepts that a word gives."""
        return [placed.node.concept for placed in self._placed[self._place_of(word)]]

    def role(self, word: Word, other: Word) -> str:
        """The role between two words, and its direction."""
        return self._roles.get((self._place_of(word), self._place_of(other)), "")
