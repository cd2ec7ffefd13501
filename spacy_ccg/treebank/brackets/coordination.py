"""Finds the conjuncts in Penn's flat coordinations."""

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, CLAUSES, NOUNS, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag

_KINDS = {
    **dict.fromkeys(NOUNS | {"NML", "NX"}, "noun"),
    **dict.fromkeys(ADJECTIVES | {"ADJP"}, "adjective"),
    **dict.fromkeys(ADVERBS | {"ADVP"}, "adverb"),
    **dict.fromkeys(VERBS, "verb"),
    **dict.fromkeys(PREPOSITIONS, "preposition"),
    **dict.fromkeys(CLAUSES - {"SBAR"} | {"FRAG"}, "clause"),
}
_ASIDES = ADVERBS | {"ADVP", "PRN", "INTJ", "LST"}


def is_conjunction(tree: Tree) -> bool:
    """Whether this is "and", "or", "as well as" and the like."""
    return tree.label in ("CC", "CONJP") and tree.lower not in WORDS["preconjunction"]


def split_negated_conjunctions(sentence: Bracketing) -> None:
    """In "cats but not dogs", "not" belongs to the second conjunct."""
    for node in sentence.root.walk():
        for at, child in reversed(list(enumerate(node.children))):
            parts = child.children if child.label == "CONJP" and not node.coordinated else []
            if len(parts) == 2 and parts[0].label == "CC" and parts[1].lower == "not":
                node.children[at : at + 1] = parts


def group_coordinations(sentence: Bracketing) -> None:
    """Give each coordination a node that holds nothing else."""
    for tree in list(sentence.root.walk())[::-1]:
        _group_children(tree)


def _group_children(tree: Tree) -> None:
    if tree.coordinated or tree.label == "CONJP" or Tag.COMPOUND in tree.tags:
        return
    done: set[Tree] = set()
    while True:
        content = tree.content
        links = [child for child in content[1:-1] if is_conjunction(child) and child not in done]
        if not links:
            break
        done.add(links[-1])
        _group_around(tree, links[-1])
    _group_without_conjunction(tree)


def _kind(tree: Tree) -> str:
    return _KINDS.get(tree.label, tree.label)


def _group_around(tree: Tree, link: Tree) -> None:
    children = tree.children
    at = children.index(link)
    before = [c for c in children[:at] if not c.is_mark and not is_conjunction(c)][::-1]
    after = [child for child in children[at + 1 :] if not child.is_mark]
    if not before or _opens_clause(before, after):
        return
    left, right = _conjuncts(tree, before, after)
    start, end = children.index(left), children.index(right) + 1
    grouped = [*_absorb(children[start:at], left), link, *_absorb(children[at + 1 : end], right)]
    # Take in the earlier members of a list: "cats , dogs , and birds".
    while start >= 2 and children[start - 1].word in (",", ";"):
        earlier = start - 2
        while earlier > 0 and children[earlier].label == "PRN":
            earlier -= 1
        member = children[earlier]
        if member.is_mark or member.is_adverbial != left.is_adverbial:
            break
        if _kind(member) != _kind(left) and tree.label != "UCP":
            break
        grouped[:0] = _absorb(children[earlier:start], member)
        start = earlier
    if start == 0 and end == len(children):
        tree.children, tree.coordinated = grouped, True
    else:
        label = right.label if _kind(left) == _kind(right) or tree.label == "NP" else left.label
        children[start:end] = [Tree(label, grouped, left.tags & right.tags, coordinated=True)]


def _opens_clause(before: list[Tree], after: list[Tree]) -> bool:
    """Whether a conjunction only has asides before it: "well , but it works"."""
    has_subject = any(Tag.SBJ in child.tags for child in after)
    only_asides = all(child.is_adverbial or child.label in _ASIDES for child in before)
    return has_subject and only_asides and _kind(before[0]) != _kind(after[0])


def _conjuncts(parent: Tree, before: list[Tree], after: list[Tree]) -> tuple[Tree, Tree]:
    """The nearest pair like their parent; else the nearest pair that are not asides."""
    if before[0].label in PREPOSITIONS and after[0].lower == "not":
        return before[0], after[0]  # "whether or not"
    like_parent = [
        next((c for c in side if _kind(c) == _kind(parent) and not c.is_adverbial), None)
        for side in (before, after)
    ]
    if like_parent[0] and like_parent[1] and parent.label not in ("NML", "ADJP", "ADVP"):
        return like_parent[0], like_parent[1]
    if _kind(before[0]) == _kind(after[0]):
        return before[0], after[0]
    left = next((child for child in before if child.label != "PRN"), before[0])
    return left, next((child for child in after if child.label not in _ASIDES), after[0])


def _absorb(siblings: list[Tree], conjunct: Tree) -> list[Tree]:
    """Fold the adjuncts among `siblings` into the conjunct, leaving the marks at the edges."""
    content = [index for index, sibling in enumerate(siblings) if not sibling.is_mark]
    if len(content) == 1:
        return siblings
    start, end = content[0], content[-1] + 1
    for sibling in siblings:
        if sibling is not conjunct:
            sibling.tags.add(Tag.ADV)
    folded = Tree(conjunct.label, siblings[start:end], set(conjunct.tags))
    return [*siblings[:start], folded, *siblings[end:]]


def _group_without_conjunction(tree: Tree) -> None:
    """ "Kyle came; he saw": clauses or verb phrases with only punctuation between them."""
    kind = _kind(tree)
    if tree.coordinated or kind not in ("clause", "VP", "SBAR", "UCP"):
        return
    if any(child.label in VERBS | {"TO"} or Tag.SBJ in child.tags for child in tree.children):
        return
    for end in range(len(tree.children), 2, -1):
        run = tree.children[end - 3 : end]
        if len(run) < 3 or (run[1].word not in (",", ";") and run[1].lower not in WORDS["dash"]):
            continue
        members = run[::2]
        if all(not m.is_mark and not m.is_adverbial and kind in (_kind(m), "UCP") for m in members):
            tree.children[end - 3 : end] = [Tree(run[0].label, run, coordinated=True)]
