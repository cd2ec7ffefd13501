"""Reads a file of analyses in whichever readable format its first line shows."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, conllu, deps, jsonl, parg, supertags
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import Line, OnFault, read_lines, refuse

TREE_READERS = {"auto": auto.read, "json": jsonl.read}
# A reader takes numbered lines, and the name of their file for its error messages.
READERS: dict[str, Callable[[Iterable[Line], object], Iterator[Entry] | Iterator[Annotation]]] = {
    **TREE_READERS,
    "supertags": supertags.read,
    "deps": deps.read,
    "parg": parg.read,
}
# How the first line of each format starts.
_OPENINGS = {
    "auto": re.compile(r"ID=|\(<[TL] ", re.IGNORECASE),
    "json": re.compile(r'\{\s*"'),
    "parg": re.compile(r"<s[ >]", re.IGNORECASE),
    "conllu": re.compile(r"1(-\d+)?\t"),
    "deps": re.compile(r"<c>|\S+_\d+\s+\S+\s+\d+\s"),
    "supertags": re.compile(r"\S+\|\S*\|"),
    "clauses": re.compile(r"%|[bB]\d+\s+\S+\s+\S"),
    "sbn": re.compile(r"p\d+/d\d+$|.*\.[nvarx]\.\d\d(?!\S)"),
}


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
    """Each sentence of a file."""
    return records_of(path, *sniff(read_lines(path)))


def records_of(
    path: Path, name: str | None, lines: Iterator[Line], on_fault: OnFault = refuse
) -> Iterator[Entry | Annotation]:
    """Each sentence in the lines that `sniff` gave. Only a bad tree goes to `on_fault`."""
    if name in TREE_READERS:
        return TREE_READERS[name](lines, path, on_fault)
    if name == "conllu":
        return conllu.read_supertags(lines, path)
    if name is None or name not in READERS:
        known = ", ".join([*READERS, "conllu"])
        raise CCGError(f"{path} holds no sentences in any of the formats {known}")
    return READERS[name](lines, path)
