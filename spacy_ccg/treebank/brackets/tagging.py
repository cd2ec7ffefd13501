"""Passes that only add function tags."""

from spacy_ccg.treebank.brackets.coordination import is_conjunction
from spacy_ccg.treebank.brackets.tree import Bracketing
from spacy_ccg.treebank.functions import Tag


def inherit_tags(sentence: Bracketing) -> None:
    """Hand tags down to conjuncts, and to a phrase that only has punctuation around it."""
    for node in sentence.root.walk():
        content = node.content
        if node.coordinated:
            for conjunct in (child for child in content if not is_conjunction(child)):
                conjunct.tags |= node.tags & {Tag.NOM, Tag.OP}
        elif len(content) == 1 and content[0].label == node.label:
            content[0].tags |= node.tags - {Tag.COMPOUND}


def tag_cleft_subjects(sentence: Bracketing) -> None:
    """The "it" of "it is Kyle who sleeps" refers to nothing."""
    for node in sentence.root.walk():
        if Tag.CLF in node.tags and node.label == "S":
            for subject in (child for child in node.children if Tag.SBJ in child.tags):
                subject.tags.add(Tag.EXPL)
