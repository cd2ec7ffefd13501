"""Turns phrase-structure and dependency trees into CCG derivations, for training.

Dependency trees are projected to brackets (`dependency`), brackets are tidied (`passes`) and
read as heads, arguments and adjuncts (`constructions`), and `backend` assigns the categories.
"""

from spacy_ccg.treebank.convert import Options, convert_brackets, convert_dependencies
from spacy_ccg.treebank.phrases import Unconvertible

__all__ = ["Options", "Unconvertible", "convert_brackets", "convert_dependencies"]
