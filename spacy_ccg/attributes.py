"""Registers `._.ccg` and its kin, without importing spaCy or the code behind them."""

import copy
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# The class, the attribute, a module of `pipeline`, and there the getter and any setter.
_ATTRIBUTES = (
    ("Doc", "ccg", "extension", "DocCCG"),
    ("Span", "ccg", "parts", "span_ccg"),
    ("Token", "ccg", "parts", "token_ccg"),
    ("Token", "supertag", "parts", "token_supertag"),
    ("Doc", "ccg_json", "records", "records_as_json", "set_records_from_json"),
)


def register_with_spacy() -> None:
    """Register the attributes now if spaCy is imported, and otherwise as soon as it is."""
    if "spacy" in sys.modules:
        _register()
    else:
        sys.meta_path.insert(0, _SpacyFinder())


def _register() -> None:
    tokens = import_module("spacy.tokens")
    for owner, name, module, *functions in _ATTRIBUTES:
        calls = (partial(_call, module, function) for function in functions)
        accessors = dict(zip(("getter", "setter"), calls, strict=False))
        getattr(tokens, owner).set_extension(name, force=True, **accessors)


def _call(module: str, function: str, *arguments: object) -> Any:
    return getattr(import_module(f"spacy_ccg.pipeline.{module}"), function)(*arguments)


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
