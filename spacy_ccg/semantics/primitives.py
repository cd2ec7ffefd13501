"""The constants that the lexicon's λ-terms may name. Their annotations are their types."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any

from spacy_ccg.semantics import conditions, noun_phrases

PRIMITIVES: dict[str, Callable[..., Any]] = {
    name: primitive
    for module in (conditions, noun_phrases)
    for name, primitive in getmembers(module, isfunction)
    if primitive.__module__ == module.__name__ and name[0] != "_" and name != "truth_of"
}
