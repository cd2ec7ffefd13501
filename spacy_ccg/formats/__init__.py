"""The registry of formats. Each has a module of its own."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import (
    auto,
    auto_extended,
    boxer_prolog,
    boxer_xml,
    clauses,
    deps,
    deriv,
    grs,
    jigg,
    jsonl,
    lambeq,
    latex,
    meaning,
    parg,
    prolog,
    ptb,
    supertags,
    svg,
    trees,
    xml,
)
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import Line
from spacy_ccg.formats.templates import Template

__all__ = ["READERS", "WRITERS", "Annotation", "Entry", "render", "writer"]

# A writer gives a whole document, piece by piece as the sentences come.
Writer = Callable[[Iterable[Entry]], Iterator[str]]

WRITERS: dict[str, Writer] = {
    "deriv": partial(map, deriv.write),
    "auto": partial(map, auto.write),
    "auto_extended": partial(map, auto_extended.write),
    "supertags": partial(map, supertags.write),
    "deps": partial(map, deps.write),
    "parg": partial(map, parg.write),
    "grs": partial(map, grs.write),
    "xml": xml.write,
    "jigg_xml": jigg.write,
    "prolog": prolog.write,
    "lambeq": partial(map, lambeq.write),
    "json": partial(map, jsonl.write),
    "ptb": partial(map, ptb.write),
    "conllu": partial(map, trees.write),
    "html": svg.write_html,
    "svg": svg.write,
    "latex": latex.write,
    "drs": meaning.write_boxes,
    "drs_prolog": boxer_prolog.write,
    "drs_flat": boxer_prolog.write_flat,
    "drs_xml": boxer_xml.write,
    "clauses": clauses.write,
    "fol": meaning.write_fol,
    "tptp": meaning.write_tptp,
}
# A reader takes numbered lines, and the name of their file for its error messages.
READERS: dict[str, Callable[[Iterable[Line], object], Iterator[Entry] | Iterator[Annotation]]] = {
    "auto": auto.read,
    "supertags": supertags.read,
    "deps": deps.read,
    "parg": parg.read,
    "json": jsonl.read,
}


def writer(name: str) -> Writer:
    """The writer of a named format, or of one in C&C's format language."""
    if "%" in name:
        return partial(map, Template(name).write)
    if name.lower() not in WRITERS:
        raise CCGError(f"unknown format {name!r}; the formats are {', '.join(WRITERS)}")
    return WRITERS[name.lower()]


def render(name: str, entries: Iterable[Entry]) -> str:
    """A whole document."""
    return "".join(writer(name)(entries))
