"""A* search for the best derivations under supertag and head scores."""

from spacy_ccg.decoding.decoder import Analysis, Decoder, Result, SearchSettings

__all__ = ["Analysis", "Decoder", "Result", "SearchSettings"]
