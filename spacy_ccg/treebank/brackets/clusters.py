"""Conjuncts that lack their verb: "gave Kyle a cat and Ann a dog", "I like cats and Ann dogs"."""

from spacy_ccg.lang.en.tags import VERBS
from spacy_ccg.treebank.brackets.coordination import is_conjunction
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag


def group_clusters(sentence: Bracketing) -> None:
    """Turn verbless conjuncts, and their match in the first conjunct, into coordinated CLUSTERs."""
    for node in list(sentence.root.walk()):
        verbless = [c for c in node.children if _remnants(c) is not None]
        if node.label == "VP" and verbless and node.children[0].label == "VP":
            _group(node, verbless)


def group_gapping(sentence: Bracketing) -> None:
    """Make any other verbless conjunct an adjunct, which its conjunction heads if it has one."""
    for node in sentence.root.walk():
        for conjunct in list(node.children):
            if (remnants := _remnants(conjunct)) is None:
                continue
            at = node.children.index(conjunct)
            parts = [remnant.untagged(*remnant.tags) for remnant in remnants]
            if at > 1 and is_conjunction(link := node.children[at - 1]):
                node.children[at - 1 : at + 1] = [Tree("GAPPING", [link, *parts], {Tag.ADV})]
            else:
                node.children[at] = Tree("FRAG", parts, {Tag.ADV} if at else set())
            if node.coordinated and at > 0:
                _adjoin_from(node, min(at, len(node.children) - 1))


def _adjoin_from(coordination: Tree, at: int) -> None:
    """What is left of a coordination, before a conjunct that has become an adjunct."""
    at -= Tag.ADV not in coordination.children[at].tags
    first = Tree(coordination.label, coordination.children[:at], coordinated=at > 1)
    coordination.children[:at], coordination.coordinated = [first], False


def _remnants(tree: Tree) -> list[Tree] | None:
    while tree.label == "VP" and len(tree.children) == 1 and tree.children[0].label == "VP":
        tree = tree.children[0]
    if tree.label not in ("VP", "S"):
        return None
    parts = tree.children
    if parts and tree.label == "S" and (inner := _remnants(parts[-1])):
        parts = [*parts[:-1], *inner]
    has_verb = any(c.label in VERBS | {"VP", "TO"} and Tag.GAPPED not in c.tags for c in parts)
    return parts if not has_verb and any(Tag.GAPPED in child.tags for child in parts) else None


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
    first = host.children[-len(labels) :]
    if host.label != "VP" or host.children[0].label not in VERBS or "VP" in labels:
        return
    for others in remnants.values():
        for remnant, model in zip(others, first, strict=True):
            remnant.tags = set(model.tags)
    clusters = [Tree("CLUSTER", remnants[c]) if c in remnants else c for c in rest]
    joined = Tree("CLUSTER", [Tree("CLUSTER", first), *clusters], coordinated=True)
    host.children[-len(labels) :] = [joined]
    del parent.children[1 : len(rest) + 1]
    parent.coordinated &= len(parent.children) > 1
