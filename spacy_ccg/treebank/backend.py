"""Binarises the intermediate tree, assigns categories top-down, and threads gaps upwards."""

from itertools import product
from typing import NamedTuple

from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import (
    BACKWARD,
    CONJ,
    FORWARD,
    NP,
    Atom,
    Functor,
    atom,
    conjunct,
    functor,
)
from spacy_ccg.grammar.combinators import agree, combine, type_raise
from spacy_ccg.grammar.tables import read_table
from spacy_ccg.treebank.phrases import Phrase, Role, Unconvertible


def _read_type_changes() -> set[tuple[str, Category, Category]]:
    changes: set[tuple[str, Category, Category]] = set()
    for kind, *fields in read_table(__package__, "type_changes.txt"):
        spelled = " ".join(fields).replace("VP", r"S\NP").replace("ADJ", r"S[adj]\NP")
        sources, results = (map(Category, side.split()) for side in spelled.split("=>"))
        changes.update((kind, source, result) for source, result in product(sources, results))
    return changes


TYPE_CHANGES = _read_type_changes()
_DETERMINER = Category("NP[nb]/N")
# In characters. Each modifier of a modifier doubles a category, and no model could learn these.
_LONGEST_CATEGORY = 160
# English word order rules these out.
_FORWARD_CROSSED = (Rule.FORWARD_CROSSED, Rule.GENERALISED_FORWARD_CROSSED)


class Built(NamedTuple):
    """A derived phrase. With a gap, its category is `X/gap` where `X` was asked for."""

    node: Node
    gap: Category | None = None


def derive_sentence(phrase: Phrase) -> Node:
    """The derivation of a whole sentence."""
    assert phrase.category is not None
    node, gap = _derive(phrase, phrase.category)
    if gap is not None:
        raise Unconvertible("gap without a filler")
    return node


def _derive(phrase: Phrase, target: Category) -> Built:
    if len(target) > _LONGEST_CATEGORY:
        raise Unconvertible("modifiers nested too deeply")
    if phrase.position is not None:
        return Built(Node.leaf(target, phrase.position))
    if not phrase.children:
        raise Unconvertible("gap where a word is needed")
    if phrase.source is not None and phrase.source != target:
        if phrase.alternative is not None and not _may_change(phrase, target):
            return _derive(phrase.alternative, target)
        return _change_type(phrase, phrase.source, target)
    if phrase.binds:
        if not isinstance(target, Functor):
            raise Unconvertible("gap without a filler")
        node, gap = _derive(phrase.children[0], target.result)
        if gap is None or not agree(gap, target.argument):
            raise Unconvertible("filler without a gap")
        return Built(node)
    if any(child.role is Role.CONJUNCT for child in phrase.children):
        return _coordinate(phrase.children, target)
    head = next((i for i, child in enumerate(phrase.children) if child.role is Role.HEAD), None)
    if head is None:
        return _cluster(phrase.children, target)
    return _attach(phrase.children, head, target)


def _may_change(phrase: Phrase, target: Category) -> bool:
    return ("comma" if phrase.after_comma else "unary", phrase.source, target) in TYPE_CHANGES


def _change_type(phrase: Phrase, source: Category, target: Category) -> Built:
    node, gap = _derive(phrase.children[-1], source)
    if gap is not None:
        raise Unconvertible("extraction from an adjunct")
    if target.shape == "S/(S/NP)" or target.shape == r"S/(S/(S\NP))":
        assert isinstance(target, Functor)
        target = functor(atom("S"), FORWARD, functor(atom("S"), FORWARD, source))
    if not _may_change(phrase, target):
        raise Unconvertible("change of type that the grammar lacks", f"{source} => {target}")
    if phrase.after_comma:
        return Built(Node.over(target, Rule.BINARY_CHANGE, _mark(phrase.children[0]), node))
    return Built(Node.over(target, Rule.UNARY_CHANGE, node))


def _attach(children: list[Phrase], head: int, target: Category) -> Built:
    """Take off the outermost dependent. Those on the right are nearer the head."""
    if len(children) == 1:
        return _derive(children[0], target)
    marks: list[Phrase] = []
    if head > 0:
        side, dependent, rest = BACKWARD, children[0], children[1:]
        while dependent.role is not Role.PUNCTUATION and _closes(rest[0]):
            marks.append(rest.pop(0))
        head -= 1 + len(marks)
    else:
        side, dependent, rest = FORWARD, children[-1], children[:-1]

    if dependent.role is Role.PUNCTUATION:
        inner = _attach(rest, head, target)
        return _punctuate(inner, dependent, before=side == BACKWARD)
    if dependent.role is Role.ARGUMENT:
        category = dependent.category or _modified_by(target)
        seeking = functor(target, side, category)
        inner = _attach(rest, head, _DETERMINER if seeking == "NP/N" else seeking)
        if dependent.position is None and not dependent.children:
            if side == BACKWARD or inner.gap is not None:
                raise Unconvertible("gap that composition cannot reach")
            return Built(inner.node, category)
    elif dependent.role is Role.CLUSTER:
        verb = target
        for member in reversed(dependent.children[0].children):
            if member.role is Role.ARGUMENT and member.category is not None:
                verb = functor(verb, FORWARD, member.category)
        category = functor(_without_features(target), BACKWARD, _without_features(verb))
        inner = _attach(rest, head, verb)
    else:
        category = modifier_of(target, FORWARD if side == BACKWARD else BACKWARD)
        if target.is_modifier and _changes_to(dependent, target):
            # "well enough to win": the clause modifies what its head modifies, by composition.
            category = target
        inner = _attach(rest, head, target)
    outer = _derive(dependent, category)
    for mark in marks:
        outer = _punctuate(outer, mark, before=False)
    return _join(*((outer, inner) if side == BACKWARD else (inner, outer)), target)


