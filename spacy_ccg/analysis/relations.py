"""Grammatical relations in Briscoe and Carroll's scheme.

Unlike theirs, a relation to a coordination holds for each conjunct, not for the conjunction.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from spacy_ccg.analysis.dependencies import Unification
from spacy_ccg.analysis.frames import class_of, frames_of
from spacy_ccg.grammar import Derivation, Node, Rule
from spacy_ccg.grammar.rules import PUNCTUATED_CHILD
from spacy_ccg.grammar.tables import read_table

_ROWS = read_table(__package__, "relations.txt")
_ADJUNCTS = {"VP": "xmod", "CLAUSE": "cmod"}
_CHANGES = frozenset({Rule.UNARY_CHANGE, Rule.BINARY_CHANGE})
_COORDINATION = Rule.COORDINATION


class Relation[Word](NamedTuple):
    """A relation such as `ncsubj`. Only `passive` has no dependent.

    Attributes:
        subtype: The word that introduces the dependent, such as "that"; or a label: "obj" on the
            subject of a passive, "poss", "prt", "num", "comma", "bracket" or "dash"; or None.
    """

    name: str
    head: Word
    dependent: Word | None
    subtype: Word | str | None = None


def relations(derivation: Derivation) -> list[Relation[int]]:
    """All the relations, long-range ones too, each once."""
    return list(dict.fromkeys(_Reader(derivation).read()))


@lru_cache(maxsize=1024)
def _template(*key: str) -> tuple[str, ...] | None:
    for row in _ROWS:
        if all(cell == "*" or own in cell.split("|") for own, cell in zip(key, row, strict=False)):
            return tuple(row[3:]) if row[3] != "-" else None
    return None


class _Reader:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation, self.unified = derivation, Unification(derivation)
        self.supertags = derivation.supertags
        self.frames = frames_of(derivation)
        self.fillers = self.unified.fillers()

    def read(self) -> Iterator[Relation[int]]:
        for word, filled in self.fillers.items():
            for slot, arguments in filled.items():
                for argument in arguments:
                    yield from self._of_slot(word, slot, argument)
        yield from (Relation("passive", w, None) for w, f in enumerate(self.frames) if f.is_passive)
        skeletons = dict(zip(map(id, self.derivation.nodes), self.unified.skeletons, strict=False))
        conjunctions: dict[int, int] = {}
        for node in self.derivation.nodes:
            if node.rule is _COORDINATION:
                sides = (
                    self._verbs(self.unified.heads(skeletons[id(c)][0])) for c in node.children
                )
                yield from self._of_coordination(node, *sides, conjunctions=conjunctions)
            elif node.rule in _CHANGES and node.category.is_modifier:
                own, result, _ = skeletons[id(node)]
                yield from self._of_adjunct(node, own, result[0])

    def _inner(self, word: int) -> list[tuple[int | None, int]]:
        """The main verbs that a word stands for, each with its marker; or else the word itself."""
        frame = self.frames[word]
        if not frame.inner:
            return [(None, word)]
        # The verb comes later. Without that test, odd supertags could make a cycle.
        below = [verb for verb in self.fillers[word].get(frame.inner, ()) if verb > word]
        mark = word if frame.kind == "marker" else None
        found = [(m if mark is None else mark, v) for b in below for m, v in self._inner(b)]
        return found or [(None, word)]

    def _verbs(self, words: tuple[int, ...]) -> list[int]:
        return [verb for word in words for _, verb in self._inner(word)]

    def _of_slot(self, word: int, slot: int, argument: int) -> list[Relation[int]]:
        frame, filler = self.frames[word], self.frames[argument].kind
        role, kind = frame.slots.get(slot, ("", ""))
        if role == "subject" and filler in ("verb", "copula", "auxiliary", "marker", "wh_adverb"):
            kind = class_of(self.supertags[argument])
        elif kind == "PP" and filler == "case" and frame.kind not in ("case", "preposition_of_pp"):
            kind = "PP_PP" if self.supertags[argument] == "PP/PP" else kind
        template = _template(frame.kind, role, kind)
        if template is None:
            return []
        name, subtype, head, dependent = template
        label = (
            "obj" if name == "ncsubj" and frame.is_passive else None if subtype == "_" else subtype
        )
        found = []
        for mark, inner in self._inner(argument):
            words = {"self": word, "arg": inner, "mark": mark}
            heads = [word if head == "self" else inner]
            if head == "host":
                host = next(n for n, (role, _) in frame.slots.items() if role == "host")
                heads = self._verbs(self.fillers[word].get(host, ()))
            own = inner if dependent == "arg" else word
            found += [Relation(name, h, own, words.get(subtype, label)) for h in heads if h != own]
        return found

    def _of_adjunct(self, node: Node, own: int, host: int) -> Iterator[Relation[int]]:
        """ "cats seen there": a change of type, not a word, makes the phrase a modifier."""
        source = node.children[-1].category
        name = _ADJUNCTS.get(class_of(source), "ncmod")
        is_aside = len(node.children) == 2 or source.shape == "S/S"
        for head in self._verbs(self.unified.heads(host)):
            for word in self.unified.heads(own):
                for mark, verb in self._inner(word):
                    yield (
                        Relation("ta", head, verb, "comma")
                        if is_aside
                        else Relation(name, head, verb, mark)
                    )

    def _of_coordination(
        self, node: Node, left: list[int], right: list[int], *, conjunctions: dict[int, int]
    ) -> Iterator[Relation[int]]:
        """A list's commas belong to the "and" after them. NPs with only a comma are appositive."""
        conjunct = _unwrapped(node.children[1])
        if len(conjunct.children) != 2:
            return
        link, rest = conjunct.children
        conjunction = (
            link.end - 1 if link.category == "conj" else conjunctions.get(id(_unwrapped(rest)))
        )
        if conjunction is None and node.category.shape == "NP":
            yield from (Relation("ta", one, other, "comma") for one in left for other in right)
            return
        conjunctions[id(node)] = conjunction = link.start if conjunction is None else conjunction
        yield from (Relation("conj", conjunction, word) for word in (*left, *right))


def _unwrapped(node: Node) -> Node:
    while node.rule in PUNCTUATED_CHILD:
        node = node.children[PUNCTUATED_CHILD[node.rule]]
    return node
