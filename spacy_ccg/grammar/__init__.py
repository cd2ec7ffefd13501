"""Categories, combinators, derivations and the rule inventory of a model."""

from spacy_ccg.grammar.category import Category
from spacy_ccg.grammar.derivation import Derivation, Node
from spacy_ccg.grammar.inventory import Grammar
from spacy_ccg.grammar.rules import Rule

__all__ = ["Category", "Derivation", "Grammar", "Node", "Rule"]
