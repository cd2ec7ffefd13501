"""Draws a DRS as boxes, in text and in HTML."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap
from typing import Any, Protocol

_SHORTEST_WRAP = 40


class Box(Protocol):
    """What is drawn: referents with a `name`, and conditions whose `pieces()` are text or boxes."""

    @property
    def referents(self) -> Sequence[Any]: ...

    @property
    def conditions(self) -> Sequence[Any]: ...


def _universe(drs: Box) -> str:
    return " ".join([referent.name for referent in drs.referents])


def as_lines(drs: Box) -> list[str]:
    """The lines of a box, all of one length."""
    body = []
    for condition in drs.conditions:
        blocks = [[p] if isinstance(p, str) else as_lines(p) for p in condition.pieces()]
        body += blocks[0] if len(blocks) == 1 else _side_by_side(blocks)
    universe, width = _universe(drs), max(map(len, body), default=0)
    limit = max(width, _SHORTEST_WRAP)
    head = wrap(universe, limit) if len(universe) > limit else [universe]
    width = max(width, *map(len, head))
    rule = "─" * (width + 2)
    head, body = ([f"│ {line.ljust(width)} │" for line in lines] for lines in (head, body))
    return [f"┌{rule}┐", *head, f"├{rule}┤", *body, f"└{rule}┘"]


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    """A sign stands level with the referents of the boxes beside it."""
    height, columns = max(map(len, blocks)), []
    for block in blocks:
        blank = [" " * len(block[0])]
        columns.append([*blank * (len(block) == 1), *block, *blank * height][:height])
    return list(map(" ".join, zip(*columns, strict=True)))


def as_html(drs: Box) -> str:
    """A box as an element that needs no style sheet."""
    rows = (
        '<div style="display: flex; align-items: center; gap: 0.5em; padding: 1px 0">'
        + "".join(
            f"<span>{escape(piece)}</span>" if isinstance(piece, str) else as_html(piece)
            for piece in condition.pieces()
        )
        + "</div>"
        for condition in drs.conditions
    )
    return (
        '<div style="display: inline-block; border: 1px solid; font-family: monospace">'
        '<div style="border-bottom: 1px solid; padding: 2px 6px; min-height: 1.2em">'
        f"{escape(_universe(drs))}</div>"
        f'<div style="padding: 2px 6px; white-space: nowrap">{"".join(rows)}</div></div>'
    )
