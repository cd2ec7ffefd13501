"""The categories and rules that a trained model may use."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spacy_ccg.grammar.category import DISFLUENCY, PUNCTUATION, Category, Conjunct, Functor
from spacy_ccg.grammar.combinators import COMBINATORS, agree, combine, is_type_raised
from spacy_ccg.grammar.derivation import Node, Step
from spacy_ccg.grammar.rules import TYPE_CHANGES, UNARY_RULES, Rule

# A rule at work: its name, its result, and its one or two inputs.
Instance = tuple[Rule, Category, tuple[Category, ...]]

# These cannot overgenerate much, so they hold between any known categories, seen together or not.
_UNRESTRICTED = frozenset(
    {
        Rule.FORWARD_APPLICATION,
        Rule.BACKWARD_APPLICATION,
        Rule.COORDINATION,
        Rule.LEFT_PUNCTUATION,
        Rule.RIGHT_PUNCTUATION,
    }
)


def instance_of(node: Node) -> Instance:
    """The rule at work in a node."""
    return node.rule, node.category, tuple(child.category for child in node.children)


@dataclass(frozen=True)
class Grammar:
    """The categories and rules that a model may use, as read off a treebank.

    Attributes:
        supertags: The categories of words, in the order of the model's outputs.
        instances: Every way to make a node.
        roots: The categories that a whole sentence may have.
        surprisals: For each change of type, -log of how often its input undergoes it.
    """

    supertags: tuple[Category, ...] = ()
    instances: tuple[Instance, ...] = ()
    roots: tuple[Category, ...] = ()
    surprisals: dict[Instance, float] = field(default_factory=dict)

    @classmethod
    def from_trees(cls, trees: Iterable[Node], min_count: int = 1) -> Grammar:
        """Keep the supertags, rules and roots that occur at least `min_count` times."""
        analyses = ((tree.steps(), tree.rule is not Rule.FRAGMENTS) for tree in trees)
        return cls.from_steps(analyses, min_count)

    @classmethod
    def from_steps(
        cls, analyses: Iterable[tuple[Iterable[Step], bool]], min_count: int = 1
    ) -> Grammar:
        """The same from each tree's nodes in postorder, and whether it is complete."""
        supertags, seen, roots = _count(analyses)
        tags = tuple(tag for tag, count in supertags.most_common() if count >= min_count)
        instances = {instance for instance, count in seen.items() if count >= min_count}
        instances.update(_unrestricted({*tags, *(result for _, result, _ in instances)}))
        common_roots = (root for root, count in roots.most_common() if count >= min_count)
        made = supertags.copy()
        for (_, result, _), count in seen.items():
            made[result] += count
        changes = sorted(instance for instance in instances if instance[0] in TYPE_CHANGES)
        surprisals = {c: round(math.log(made[c[2][-1]] / seen[c]), 2) for c in changes}
        return cls(tags, tuple(sorted(instances)), tuple(common_roots), surprisals)

    def extended(self, other: Grammar) -> Grammar:
        """This inventory with another's added. The supertags that it has keep their places."""
        tags = tuple(dict.fromkeys(self.supertags + other.supertags))
        instances = {*self.instances, *other.instances}
        instances.update(_unrestricted({*tags, *(result for _, result, _ in instances)}))
        roots = tuple(dict.fromkeys(self.roots + other.roots))
        lowest = {c: min(own, other.surprisals.get(c, own)) for c, own in self.surprisals.items()}
        return Grammar(tags, tuple(sorted(instances)), roots, other.surprisals | lowest)

    def surprisal(self, instance: Instance) -> float:
        """0 but for a change of type. One that was never counted is as rare as the rarest."""
        if instance[0] not in TYPE_CHANGES:
            return 0.0
        return self.surprisals.get(instance, max(self.surprisals.values(), default=0.0))

    @cached_property
    def _instance_set(self) -> frozenset[Instance]:
        return frozenset(self.instances)

    def violations(self, tree: Node) -> list[Node]:
        """The nodes that break this grammar: none, in a sound derivation.

        Combinators are applied afresh, not looked up, so a fault in the inventory shows too.
        """
        return [node for node in tree.postorder() if not self._licenses(node)]

    def _licenses(self, node: Node) -> bool:
        rule, category, inputs = instance = instance_of(node)
        if rule is Rule.LEAF:
            return category in self.supertags or category == DISFLUENCY
        if rule is Rule.TYPE_RAISING:
            return len(inputs) == 1 and is_type_raised(inputs[0], category)
        if rule in COMBINATORS:
            result = COMBINATORS[rule](*inputs) if len(inputs) == 2 else None
            return result is not None and agree(result, category)
        return rule is Rule.FRAGMENTS or instance in self._instance_set

    def to_dict(self) -> dict[str, Any]:
        """The inventory as plain data. A rule reads "name result input [input]"."""
        return {
            "supertags": [str(tag) for tag in self.supertags],
            "roots": [str(root) for root in self.roots],
            "rules": list(map(_spell, self.instances)),
            "surprisals": {_spell(change): value for change, value in self.surprisals.items()},
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Grammar:
        """The inverse of `to_dict`."""
        return cls(
            tuple(map(Category, data["supertags"])),
            tuple(map(_read, data["rules"])),
            tuple(map(Category, data["roots"])),
            {_read(change): value for change, value in data["surprisals"].items()},
        )


def _count(
    analyses: Iterable[tuple[Iterable[Step], bool]],
) -> tuple[Counter[Category], Counter[Instance], Counter[Category]]:
    """The uses of each supertag, rule and root."""
    supertags, seen, roots = Counter[Category](), Counter[Instance](), Counter[Category]()
    leaf = Rule.LEAF
    for steps, is_complete in analyses:
        stack: list[Category] = []
        for category, rule in steps:
            if rule is leaf:
                supertags[category] += 1
            else:
                first = -1 if rule in UNARY_RULES else -2
                seen[rule, category, tuple(stack[first:])] += 1
                del stack[first:]
            stack.append(category)
        if is_complete:
            roots[stack[0]] += 1
    return supertags, seen, roots


def _spell(instance: Instance) -> str:
    return " ".join((*instance[:2], *instance[2]))


def _read(text: str) -> Instance:
    rule, result, *inputs = text.split()
    return Rule(rule), Category(result), tuple(map(Category, inputs))


def _unrestricted(categories: set[Category]) -> Iterator[Instance]:
    """Every use of the unrestricted rules on these categories and on what they go on to make."""
    known = set(categories)
    for category in categories:
        while isinstance(category, Functor):
            category = category.result
            known.add(category)
    marks = [category for category in known if category in PUNCTUATION]
    by_shape = defaultdict(list)
    for category in known:
        by_shape[category.shape].append(category)
    for category in known:
        partners = list(marks)
        if isinstance(category, Functor):
            partners += by_shape[category.argument.shape]
        elif isinstance(category, Conjunct):
            partners += by_shape[category.base.shape]
        for partner in partners:
            for pair in ((category, partner), (partner, category)):
                for rule, result in combine(*pair):
                    if rule in _UNRESTRICTED and result in known:
                        yield rule, result, pair
