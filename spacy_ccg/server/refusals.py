"""Turns each kind of error into a status and a `detail` that names its cause."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from spacy_ccg.errors import CCGError
from spacy_ccg.server.limits import TooMuchError
from spacy_ccg.server.messages import Refusal
from spacy_ccg.server.worker import WorkFailedError

REFUSALS: dict[int | str, dict[str, Any]] = {
    400: {"model": Refusal, "description": "The body cannot be read"},
    413: {"model": Refusal, "description": "The request is too large, or took too long"},
    422: {"model": Refusal, "description": "Something in the request is wrong"},
    503: {"model": Refusal, "description": "Too many requests are waiting"},
}
_MOST_ERRORS = 5
# Python's JSON reader raises these without a position, and FastAPI says the same for them all.
_UNREADABLE: dict[type, str] = {
    UnicodeDecodeError: "the body is not UTF-8",
    RecursionError: "the body's JSON is nested too deeply",
    ValueError: "the body's JSON has a number with too many digits",
}


def add_refusals(app: FastAPI) -> None:
    """Give the app its handlers of errors."""
    app.exception_handler(CCGError)(_refuse_input)
    app.exception_handler(RequestValidationError)(_refuse_fields)
    app.exception_handler(400)(_refuse_body)
    app.exception_handler(WorkFailedError)(_report_failure)


async def _refuse_input(_: Request, error: CCGError) -> JSONResponse:
    return _refusal(413 if isinstance(error, TooMuchError) else 422, str(error))


async def _refuse_fields(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own answer repeats the input, which may be large or not even Unicode."""
    return _refusal(422, "; ".join(map(_describe, error.errors()[:_MOST_ERRORS])))


async def _refuse_body(_: Request, error: HTTPException) -> JSONResponse:
    return _refusal(400, _UNREADABLE.get(type(error.__cause__), error.detail))


async def _report_failure(_: Request, error: WorkFailedError) -> JSONResponse:
    return _refusal(500, str(error))


def _describe(fault: Mapping[str, Any]) -> str:
    kind, field = fault["type"], ".".join(map(str, fault["loc"][1:])) or "the body"
    if kind == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error']} (character {field})"
    if kind == "string_unicode":
        return f"{field} has a lone surrogate, which is only half of a character"
    if kind in ("model_attributes_type", "missing") and len(fault["loc"]) == 1:
        return "the body must be a JSON object, sent with Content-Type: application/json"
    return f"{field}: {fault['msg'].removeprefix('Value error, ')}"


def _refusal(status: int, detail: str) -> JSONResponse:
    return JSONResponse({"detail": detail[:1000].encode(errors="replace").decode()}, status)
