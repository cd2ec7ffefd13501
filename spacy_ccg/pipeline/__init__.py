"""The spaCy components, and `._.ccg`. Importing this registers them.

spaCy imports it for every pipeline that it makes, so the code behind them is imported on first use.
"""

from functools import partial
from importlib import import_module
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_ccg.pipeline import factories
from spacy_ccg.pipeline.bundle import load

__all__ = ["factories", "load"]


def _view(module: str, name: str, target: Doc | Span | Token) -> Any:
    return getattr(import_module(f"{__name__}.{module}"), name)(target)


Doc.set_extension("ccg", getter=partial(_view, "extension", "DocCCG"), force=True)
Span.set_extension("ccg", getter=partial(_view, "extension", "sentence_ccg"), force=True)
Token.set_extension("ccg", getter=partial(_view, "leaves", "token_ccg"), force=True)
