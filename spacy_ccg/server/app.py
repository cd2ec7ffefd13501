"""The routes, and the limits on what comes in."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import WRITERS
from spacy_ccg.server.messages import MAX_BYTES, Document, Question, Refusal, Shown
from spacy_ccg.server.service import Service, TooMuchError

Answer = TypeVar("Answer")

_REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": Refusal, "description": "The body cannot be read"},
    413: {"model": Refusal, "description": "The request is too large"},
    422: {"model": Refusal, "description": "Something in the request is wrong"},
    503: {"model": Refusal, "description": "Too many requests are waiting"},
}
_MOST_ERRORS = 5


def create_app(service: Service, queue: int = 64) -> FastAPI:
    """`queue` is how many requests may be in hand before more are refused."""
    # FastAPI's own pages of documentation load their scripts from other sites.
    app = FastAPI(title="spacy_ccg", version=version("spacy-ccg"), docs_url=None, redoc_url=None)
    app.add_middleware(_SizeLimit)
    app.exception_handler(CCGError)(_refuse_input)
    app.exception_handler(RequestValidationError)(_refuse_fields)
    worker, places = ThreadPoolExecutor(1), asyncio.Semaphore(queue)

    async def in_turn(work: Callable[[Question], Answer], question: Question) -> Answer:
        if places.locked():
            raise HTTPException(503, "the server is busy; try again soon", {"Retry-After": "1"})
        async with places:
            return await asyncio.wrap_future(worker.submit(work, question))

    @app.post("/parse", responses=_REFUSALS)
    async def parse(question: Question) -> Document:
        """Parse text or tokens, or convert dependency trees."""
        return await in_turn(service.parse, question)

    @app.post("/show", responses=_REFUSALS)
    async def show(question: Question) -> list[Shown]:
        """The same as pictures, with each derivation's dependencies and DRS."""
        return await in_turn(service.show, question)

    @app.get("/formats")
    async def formats() -> list[str]:
        """The names of the output formats."""
        return list(WRITERS)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the pipelines are loaded, however busy they are."""
        return {"status": "ok"}

    app.mount("/", StaticFiles(directory=Path(__file__).parent / "page", html=True))
    return app


async def _refuse_input(_: Request, error: CCGError) -> JSONResponse:
    return _refusal(413 if isinstance(error, TooMuchError) else 422, str(error))


async def _refuse_fields(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats the input, which may be large or not even Unicode."""
    faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:_MOST_ERRORS])
    return _refusal(422, "; ".join(faults))


def _refusal(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail[:1000].encode(errors="replace").decode()}, status)


class _SizeLimit:
    """Stops reading a body at the limit, whatever length its headers claim."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BYTES:
                raise HTTPException(413, f"a request may have {MAX_BYTES:,} bytes")
            return message

        await self._app(scope, limited, send)
