"""Runs a job as a command's options say, and shows its faults and its progress."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from spacy_ccg.cli.messages import Faults, say, say_fragments, say_skipped
from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.cluster import ray_workers
from spacy_ccg.jobs.files import Endings, find_files, open_output, refuse_inside
from spacy_ccg.jobs.job import Job
from spacy_ccg.jobs.shards import SHARDS_A_WORKER, Folder, write_shards
from spacy_ccg.jobs.stream import write_stream
from spacy_ccg.jobs.tally import Tally
from spacy_ccg.jobs.workers import local_workers, spare_cores

# The options that the records do not depend on.
_INCIDENTAL = ("files", "workers", "output", "shards", "ray", "constraints")
# A shorter input is done before workers would pay for their start.
_WORDS_ALONE = 50_000


def input_files(context: typer.Context, paths: list[Path], endings: Endings) -> tuple[Path, ...]:
    """The files to read. The user is told of those that are skipped."""
    if output := context.params.get("output"):
        refuse_inside(Path(output), paths, endings)
    return find_files(paths, endings, say_skipped)


def run_job(job: Job, context: typer.Context, *read: Path | None) -> None:
    """A fault in the input fails the command, but only once everything is written.

    Args:
        read: The files that the job reads besides its input.
    """
    given, faults = context.params, Faults()
    workers, output, shards = _workers(given), given["output"], given.get("shards")
    job.on_fault, job.min_confidence = faults, given.get("min_confidence", 0.0)
    if shards is None:
        if given.get("ray"):
            raise CCGError("--ray needs --shards, with a folder that every machine can reach")
        with open_output(output and Path(output), *job.files, *read) as stream:
            alone = 0 if given["workers"] else _WORDS_ALONE
            total = _follow(write_stream(job, stream, workers, alone), faults, stream.isatty())
    elif output is not None:
        raise CCGError("give either --output or --shards")
    else:
        pool = (ray_workers if given["ray"] else local_workers)(job, workers)
        total = _follow(write_shards(job, job.items(), _folder(job, context, read), pool), faults)
    job.finish()
    if job.min_confidence:
        say(f"Left out for low confidence: {total.left_out:,}.")
    # `tag` looks for no derivations.
    if "format" in given:
        say_fragments(total.records, total.fragments)
    faults.end()


def _workers(given: dict[str, Any]) -> int:
    """Only the fast model gets several unasked. Another may be large, or use threads or a GPU."""
    is_light = given["model"] in (None, "fast") and not given.get("ray")
    return given["workers"] or (spare_cores() if is_light else 1)


def _folder(job: Job, context: typer.Context, read: Iterable[Path | None]) -> Folder:
    given = context.params
    folder = Path(given["shards"]).resolve()
    for source in (Path(path).resolve() for path in given["files"] or () if str(path) != "-"):
        if source.is_relative_to(folder) or folder.is_relative_to(source):
            raise CCGError(f"keep the shards apart from the input, {source}")
    settings = [item for item in sorted(given.items()) if item[0] not in _INCIDENTAL]
    contents = [path.read_bytes() for path in read if path is not None]
    return Folder(
        folder,
        ".txt" if "%" in given["format"] else f".{given['format'].lower()}",
        ascii((version("spacy-ccg"), job.checksum, settings, contents)),
        given["shard_words"],
        SHARDS_A_WORKER * _workers(given),
    )


def _follow(results: Generator[Tally], faults: Faults, is_quiet: bool = False) -> Tally:
    """Report the faults, and add up the rest. Unless quiet, a terminal shows a progress bar."""
    console, total = Console(stderr=True), Tally()
    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn()
    is_hidden = is_quiet or not console.is_terminal
    # Workers are forked, which is unsafe while a thread is drawing.
    with (
        closing(results),
        Progress(
            *columns,
            console=console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            disable=is_hidden,
        ) as progress,
    ):
        task = progress.add_task("Sentences", total=None)
        for tally in results:
            progress.update(task, advance=tally.records, refresh=True)
            total += replace(tally, faults=[])
            for fault in tally.faults:
                faults(fault)
    return total
