"""The Parallel Meaning Bank's Simplified Box Notation, with one line for each text."""

import re
from collections.abc import Iterable, Iterator

from spacy_ccg.analysis.matching import most_matches
from spacy_ccg.analysis.scoring import Matches, Smatch
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.lines import Line, blocks
from spacy_ccg.formats.texts import Text, each_text
from spacy_ccg.semantics.sbn.notation import Box, check, parse, triples
from spacy_ccg.semantics.sbn.writing import to_sbn

# The name of a text in the PMB.
NAME = re.compile(r"p\d+/d\d+\s*$")


def write(text: Text) -> str:
    """One line."""
    return to_sbn(text.sentences, text.drs) + "\n"


def read(lines: Iterable[Line]) -> Iterator[tuple[Line, str]]:
    """Each text's line of SBN, and its words if the file gives them.

    The PMB's own files have blocks of a name, the words and the SBN. Other files have a line
    for each text, which may start with the words and a tab.
    """
    for block in blocks(lines):
        if NAME.match(block[0][1]):
            yield block[-1], " ".join(line.strip() for _, line in block[1:-1])
            continue
        for number, line in block:
            *words, notation = line.strip().split("\t")
            yield (number, notation), "".join(words[-1:])


def checked(line: str) -> list[Box] | None:
    """The boxes of a line of SBN; None if it is ill-formed."""
    try:
        check(boxes := parse(line))
    except CCGError:
        return None
    return boxes


def add_score(gold: list[Box], predicted: str, total: Smatch) -> None:
    """Count one text. A prediction that is ill-formed scores 0."""
    if (boxes := checked(predicted)) is None:
        total.add(None)
        return
    expected, found = triples(gold), triples(boxes)
    total.add(Matches(most_matches(expected, found), len(found), len(expected)))


FORMATS = {"sbn": each_text(write)}
