"""The registry of formats. Each has a module of its own, which is imported when it is used."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.formats.entry import Entry, Format

# Each format's module, whose `FORMATS` has it under the same name.
WRITERS = {
    "deriv": "deriv",
    "auto": "auto",
    "auto_extended": "auto_extended",
    "supertags": "supertags",
    "deps": "deps",
    "parg": "parg",
    "grs": "grs",
    "xml": "xml",
    "jigg_xml": "jigg",
    "prolog": "prolog",
    "lambeq": "lambeq",
    "json": "jsonl",
    "ptb": "ptb",
    "conllu": "conllu_output",
    "html": "svg",
    "svg": "svg",
    "latex": "latex",
    "drs": "meaning",
    "drs_prolog": "boxer_prolog",
    "drs_flat": "boxer_prolog",
    "drs_xml": "boxer_xml",
    "clauses": "clauses",
    "sbn": "sbn",
    "fol": "meaning",
    "tptp": "meaning",
}


def writer(name: str) -> Format:
    """A named format, or one in C&C's format language."""
    if "%" in name:
        from spacy_ccg.formats.templates import Template

        return Template(name).format
    if name.lower() not in WRITERS:
        raise CCGError(f"unknown format {name!r}; the formats are {', '.join(WRITERS)}")
    found: Format = import_module(f"{__name__}.{WRITERS[name.lower()]}").FORMATS[name.lower()]
    return found


def render(name: str, entries: Iterable[Entry]) -> str:
    """Write the entries as one document in the named format."""
    return writer(name).document(entries)
