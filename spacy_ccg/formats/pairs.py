"""Files of premises and hypotheses, as the data sets for inference have them."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.lines import Line, at_line, read_lines

# What data sets call each column, in lower case.
_COLUMNS = {
    "premise": ("premise", "sentence1", "sentence_a", "ori_sentence"),
    "hypothesis": ("hypothesis", "sentence2", "sentence_b", "new_sentence"),
    "label": ("gold_label", "entailment_judgment", "label"),
}
# The verdicts that each label allows. SNLI has "-" where its annotators disagreed.
_LABELS = {
    **dict.fromkeys(("yes", "entailment"), ("yes",)),
    **dict.fromkeys(("no", "contradiction"), ("no",)),
    **dict.fromkeys(("unknown", "neutral"), ("unknown",)),
    **dict.fromkeys(("non-entailment", "not_entailment"), ("no", "unknown")),
    **dict.fromkeys(("", "-"), ()),
}
_QUOTED = re.compile(r'"[^"]*(""[^"]*)+"')


class Pair(NamedTuple):
    """Two texts, and the verdicts that count as right: none if the pair has no label."""

    premise: str
    hypothesis: str
    right: tuple[str, ...] = ()


def read_pairs(path: Path) -> list[Pair]:
    """The pairs of a file of JSON Lines, of a .csv file, or of a file with tabs between fields."""
    lines = [line for line in read_lines(path) if line[1].strip()]
    is_json = bool(lines) and lines[0][1].lstrip().startswith("{")
    pairs = []
    for number, row in _objects(lines, path) if is_json else _rows(lines, path):
        with at_line(path, number):
            pairs.append(_pair(row))
    if not pairs:
        raise CCGError(f"{path} holds no pairs")
    return pairs


def _objects(lines: Iterable[Line], path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, text in lines:
        with at_line(path, number):
            try:
                row = {name.lower(): value for name, value in json.loads(text).items()}
            except ValueError, AttributeError:
                raise CCGError("not a JSON object") from None
        yield number, row


def _rows(lines: list[Line], path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Without a header, the fields are a premise, a hypothesis and any label."""
    is_csv = ".csv" in map(str.lower, path.suffixes)
    found = _separated(lines, path) if is_csv else ((n, _tabbed(text)) for n, text in lines)
    rows = [(number, fields) for number, fields in found if any(map(str.strip, fields))]
    names = [name.strip().lower() for _, fields in rows[:1] for name in fields]
    has_header = not {*names}.isdisjoint(_COLUMNS["premise"])
    names = names if has_header else list(_COLUMNS)
    for number, fields in rows[has_header:]:
        if any(map(str.strip, fields[len(names) :])):
            with at_line(path, number):
                raise CCGError(f"expected at most {len(names)} fields, but found {len(fields)}")
        yield number, dict(zip(names, fields, strict=False))


def _separated(lines: list[Line], path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows of a .csv file, each with its first line. A quoted field may span lines."""
    # Where a comma is the decimal mark, spreadsheets write semicolons. One in prose has a space.
    first = re.sub('"[^"]*"', "", lines[0][1]) if lines else ""
    delimiter = ";" if re.search(";(?! )", first) else ","
    reader = csv.reader((f"{text}\n" for _, text in lines), delimiter=delimiter, strict=True)
    while reader.line_num < len(lines):
        number = lines[reader.line_num][0]
        with at_line(path, number):
            try:
                fields = next(reader)
            except csv.Error as error:
                raise CCGError(f'not CSV ({error}); a " in a quoted field is written ""') from None
        yield number, fields


def _tabbed(line: str) -> list[str]:
    """The fields between tabs, less the quoting that a spreadsheet gives one with a " in it."""
    return [
        field[1:-1].replace('""', '"') if _QUOTED.fullmatch(field) else field
        for field in line.split("\t")
    ]


def _pair(row: dict[str, Any]) -> Pair:
    premise, hypothesis, label = (
        next((row[name] for name in names if name in row), None) for names in _COLUMNS.values()
    )
    if not isinstance(premise, str) or not isinstance(hypothesis, str):
        raise CCGError(
            "a pair needs a premise and a hypothesis, with a tab between, or in a .csv file a comma"
        )
    name = "" if label is None else str(label).strip().lower()
    if name not in _LABELS:
        raise CCGError(f"unknown label {label!r:.40}; use entailment, contradiction or neutral")
    return Pair(premise.strip(), hypothesis.strip(), _LABELS[name])
