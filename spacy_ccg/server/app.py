"""The routes, and the queue of requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spacy_ccg.formats import WRITERS
from spacy_ccg.server.editor import ROUTES
from spacy_ccg.server.limits import MAX_BYTES, MAX_PAGE_BYTES
from spacy_ccg.server.messages import Document, Question, Shown
from spacy_ccg.server.refusals import REFUSALS, add_refusals
from spacy_ccg.server.service import Service
from spacy_ccg.server.worker import Work, Worker

# nginx's status for a request whose client has left. Nobody receives it.
_ABANDONED = 499
_PAGE = "/page/"


def create_app(service: Service, queue: int, seconds: float) -> FastAPI:
    """The server's application.

    Args:
        queue: How many requests may be in hand before more are refused.
        seconds: How long the work for one request may take.
    """
    worker, places = Worker(service), asyncio.Semaphore(queue)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        worker.stop()

    app = FastAPI(
        title="spacy_ccg",
        version=version("spacy-ccg"),
        lifespan=lifespan,
        # FastAPI's own pages of documentation load their scripts from other sites.
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(_SizeLimit)
    add_refusals(app)

    async def answer(request: Request, work: Work, question: object) -> Response:
        if places.locked():
            raise HTTPException(503, "the server is busy; try again soon", {"Retry-After": "1"})
        async with places:
            working = asyncio.create_task(worker.run(work, question, seconds))
            # The body has been read, so the next message says that the client has left.
            leaving = asyncio.ensure_future(request.receive())
            leaving.add_done_callback(lambda _: working.cancel())
            try:
                await asyncio.wait([working])
            finally:
                leaving.cancel()
        if working.cancelled():
            return Response(status_code=_ABANDONED)
        return Response(working.result(), media_type="application/json")

    @app.post("/parse", response_model=Document, responses=REFUSALS)
    async def parse(request: Request, question: Question) -> Response:
        """Parse text or tokens, or convert dependency trees."""
        return await answer(request, type(service).parse, question)

    @app.post("/show", response_model=list[Shown], responses=REFUSALS)
    async def show(request: Request, question: Question) -> Response:
        """Parse, and give each derivation as a picture, with its dependencies and DRS."""
        return await answer(request, type(service).show, question)

    def add_page_route(name: str, question_type: Any, work: Work) -> None:
        @app.post(f"{_PAGE}{name}", include_in_schema=False)
        async def route(request: Request, question: question_type) -> Response:
            return await answer(request, work, question)

    for name, (question_type, work) in ROUTES.items():
        add_page_route(name, question_type, work)

    @app.get("/formats")
    async def formats() -> list[str]:
        """The names of the output formats."""
        return list(WRITERS)

    @app.get("/health")
    async def health() -> dict[str, str]:
        """Answers once the pipelines are loaded, however busy they are."""
        return {"status": "ok"}

    app.mount("/", _FreshFiles(directory=Path(__file__).parent / "page", html=True))
    return app


class _FreshFiles(StaticFiles):
    """Browsers check these on each visit, so an upgrade never mixes old modules with new."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


class _SizeLimit:
    """Stops reading a body at the limit, whatever length its headers claim."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size, most = 0, MAX_PAGE_BYTES if scope.get("path", "").startswith(_PAGE) else MAX_BYTES

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > most:
                raise HTTPException(413, f"a request may have {most:,} bytes")
            return message

        await self._app(scope, limited, send)
