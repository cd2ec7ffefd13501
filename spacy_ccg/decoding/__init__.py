"""A* search for the best derivations under supertag and head scores."""

from spacy_ccg.decoding.constraints import Constraint
from spacy_ccg.decoding.decoder import Analysis, Decoder, Result, SearchSettings

__all__ = ["Analysis", "Constraint", "Decoder", "Result", "SearchSettings"]
