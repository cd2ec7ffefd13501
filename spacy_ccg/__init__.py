"""Combinatory Categorial Grammar for spaCy."""

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline import load

__all__ = ["CCGError", "load"]
