"""Scores one file against another, whichever readable format each is in."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.errors import CCGError
from spacy_ccg.formats import READERS
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.grammar import Derivation

# How the first line of each format starts. Any other file is taken for supertags.
_OPENINGS = {
    "auto": re.compile(r"ID=|\(<[TL] ", re.IGNORECASE),
    "json": re.compile(r'\{\s*"'),
    "deps": re.compile(r"<c>|\S+_\d+\s+\S+\s+\d+\s"),
}


def annotation_of(derivation: Derivation) -> Annotation:
    """All that can be scored in a derivation."""
    is_complete = derivation.status == "complete"
    return Annotation(derivation.words, derivation.supertags, dependencies(derivation), is_complete)


def read_records(path: Path) -> Iterator[Entry | Annotation]:
    """Each sentence of a file, in whichever readable format its first line shows."""
    lines, seen = read_lines(path), []
    for line in lines:
        seen.append(line)
        text = line[1].strip()
        if text and text.split()[0] != "#":
            break
    else:
        raise CCGError(f"{path} holds no sentences")
    name = next((name for name, opening in _OPENINGS.items() if opening.match(text)), "supertags")
    yield from READERS[name](chain(seen, lines), path)


def read_annotations(path: Path) -> Iterator[Annotation]:
    """All that can be scored in each sentence of a file; of an n-best list, in the best."""
    for record in read_records(path):
        yield annotation_of(record.derivations[0]) if isinstance(record, Entry) else record


def compare_files(gold: Path, predicted: Path) -> Evaluation:
    """Score the files sentence by sentence."""
    return compare(read_annotations(gold), read_annotations(predicted), (str(gold), str(predicted)))


def compare(
    gold: Iterable[Annotation],
    predicted: Iterable[Annotation],
    names: tuple[str, str] = ("the gold", "the prediction"),
) -> Evaluation:
    """Score what both sides give: supertags, dependencies or both."""
    evaluation = Evaluation()
    for number, (expected, found) in enumerate(zip_longest(gold, predicted), 1):
        if expected is None or found is None:
            short, long = names if expected is None else names[::-1]
            raise CCGError(f"{short} ends after {number - 1} sentences, but {long} has more")
        if not _same_words(expected, found):
            raise CCGError(
                f"sentence {number} has different words in {names[0]} and {names[1]}; "
                "parse the gold tokens, with --input-format tokens"
            )
        evaluation.add_sentence(found.is_complete)
        if expected.supertags is not None and found.supertags is not None:
            evaluation.add_supertags(
                dict(enumerate(expected.supertags)), dict(enumerate(found.supertags))
            )
        if expected.dependencies is not None and found.dependencies is not None:
            evaluation.add_dependencies(expected.dependencies, found.dependencies)
    if not evaluation.supertags.gold and not evaluation.relations:
        raise CCGError(f"{names[0]} and {names[1]} share neither supertags nor dependencies")
    return evaluation


def _same_words(one: Annotation, other: Annotation) -> bool:
    if one.supertags is None or other.supertags is None:
        return True
    if len(one.supertags) != len(other.supertags):
        return False
    # Tools escape brackets and quotes each in its own way, and one copy may have a typo mended.
    pairs = zip(one.words or (), other.words or (), strict=False)
    same = [a.lower() == b.lower() for a, b in pairs if a.isalpha() and b.isalpha()]
    return same.count(False) <= len(same) // 4
