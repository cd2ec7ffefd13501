"""Registers `._.ccg` with spaCy, without importing spaCy or the code behind the attribute."""

import copy
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# The class, the attribute, and the module of `pipeline` and the function that give its value.
_ATTRIBUTES = (
    ("Doc", "ccg", "extension", "DocCCG"),
    ("Span", "ccg", "extension", "sentence_ccg"),
    ("Token", "ccg", "leaves", "token_ccg"),
)


def register_with_spacy() -> None:
    """Register the attributes now if spaCy is imported, and otherwise as soon as it is."""
    if "spacy" in sys.modules:
        _register()
    else:
        sys.meta_path.insert(0, _SpacyFinder())


def _register() -> None:
    tokens = import_module("spacy.tokens")
    for owner, name, module, function in _ATTRIBUTES:
        getter = partial(_value, module, function)
        getattr(tokens, owner).set_extension(name, getter=getter, force=True)


def _value(module: str, function: str, target: object) -> Any:
    return getattr(import_module(f"spacy_ccg.pipeline.{module}"), function)(target)


class _SpacyFinder:
    """Finds spaCy as Python would, and makes its import end by registering the attributes."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "spacy":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec is None or spec.loader is None:
            return spec
        original = spec.loader

        def import_and_register(module: ModuleType) -> None:
            original.exec_module(module)
            _register()

        spec.loader = copy.copy(original)
        vars(spec.loader)["exec_module"] = import_and_register
        return spec
