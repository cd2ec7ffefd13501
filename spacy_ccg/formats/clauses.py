"""The clause format of the Parallel Meaning Bank."""

import re
from collections.abc import Iterable, Iterator

from spacy_ccg.analysis.matching import Fields
from spacy_ccg.errors import InputError
from spacy_ccg.formats.lines import Line, blocks
from spacy_ccg.formats.texts import Text, each_text
from spacy_ccg.semantics.pmb import pmb_clauses

_COMMENT = re.compile(r"(?:^|\s)%")
_FIELD = re.compile(r'"[^"]*"(?!\S)|\S+')
_WIDTH = 28


def write(text: Text) -> str:
    """A clause a line, with its words as a comment, and a blank line."""
    words, lines = text.words, [text.comments("%%%")]
    for clause in pmb_clauses(text.drs):
        source = " ".join([words[token] for token in clause.tokens])
        lines.append(f"{clause!s:{_WIDTH}} % {source}\n" if source else f"{clause}\n")
    return "".join(lines) + "\n"


def read_commented(lines: Iterable[Line], source: object) -> Iterator[list[tuple[Fields, str]]]:
    """The clauses of each DRS, with their comments."""
    for block in blocks(lines):
        found = []
        for number, line in block:
            clause, *comment = _COMMENT.split(line, maxsplit=1)
            fields = tuple(_FIELD.findall(clause))
            if len(fields) not in (0, 3, 4):
                cause = (
                    f"a clause has a box, an operator and 1 or 2 arguments, not {clause.strip()!r}"
                )
                raise InputError(source, number, cause[:200])
            if fields:
                found.append((fields, "".join(comment)))
        yield found


def read(lines: Iterable[Line], source: object) -> Iterator[list[Fields]]:
    """The clauses of each DRS."""
    return ([fields for fields, _ in drs] for drs in read_commented(lines, source))


FORMATS = {"clauses": each_text(write)}
