"""Workers on a Ray cluster, which runs a task again if its worker dies."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import torch

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.job import Job
from spacy_ccg.jobs.workers import Mapper


@contextmanager
def ray_workers(job: Job, count: int) -> Iterator[Mapper]:
    """Use the cluster in RAY_ADDRESS, or else start one on this machine."""
    address = os.environ.get("RAY_ADDRESS") or "local"
    if address == "local":
        # On Linux too, this keeps Ray's ports, which have no authentication, on loopback.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    try:
        import ray.data
    except ImportError:
        raise CCGError("--ray needs Ray: install spacy_ccg with its extra [ray]") from None
    ray.init(address, ignore_reinit_error=True)
    ray.data.DataContext.get_current().enable_progress_bars = False
    stored = pickle.dumps(job)

    def mapper(function: Callable[[Any, Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        rows = [{"place": n, "item": pickle.dumps(item)} for n, item in enumerate(items)]
        if rows:
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            call = partial(_call, function, stored)
            results = dataset.map(call, compute=ray.data.TaskPoolStrategy(count))
            for row in sorted(results.take_all(), key=lambda row: row["place"]):
                if isinstance(result := pickle.loads(row["item"]), CCGError | OSError):
                    raise result
                yield result

    yield mapper


def _call(function: Callable[[Any, Any], Any], job: bytes, row: dict[str, Any]) -> dict[str, Any]:
    try:
        result = function(_job(job), pickle.loads(row["item"]))
    except (CCGError, OSError) as error:
        result = error
    return {"place": row["place"], "item": pickle.dumps(result)}


@lru_cache(maxsize=1)
def _job(stored: bytes) -> Job:
    """A worker keeps the job, and so its pipeline, from one task to the next."""
    torch.set_num_threads(1)
    job: Job = pickle.loads(stored)
    return job
