"""Turns Penn's empty elements into gaps and function tags, or drops them."""

from spacy_ccg.lang.en.tags import CLAUSES
from spacy_ccg.treebank.brackets.tree import EMPTY, Bracketing, Tree
from spacy_ccg.treebank.functions import Tag


def resolve_traces(sentence: Bracketing) -> None:
    """Leave a gap wherever CCG composes across one, and no other empty element."""
    root = sentence.root
    parents = root.parents()
    silent = {node for node in root.walk() if not node.words()}
    fillers = {
        node.index: node
        for node in root.walk()
        if node.index and (node not in silent or node.label.startswith("WH"))
    }
    gaps: set[Tree] = set()
    elided: set[Tree] = set()
    shared: dict[Tree, list[Tree]] = {}
    for node in list(root.walk()):
        if node not in silent or parents.get(node, node) in silent:
            continue
        parent = parents[node]
        empty = [leaf for leaf in node.walk() if leaf.label == EMPTY][-1:]
        kind = empty[0].word if empty else ""
        # MASC puts the index on the empty element, CRAFT on the phrase above it.
        indexes = [inner.index for inner in node.walk() if inner.index in fillers]
        filler = fillers[indexes[-1]] if indexes else None
        if node.label.startswith("WH"):
            parent.tags.add(Tag.OP)
        elif kind == "*?*" and parent.label == parents[parent].label == "VP":
            if node.label == EMPTY:
                elided.add(parent)
        elif kind == "*EXP*":
            parent.tags.add(Tag.EXPL)
        elif kind == "*ICH*" and filler:
            filler.tags.add(Tag.ADV)
        elif kind == "*RNR*" and filler:
            shared.setdefault(filler, []).append(node)
        elif kind == "*T*" and filler and _extraction(node, filler, parents):
            gaps.add(node)
        elif kind == "*" and parent.label == "PP" and node.label == "NP":
            parent.tags.add(Tag.OP)
            gaps.add(node)
    for filler, traces in shared.items():
        gaps.update(_right_node_raising(filler, traces, parents))
    for gap in gaps:
        gap.children = []
    root.remove(silent - gaps - {root})
    for node in root.walk():
        # "would _ if asked": what is left of an elided verb phrase goes with the auxiliary.
        node.children = [
            part for c in node.children for part in (c.children if c in elided else [c])
        ]


def _extraction(trace: Tree, filler: Tree, parents: dict[Tree, Tree]) -> bool:
    """Tag the filler, and say whether its trace stays as a gap."""
    parent = parents[trace]
    if trace.is_adverbial:
        return False
    if filler.label.startswith("WH"):
        if trace.label in ("ADVP", "PP") and Tag.PRD in trace.tags and parent.label == "SQ":
            trace.label = "NP"  # "Where is Kyle?" is analysed as "Who is Kyle?" is.
        return trace.label in ("NP", "ADJP")
    if trace in filler.walk():
        # A reporting clause inside its own quotation: "Cats, said Kyle, sleep".
        if parents[parent].label == "SINV":
            parent.children.remove(trace)
            parents[parent].children.append(trace)
        trace.label = "S"
        return True
    if filler.label in ("NP", "ADJP") and parents[filler].label == "S":
        filler.tags.add(Tag.TOPIC)
        return True
    is_argument = filler.label in CLAUSES | {"FRAG", "INTJ"} or parents[filler].label == "SINV"
    filler.tags.add(Tag.FRONTED if is_argument else Tag.ADV)
    return False


def _right_node_raising(filler: Tree, traces: list[Tree], parents: dict[Tree, Tree]) -> list[Tree]:
    """ "likes _ and feeds _ cats". A shared noun or adjunct just joins the last conjunct."""
    if filler.label == "NP" and all(parents[trace].label in ("VP", "PP") for trace in traces):
        filler.tags.add(Tag.RNR)
        return traces
    last = parents[traces[-1]]
    words, moved = last.words(), filler.words()
    if words[-1].position is not None and moved[0].position == words[-1].position + 1:
        parents[filler].children.remove(filler)
        last.children.append(filler)
    return []
