"""Meaning: from derivations to Discourse Representation Structures, and on to logic."""

from spacy_ccg.semantics.discourse import Discourse, interpret
from spacy_ccg.semantics.drs import DRS, Condition, Referent
from spacy_ccg.semantics.lexicon import LEXICON

__all__ = ["DRS", "LEXICON", "Condition", "Discourse", "Referent", "interpret"]
