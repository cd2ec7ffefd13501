"""The registry of formats. Each has a module of its own."""

from collections.abc import Callable, Iterable, Iterator

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, deps, deriv, jsonl, supertags
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import Line

__all__ = ["READERS", "WRITERS", "Annotation", "Entry", "writer"]

WRITERS: dict[str, Callable[[Entry], str]] = {
    "deriv": deriv.write,
    "auto": auto.write,
    "supertags": supertags.write,
    "deps": deps.write,
    "json": jsonl.write,
}
# A reader takes numbered lines, and the name of their file for its error messages.
READERS: dict[str, Callable[[Iterable[Line], object], Iterator[Entry] | Iterator[Annotation]]] = {
    "auto": auto.read,
    "supertags": supertags.read,
    "deps": deps.read,
    "json": jsonl.read,
}


def writer(name: str) -> Callable[[Entry], str]:
    """The function that writes one sentence in the named format."""
    if name.lower() not in WRITERS:
        raise CCGError(f"unknown format {name!r}; the formats are {', '.join(WRITERS)}")
    return WRITERS[name.lower()]
