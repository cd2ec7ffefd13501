"""Time, size and abandoned work. The work here never ends by itself, so no test runs a race."""

import asyncio
import json
import os
import socket
import threading
from contextlib import asynccontextmanager

import httpx
import psutil
import pytest
import uvicorn

from spacy_ccg.jobs.workers import CONTEXT
from spacy_ccg.server.app import create_app
from spacy_ccg.server.limits import MAX_ANSWER_BYTES, TooMuchError
from spacy_ccg.server.messages import Question
from spacy_ccg.server.worker import Worker

LONG = 600
pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Obedient:
    """A service that does what the text says, and tells which work it has started."""

    def __init__(self):
        self._started = CONTEXT.SimpleQueue()

    def parse(self, question):
        self._started.put((question.text, os.getpid()))
        if question.text == "hang":
            threading.Event().wait()
        if question.text == "die":
            os._exit(1)
        if question.text == "fail":
            raise KeyError(question.text)
        return "a" * MAX_ANSWER_BYTES if question.text == "flood" else question.text

    async def next_started(self):
        return await asyncio.to_thread(self._started.get)


@asynccontextmanager
async def serving(queue=5, seconds=LONG):
    """A real server in this event loop. Gives its service, a client, and the server."""
    service = Obedient()
    server = uvicorn.Server(uvicorn.Config(create_app(service, queue, seconds), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = asyncio.create_task(server.serve([listener]))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with httpx.AsyncClient(base_url=url, timeout=LONG, trust_env=False) as client:
            try:
                yield service, client, server
            finally:
                await client.aclose()
                server.should_exit = True
                await running


def ask(client, text):
    return asyncio.create_task(client.post("/parse", json={"text": text}))


async def until_in_hand(server, count):
    while len(server.server_state.tasks) != count:
        await asyncio.sleep(0.01)


async def test_work_past_the_time_limit_is_refused():
    async with serving(seconds=0.01) as (_, client, _):
        response = await ask(client, "hang")
    assert response.status_code == 413 and "0.01 seconds" in response.json()["detail"]


async def test_work_past_the_time_limit_is_killed_and_the_next_is_done():
    worker = Worker(service := Obedient())
    await worker.run(Obedient.parse, Question(text="first"), LONG)
    _, pid = await service.next_started()
    with pytest.raises(TooMuchError):
        await worker.run(Obedient.parse, Question(text="hang"), 0.01)
    assert not psutil.pid_exists(pid)
    assert json.loads(await worker.run(Obedient.parse, Question(text="next"), LONG)) == "next"
    worker.stop()


async def test_abandoned_work_is_killed_or_never_started():
    async with serving() as (service, client, server):
        running = ask(client, "hang")
        _, pid = await service.next_started()
        waiting = ask(client, "waiting")
        await until_in_hand(server, 2)
        waiting.cancel()
        await until_in_hand(server, 1)
        running.cancel()
        assert (await ask(client, "next")).json() == "next"
        assert (await service.next_started())[0] == "next" and not psutil.pid_exists(pid)


async def test_overload_is_refused_while_health_is_still_answered():
    async with serving(queue=1) as (service, client, _):
        running = ask(client, "hang")
        await service.next_started()
        refused = await ask(client, "more")
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert (await client.get("/health")).status_code == 200
        running.cancel()


@pytest.mark.parametrize(
    ("text", "status", "cause"),
    [("flood", 413, "an answer may have"), ("die", 500, "killed"), ("fail", 500, "KeyError")],
)
async def test_bad_work_is_reported_and_the_server_goes_on(text, status, cause):
    async with serving() as (_, client, _):
        response = await ask(client, text)
        assert response.status_code == status and cause in response.json()["detail"]
        assert (await ask(client, "next")).json() == "next"


async def test_the_worker_holds_no_connection_open_and_ends_with_the_server():
    async with serving() as (service, client, _):
        await ask(client, "first")
        _, pid = await service.next_started()
        assert psutil.Process(pid).net_connections("tcp") == []
    assert not psutil.pid_exists(pid)
