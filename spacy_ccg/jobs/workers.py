"""Worker processes that each have a job's pipeline."""

import math
import multiprocessing
import operator
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from spacy_ccg.errors import CCGError

# Calls a function with a state that all calls share, and with each item. Results are in order.
Mapper = Callable[[Callable[[Any, Any], Any], Iterable[Any]], Iterator[Any]]

# Forked workers share their parent's pipeline. Elsewhere forking is unsafe, and each loads one.
CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")

# One process reads and writes for all the workers, and each of them needs memory.
_MOST_UNASKED = 8
_CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")

_state: Any = None


def spare_cores() -> int:
    """How many workers to start unasked: within the CPUs, a container's quota and OMP's limit."""
    limits = [_MOST_UNASKED, os.process_cpu_count() or 1]
    with suppress(OSError, ValueError):
        quota, period = map(int, _CPU_QUOTA.read_text().split())
        limits.append(math.ceil(quota / period))
    with suppress(KeyError, ValueError):
        limits.append(int(os.environ["OMP_NUM_THREADS"]))
    return max(1, min(limits))


@contextmanager
def local_workers(state: Any, count: int, ahead: int = 0) -> Iterator[Mapper]:
    """One worker is this process. Several read `ahead` items, or two each, before a result."""
    if count == 1:
        yield lambda function, items: (function(state, item) for item in items)
        return
    pool = ProcessPoolExecutor(count, CONTEXT, _start, (state,))

    def mapper(function: Callable[[Any, Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        pending: deque[Future[Any]] = deque()
        for item in items:
            pending.append(pool.submit(_call, function, item))
            while pending and (len(pending) > (ahead or 2 * count) or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    try:
        yield mapper
    except BrokenProcessPool:
        raise CCGError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_workers(function: Callable[[Any], Any], items: Iterable[Any], count: int) -> list[Any]:
    """`function(item)` for each item, in order. A long call does not hold up the later ones."""
    listed = list(items)
    with local_workers(function, count, ahead=len(listed)) as mapper:
        return list(mapper(operator.call, listed))


def _start(state: Any) -> None:
    global _state
    _state = state
    # The workers share the cores between them. A state that needs torch has imported it by now.
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _call(function: Callable[[Any, Any], Any], item: Any) -> Any:
    return function(_state, item)
