"""Argument clusters: "gave Kyle a cat and Ann a dog"."""

from spacy_ccg.lang.en.tags import VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Unconvertible


def group_clusters(sentence: Bracketing) -> None:
    """Turn verbless conjuncts, and their match in the first conjunct, into coordinated CLUSTERs.

    What cannot be grouped so is gapping proper ("Kyle likes cats and Ann dogs").
    """
    for node in list(sentence.root.walk()):
        verbless = [c for c in node.children if _remnants(c) is not None]
        if node.label == "VP" and verbless and node.children[0].label == "VP":
            _group(node, verbless)
    if any(_remnants(node) for node in sentence.root.walk() if node.label in ("VP", "S")):
        raise Unconvertible("gapping")


def _remnants(tree: Tree) -> list[Tree] | None:
    while tree.label == "VP" and len(tree.children) == 1 and tree.children[0].label == "VP":
        tree = tree.children[0]
    if tree.label not in ("VP", "S") or any(c.label in VERBS | {"VP"} for c in tree.children):
        return None
    return tree.children if any(Tag.GAPPED in child.tags for child in tree.children) else None


def _group(parent: Tree, verbless: list[Tree]) -> None:
    rest = parent.children[1 : parent.children.index(verbless[-1]) + 1]
    remnants = {conjunct: _remnants(conjunct) or [] for conjunct in verbless}
    labels = [remnant.label for remnant in remnants[verbless[0]]]
    if any(child not in remnants and child.label not in ("CC", "CONJP") for child in rest):
        return
    if any([remnant.label for remnant in others] != labels for others in remnants.values()):
        return
    host = parent.children[0]
    while [child.label for child in host.children[-len(labels) :]] != labels:
        if not host.children or host.children[-1].label not in ("VP", "S"):
            return
        host = host.children[-1]
    if host.label != "VP" or host.children[0].label not in VERBS:
        return
    first = host.children[-len(labels) :]
    for others in remnants.values():
        for remnant, model in zip(others, first, strict=True):
            remnant.tags = set(model.tags)
    clusters = [Tree("CLUSTER", remnants[c]) if c in remnants else c for c in rest]
    joined = Tree("CLUSTER", [Tree("CLUSTER", first), *clusters], coordinated=True)
    host.children[-len(labels) :] = [joined]
    del parent.children[1 : len(rest) + 1]
