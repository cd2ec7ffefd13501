"""Runs a job as a command's options say, and shows its faults and its progress."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.cluster import ray_workers
from spacy_ccg.jobs.files import open_output
from spacy_ccg.jobs.job import Job
from spacy_ccg.jobs.shards import SHARDS_A_WORKER, Folder, write_shards
from spacy_ccg.jobs.stream import write_stream
from spacy_ccg.jobs.tally import Tally
from spacy_ccg.jobs.workers import local_workers

# The options that the records do not depend on.
_INCIDENTAL = ("files", "workers", "output", "shards", "ray", "constraints")


def run_job(job: Job, context: typer.Context, *read: Path | None) -> None:
    """An unusable sentence fails the command, but only once everything is written.

    Args:
        read: The files that the job reads besides its input.
    """
    given = context.params
    workers, output, shards = given["workers"], given["output"], given.get("shards")
    if shards is None:
        if given.get("ray"):
            raise CCGError("--ray needs --shards, with a folder that every machine can reach")
        with open_output(output and Path(output), *job.files, *read) as stream:
            faults = _follow(write_stream(job, stream, workers), is_quiet=stream.isatty())
            job.finish()
    elif output is not None:
        raise CCGError("give either --output or --shards")
    else:
        pool = (ray_workers if given["ray"] else local_workers)(job, workers)
        folder = _folder(job, context, read)
        faults = _follow(write_shards(job, job.items(), folder, pool), is_quiet=False)
        job.finish()
    if faults:
        source = job.files[0] if len(job.files) == 1 else "the input"
        raise CCGError(f"{source}: unusable sentences: {faults}. Each keeps its record.")


def _folder(job: Job, context: typer.Context, read: Iterable[Path | None]) -> Folder:
    given = context.params
    folder = Path(given["shards"]).resolve()
    for source in (Path(path).resolve() for path in given["files"] or ()):
        if source.is_relative_to(folder) or folder.is_relative_to(source):
            raise CCGError(f"keep the shards apart from the input, {source}")
    settings = [item for item in sorted(given.items()) if item[0] not in _INCIDENTAL]
    contents = [path.read_bytes() for path in read if path is not None]
    return Folder(
        folder,
        ".txt" if "%" in given["format"] else f".{given['format'].lower()}",
        ascii((version("spacy-ccg"), job.checksum, settings, contents)),
        given["shard_words"],
        SHARDS_A_WORKER * given["workers"],
    )


def _follow(results: Generator[Tally, None, None], is_quiet: bool) -> int:
    """Report each fault, and count them. A terminal without the records shows a progress bar."""
    console, count = Console(stderr=True), 0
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
            count += len(tally.faults)
            for fault in tally.faults:
                print(f"error: {fault}", file=sys.stderr)
    return count
