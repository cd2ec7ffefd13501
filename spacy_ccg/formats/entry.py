"""What the formats read and write."""

import re
from typing import NamedTuple

from spacy_ccg.analysis.dependencies import Dependency
from spacy_ccg.grammar import Category, Derivation

UNKNOWN_TAG = "XX"


class Entry(NamedTuple):
    """A sentence's name, and its derivations with the best first."""

    name: str
    derivations: list[Derivation]


class Annotation(NamedTuple):
    """What can be scored in a sentence. None stands for what its format does not say."""

    words: tuple[str, ...] | None = None
    supertags: list[Category] | None = None
    dependencies: list[Dependency[int]] | None = None
    is_complete: bool | None = None


def unspaced(text: str) -> str:
    """A word for a format that splits at white space."""
    return re.sub(r"\s", "_", text)


def tags_of(derivation: Derivation) -> list[str]:
    """A part-of-speech tag for each word, for the formats that must have one."""
    tags = derivation.tags or [""] * len(derivation.words)
    return [unspaced(tag).replace("|", "_") or UNKNOWN_TAG for tag in tags]
