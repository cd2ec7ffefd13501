"""Reads a tidied bracketed tree as heads, arguments and adjuncts, in CCGbank's conventions."""

from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.constructions import clauses, modifiers, nominals, subordinate
from spacy_ccg.treebank.constructions.core import Use, analyse
from spacy_ccg.treebank.phrases import Phrase

__all__ = ["analyse_sentence", "clauses", "modifiers", "nominals", "subordinate"]


def analyse_sentence(root: Tree) -> Phrase:
    """The intermediate tree of a sentence."""
    return analyse(root, Use.ARGUMENT)
