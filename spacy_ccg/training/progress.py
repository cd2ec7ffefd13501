"""Shows how far a long job has come, on standard error."""

import sys
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.progress import track


def say(text: str) -> None:
    """One line."""
    print(text, file=sys.stderr, flush=True)


def shown[Item](items: Iterable[Item], total: int, title: str) -> Iterator[Item]:
    """The items, with a bar on a terminal, and elsewhere a line for each tenth."""
    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(items, title, total, console=console)
        return
    for done, item in enumerate(items, start=1):
        yield item
        if done * 10 // total > (done - 1) * 10 // total:
            say(f"{title}: {done:,} of {total:,}")
