"""Combinatory Categorial Grammar for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_ccg.attributes import register_with_spacy
from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.formats.explanations import explain
    from spacy_ccg.jobs.searching import search
    from spacy_ccg.pipeline import load

__all__ = ["CCGError", "explain", "load", "search"]

# Importing spaCy takes seconds, which `spacy-ccg --help` should not. So these wait for their use.
_HOMES = {"explain": "formats.explanations", "load": "pipeline", "search": "jobs.searching"}

register_with_spacy()


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
