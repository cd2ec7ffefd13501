"""`spacy-ccg search`"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from spacy_ccg.cli import options
from spacy_ccg.cli.messages import Faults, say, say_fragments, say_skipped, saying_warnings
from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.jobs.searching import Match

_COLOURED = "\x1b[1;31m[[\x1b[0m", "\x1b[1;31m]]\x1b[0m"


class Field(StrEnum):
    """What `--by` counts."""

    category = "category"
    rule = "rule"
    word = "word"
    lemma = "lemma"


def search(
    pattern: Annotated[
        str, typer.Argument(help=r"A category, a word, or a Tregex pattern such as 'NP < NP\NP'.")
    ],
    files: Annotated[
        list[Path],
        typer.Argument(help="Files or folders in any readable format, or - for the input."),
    ],
    count: Annotated[
        bool, typer.Option("--count", "-c", help="Print only the number of matches.")
    ] = False,
    by: Annotated[
        Field | None, typer.Option(help="List the matches' values of this field, with counts.")
    ] = None,
    format: Annotated[
        str | None, typer.Option("--format", "-f", help="Write the sentences in this format.")
    ] = None,
    output: options.Output = None,
) -> None:
    """Find sentences by category, rule, word, dependency or the shape of their trees."""
    from spacy_ccg.jobs.files import find_files, open_output, refuse_inside
    from spacy_ccg.jobs.searching import ENDINGS, Searcher, count_by, with_lemmas

    if count + bool(by) + bool(format) > 1:
        raise CCGError("give only one of --count, --by and --format")
    if output:
        refuse_inside(output, files, ENDINGS)
    faults, sentences, nodes = Faults(), 0, 0
    searcher, found = Searcher(pattern, faults), find_files(files, ENDINGS, say_skipped)

    def matches() -> Iterator[Match]:
        nonlocal sentences, nodes
        for file in found:
            for match in searcher.in_file(file):
                sentences, nodes = sentences + 1, nodes + len(match.nodes)
                yield match

    with saying_warnings(), open_output(output, *found) as stream:
        if format:
            _write_records(matches(), format, stream)
        elif by:
            counts = count_by(
                with_lemmas(matches()) if by == "lemma" else matches(), by
            ).most_common()
            stream.writelines(f"{number}\t{value}\n".encode() for value, number in counts)
        elif count:
            stream.write(b"%d\n" % sum(len(match.nodes) for match in matches()))
        else:
            marks = _COLOURED if stream.isatty() else ()
            for match in matches():
                stream.write(f"{match.file}:{match.name}: {match.marked(*marks)}\n".encode())
        stream.flush()
    say(f"Matches: {nodes:,}. Sentences with a match: {sentences:,}.")
    say_fragments(searcher.tally.records, searcher.tally.fragments)
    faults.end()


def _write_records(matches: Iterable[Match], format: str, stream: BinaryIO) -> None:
    from spacy_ccg.formats.entry import numbered
    from spacy_ccg.jobs.outputs import output_named
    from spacy_ccg.jobs.searching import BATCH

    output = output_named(format)
    entries = numbered((match.entry._replace(is_continued=False) for match in matches), 1)
    with output.document(stream) as add:
        while batch := list(islice(entries, BATCH if output.is_divisible else None)):
            add(output.encode(output.completed(batch)))
