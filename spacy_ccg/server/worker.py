"""The process that does the server's work.

It is a process because a thread cannot be stopped: whatever a request makes slow, be it the
tokenizer, the search, the meaning or a format, killing the process ends it.
"""

import asyncio
import gc
import os
import signal
import stat
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

import torch
from pydantic_core import to_json

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.workers import CONTEXT, end_with_parent
from spacy_ccg.server.limits import TooMuchError, check_answer_size

# Takes the service and a question, and gives something that pydantic can write as JSON.
Work = Callable[[Any, Any], object]


class WorkFailedError(Exception):
    """The work ended in a programming error, or its process was killed from outside."""


class Worker:
    """Does one piece of work at a time, in the order of arrival.

    A process is started when one is needed. On Linux it is forked, and so has the loaded pipelines.
    """

    def __init__(self, service: object) -> None:
        self._service, self._turn = service, asyncio.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    async def run(self, work: Work, question: object, seconds: float) -> bytes:
        """The answer as JSON. The time counts from the work's turn. Cancelling stops the work."""
        async with self._turn:
            try:
                connection = await self._connection()
                async with asyncio.timeout(seconds):
                    outcome = await asyncio.to_thread(_exchange, connection, (work, question))
            except BaseException as error:
                self.stop()
                if isinstance(error, TimeoutError):
                    raise TooMuchError(
                        f"a request may take {seconds:g} seconds; send less at a time"
                    ) from None
                if isinstance(error, EOFError | ConnectionError):
                    raise WorkFailedError(
                        "the work was killed, perhaps for lack of memory"
                    ) from None
                raise
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        """Kill the process, if there is one."""
        if self._running is not None:
            (process, _), self._running = self._running, None
            process.kill()
            process.join()

    async def _connection(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            ours, theirs = CONTEXT.Pipe()
            context: Any = CONTEXT
            process = context.Process(target=_serve, args=(self._service, theirs), daemon=True)
            with theirs:
                process.start()
            self._running = process, ours
            await asyncio.to_thread(ours.recv)
        return self._running[1]


def _exchange(connection: Connection, task: tuple[Work, object]) -> bytes | Exception:
    connection.send(task)
    return connection.recv()


def _serve(service: object, connection: Connection) -> None:
    # At Ctrl-C the server finishes the requests in hand, and then stops this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
    if CONTEXT.get_start_method() == "fork":
        _release_sockets(connection.fileno())
        # More threads would hang, if the parent has used its own.
        torch.set_num_threads(1)
    # Otherwise each full collection would walk through the pipelines, and pause a request.
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        connection.send("ready")
        while True:
            connection.send(_outcome(service, *connection.recv()))


def _outcome(service: object, work: Work, question: object) -> bytes | Exception:
    try:
        answer = to_json(work(service, question))
        check_answer_size(len(answer))
    except CCGError as error:
        return error
    except Exception as error:
        traceback.print_exc()
        return WorkFailedError(f"the server failed ({type(error).__name__}); its log has more")
    return answer


def _release_sockets(kept: int) -> None:
    """A forked copy of a client's socket would keep it open after the server has closed it.

    They are replaced, not closed, since the objects that own these numbers still exist.
    """
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in (int(path.name) for path in Path("/proc/self/fd").iterdir()):
        with suppress(OSError):
            if number > 2 and number != kept and stat.S_ISSOCK(os.fstat(number).st_mode):
                os.dup2(nothing, number)
