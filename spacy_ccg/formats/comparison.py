"""Scores one file against another, whichever readable format each is in."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import TypeVar

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.matching import match_clauses
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, clauses, deps, jsonl, parg, supertags
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import Line, read_lines
from spacy_ccg.grammar import Derivation

# A reader takes numbered lines, and the name of their file for its error messages.
READERS: dict[str, Callable[[Iterable[Line], object], Iterator[Entry] | Iterator[Annotation]]] = {
    "auto": auto.read,
    "supertags": supertags.read,
    "deps": deps.read,
    "parg": parg.read,
    "json": jsonl.read,
}
# How the first line of each format starts.
_OPENINGS = {
    "auto": re.compile(r"ID=|\(<[TL] ", re.IGNORECASE),
    "json": re.compile(r'\{\s*"'),
    "parg": re.compile(r"<s[ >]", re.IGNORECASE),
    "deps": re.compile(r"<c>|\S+_\d+\s+\S+\s+\d+\s"),
    "supertags": re.compile(r"\S+\|\S*\|"),
    "clauses": re.compile(r"%|[bB]\d+\s+\S+\s+\S"),
}

Item = TypeVar("Item")


def annotation_of(derivation: Derivation) -> Annotation:
    """All that can be scored in a derivation."""
    is_complete = derivation.status == "complete"
    return Annotation(
        derivation.words,
        derivation.supertags,
        dependencies(derivation),
        is_complete,
        derivation.root,
    )


def sniff(lines: Iterator[Line]) -> tuple[str | None, Iterator[Line]]:
    """The readable format that the first line shows, if any, and all the lines."""
    seen, text = [], ""
    for line in lines:
        seen.append(line)
        text = line[1].strip()
        # A supertags file may start with the word "#".
        if text and (text[0] != "#" or _OPENINGS["supertags"].match(text)):
            break
    name = next((name for name, opening in _OPENINGS.items() if opening.match(text)), None)
    return name, chain(seen, lines)


def read_records(path: Path) -> Iterator[Entry | Annotation]:
    """Each sentence of a file, in whichever readable format it is."""
    return _records(path, *sniff(read_lines(path)))


def _records(path: Path, name: str | None, lines: Iterator[Line]) -> Iterator[Entry | Annotation]:
    if name is None or name not in READERS:
        raise CCGError(f"{path} holds no sentences in any of the formats {', '.join(READERS)}")
    return READERS[name](lines, path)


def read_annotations(path: Path) -> Iterator[Annotation]:
    """All that can be scored in each sentence of a file; of an n-best list, in the best."""
    return map(_annotation, read_records(path))


def _annotation(record: Entry | Annotation) -> Annotation:
    return annotation_of(record.derivations[0]) if isinstance(record, Entry) else record


def _paired(
    first: Iterable[Item], second: Iterable[Item], names: tuple[str, str]
) -> Iterator[tuple[Item, Item]]:
    for number, (one, other) in enumerate(zip_longest(first, second)):
        if one is None or other is None:
            short, long = names if one is None else names[::-1]
            raise CCGError(f"{short} ends after {number} sentences, but {long} has more")
        yield one, other


def aligned(
    first: Iterable[Annotation], second: Iterable[Annotation], names: tuple[str, str]
) -> Iterator[tuple[Annotation, Annotation]]:
    """The sentences of two files in pairs, once it is clear that they are the same ones."""
    for number, (one, other) in enumerate(_paired(first, second, names), 1):
        if not _same_words(one, other):
            raise CCGError(
                f"sentence {number} has different words in {names[0]} and {names[1]}; "
                "parse the same tokens, with --input-format tokens"
            )
        yield one, other


def compare_files(gold: Path, predicted: Path) -> Evaluation:
    """Score what both files give: clauses, or else supertags, dependencies or both."""
    evaluation, names = Evaluation(), (str(gold), str(predicted))
    # Each is opened only once, since it may be a pipe.
    files = [(path, *sniff(read_lines(path))) for path in (gold, predicted)]
    if all(name == "clauses" for _, name, _ in files):
        first, second = (clauses.read(lines, path) for path, _, lines in files)
        for one, other in _paired(first, second, names):
            evaluation.add_sentence(None)
            match_clauses(one, other, evaluation.clauses)
        return evaluation
    if any(name == "clauses" for _, name, _ in files):
        raise CCGError(f"only one of {gold} and {predicted} is in the format clauses")
    wanted, given = (map(_annotation, _records(*file)) for file in files)
    for expected, found in aligned(wanted, given, names):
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
