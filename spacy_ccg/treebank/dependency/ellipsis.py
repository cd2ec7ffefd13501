"""Conjuncts without a verb, which UD hangs from one of their own phrases."""

from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.graph import Vertex


def restore_missing_verbs(top: Vertex) -> None:
    """Hang the phrases of "(gave Tom a book) and Sue a pen" from a gap that stands for the verb."""
    for word in list(top.walk()):
        orphans = word.find("orphan")
        if not orphans or word.head is None:
            continue
        if word.label != "conj" or not word.head.is_verbal:
            for orphan in orphans:
                orphan.label = "dep"
            continue
        links = [link for link in word.find("cc") if link.position < word.position]
        start = min(w.position for w in word.walk() if w not in links)
        verb = Vertex(Tree("VP"), start - 0.1, "conj")
        verb.attach(word.head)
        for link in links:
            link.attach(verb)
        for later in word.find("conj"):
            if later.find("orphan"):
                later.attach(word.head)
        for remnant in (word, *orphans):
            remnant.attach(verb, _label(remnant))


def _label(remnant: Vertex) -> str:
    if any(marker.tag != "POS" for marker in remnant.find("case")):
        return "obl"
    if remnant.tag in ADVERBS:
        return "advmod"
    return "xcomp" if remnant.tag in ADJECTIVES and not remnant.find("det") else "obj"
