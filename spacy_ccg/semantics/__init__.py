"""Meaning: from derivations to Discourse Representation Structures, and on to logic."""

from spacy_ccg.semantics.discourse import Discourse, interpret
from spacy_ccg.semantics.drs import DRS, Condition, Referent

__all__ = ["DRS", "Condition", "Discourse", "Referent", "interpret"]