def _changes_to(phrase: Phrase, target: Category) -> bool:
    """Whether a phrase that must change its type may change it to this."""
    while phrase.source is None and phrase.children:
        heads = [child for child in phrase.children if child.role in (Role.HEAD, Role.CONJUNCT)]
        if not heads:
            return False
        phrase = heads[0]
    return phrase.alternative is None and _may_change(phrase, target)


def _closes(phrase: Phrase) -> bool:
    return phrase.role is Role.PUNCTUATION and phrase.category not in ("LQU", "LRB")


def _mark(phrase: Phrase) -> Node:
    assert phrase.category is not None and phrase.position is not None
    return Node.leaf(phrase.category, phrase.position)


def _punctuate(built: Built, mark: Phrase, *, before: bool) -> Built:
    rule, children = Rule.RIGHT_PUNCTUATION, (built.node, _mark(mark))
    if before:
        rule, children = Rule.LEFT_PUNCTUATION, (_mark(mark), built.node)
    return Built(Node.over(built.node.category, rule, *children), built.gap)


def _modified_by(target: Category) -> Category:
    if not isinstance(target, Functor) or not target.is_modifier:
        raise Unconvertible("range or bracket that modifies nothing")
    return target.argument


def modifier_of(head: Category, slash: str) -> Category:
    r"""The category of an adjunct. A verb's is `(S\NP)|(S\NP)` however many objects it has left."""
    core = head
    for _ in range(2):
        if isinstance(core, Functor) and core.slash == FORWARD and not core.is_modifier:
            core = core.result
    if core.shape not in ("S", r"S\NP"):
        core = head
    core = _without_features(core)
    return functor(core, slash, core)


def _without_features(category: Category) -> Category:
    if isinstance(category, Functor):
        result, argument = map(_without_features, (category.result, category.argument))
        return functor(result, category.slash, argument)
    assert isinstance(category, Atom)
    return category if category.feature == "adj" else atom(category.name)


def _join(left: Built, right: Built, target: Category) -> Built:
    """Combine two phrases, raising the one without the gap if they do not compose as they are."""
    if left.gap is not None and right.gap is not None:
        raise Unconvertible("two gaps in one phrase")
    gap = left.gap or right.gap
    expected = functor(target, FORWARD, gap) if gap else target
    options = [(left.node, right.node)]
    if right.gap is not None:
        options.append((_raised(left.node, target, FORWARD), right.node))
    elif left.gap is not None:
        options.append((left.node, _raised(right.node, target, BACKWARD)))
    for pair in options:
        for rule, result in combine(pair[0].category, pair[1].category):
            if agree(result, expected) and rule not in _FORWARD_CROSSED:
                return Built(Node.over(result, rule, *pair), gap)
    raise Unconvertible("gap that composition cannot reach" if gap else "no combinator applies")


def _raised(node: Node, target: Category, slash: str) -> Node:
    category = NP if node.category.shape == "NP" else node.category
    return Node.over(
        type_raise(category, _without_features(target), slash), Rule.TYPE_RAISING, node
    )


def _cluster(members: list[Phrase], target: Category) -> Built:
    """Raise each argument over the verb that it lacks, and compose them all backwards."""
    assert isinstance(target, Functor)
    *before, last = members
    if last.role is Role.PUNCTUATION:
        return _punctuate(_cluster(before, target), last, before=False)
    if last.role is Role.ARGUMENT and last.category is not None:
        node, gap = _derive(last, last.category)
        node = _raised(node, target.result, BACKWARD)
    else:
        node, gap = _derive(last, modifier_of(target.result, BACKWARD))
    if gap is not None or not isinstance(node.category, Functor):
        raise Unconvertible("gap that composition cannot reach")
    if not before:
        return Built(node)
    earlier = _cluster(before, functor(node.category.argument, BACKWARD, target.argument))
    return _join(earlier, Built(node), target)


def _coordinate(children: list[Phrase], target: Category) -> Built:
    """Derive `A, B and C` as `A (, (B (and C)))`."""
    first = children[0]
    following = next((i for i, c in enumerate(children) if i and c.role is Role.CONJUNCT), None)
    left = _derive(first, target)
    if following is None:
        return left
    between, rest = children[1:following], children[following:]
    unlike = rest[0].category != first.category and first.category == target
    right_target = rest[0].category if unlike and rest[0].category else target
    right = _coordinate(rest, right_target)
    if left.gap != right.gap:
        raise Unconvertible("gap in only some conjuncts")

    links = [i for i, child in enumerate(between) if child.role is Role.COORDINATOR]
    links = links or [i for i, child in enumerate(between) if child.category in (",", ";", ":")]
    if not links:
        raise Unconvertible("conjuncts with nothing between them")
    for mark in reversed(between[links[-1] + 1 :]):
        right = _punctuate(right, mark, before=True)
    link = between[links[-1]]
    coordinator = _derive(link, CONJ).node if link.role is Role.COORDINATOR else _mark(link)
    rule, category = Rule.CONJUNCTION, conjunct(right.node.category)
    if right_target != target:
        if right.gap is not None or ("conjunct", right_target, target) not in TYPE_CHANGES:
            raise Unconvertible("unlike coordination")
        rule, category = Rule.BINARY_CHANGE, conjunct(target)
    right = Built(Node.over(category, rule, coordinator, right.node))
    for mark in reversed(between[: links[-1]]):
        if mark.role is not Role.PUNCTUATION:
            raise Unconvertible("two conjunctions in a row")
        right = _punctuate(right, mark, before=True)
    joined = _join(Built(left.node), right, left.node.category)
    return Built(joined.node, left.gap)
