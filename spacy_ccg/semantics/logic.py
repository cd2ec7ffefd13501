"""Translates a DRS to first-order logic (Kamp and Reyle, 1993).

Inside a proposition or a modal box, each predicate takes that as a first argument.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from spacy_ccg.semantics import drs as kinds
from spacy_ccg.semantics.axioms import Axiom, axioms_for
from spacy_ccg.semantics.drs import DRS, Condition, Referent
from spacy_ccg.semantics.formulas import Formula, atom, conjunction, equal, exists, forall, symbol
from spacy_ccg.semantics.words import SCALES

INSIDE = "in_"

_PROPORTIONS = ("most", "many", "much")


def to_formula(drs: DRS) -> Formula:
    """The formula that is true where the DRS is."""
    return Translation([drs]).box(drs, None)


class Translation:
    """The formulas of the boxes of one problem, and the axioms that they need."""

    def __init__(self, boxes: Sequence[DRS], trusting: bool = False) -> None:
        self._worlds, self._made = 0, list[Formula]()
        drs = DRS([], [condition for box in boxes for condition in box.conditions])
        # A present "be" that nothing modifies adds no claim: "is a cat" is "cat".
        uses = Counter(referent for condition in drs.walk() for referent in condition.referents)
        self._idle = {
            referent
            for referent, count in uses.items()
            if referent.word and referent.word.lemma == "be" and referent.tense in ("", "present")
            if count == 2 + bool(referent.tense) and referent.sort == kinds.EVENT
        }

    def box(self, drs: DRS, world: str | None) -> Formula:
        return exists(self.names(drs), self._body(drs, world))

    def names(self, drs: DRS) -> list[str]:
        return [referent.name for referent in drs.referents if referent not in self._idle]

    def body(self, drs: DRS) -> Formula:
        """The formula of an outermost box's conditions, in which its referents are free."""
        self._made.append(self._body(drs, None))
        return self._made[-1]

    def axioms(self) -> list[Axiom]:
        """Those that bear on the formulas so far."""
        return list(axioms_for(conjunction(self._made)))

    def _body(self, drs: DRS, world: str | None) -> Formula:
        parts: list[Formula] = []
        for condition in drs.conditions:
            names = [referent.name for referent in condition.referents]
            if condition.boxes:
                parts += self._complex(condition, world)
            elif condition.kind == kinds.EQUALITY:
                parts.append(equal(*names))
            elif condition.referents[0] not in self._idle:
                parts += [_at(world, name, names) for name in _predicates(condition, drs)]
                if modified := _measured_against(condition):
                    parts.append(_at(world, symbol("for", modified), names[:1]))
        return conjunction(parts)

    def _complex(self, condition: Condition, world: str | None) -> Iterator[Formula]:
        kind, first, last = condition.kind, condition.boxes[0], condition.boxes[-1]
        if kind == kinds.NOT:
            yield Formula("not", (self.box(first, world),))
        elif kind == kinds.OR:
            yield Formula("or", (self.box(first, world), self.box(last, world)))
        elif kind == kinds.IMPLIES:
            yield forall(self.names(first), self._body(first, world), self.box(last, world))
        elif kind == kinds.PROPOSITION:
            yield self.box(first, condition.referents[0].name)
            if condition.detail and world is None:
                implied = self.box(first, world)
                yield implied if condition.detail == kinds.FACT else Formula("not", (implied,))
        else:
            self._worlds += 1
            other = f"w{self._worlds}"
            access, body = _at(world, "possible", [other]), self.box(first, other)
            is_possibility = kind == kinds.POSSIBLY
            yield (
                exists([other], conjunction([access, body]))
                if is_possibility
                else forall([other], access, body)
            )


def _at(world: str | None, name: str, arguments: list[str]) -> Formula:
    return atom(name, *arguments) if world is None else atom(INSIDE + name, world, *arguments)


def _predicates(condition: Condition, box: DRS) -> list[str]:
    kind, text, referent = condition.kind, condition.symbol, condition.referents[0]
    if kind == kinds.PREDICATE:
        return [symbol(condition.detail, text)]
    if kind == kinds.RELATION:
        return [symbol("rel", text)]
    if kind == kinds.NAME:
        return ["asked" if condition.detail == "wh" else symbol("named", text)]
    if kind == kinds.CARDINALITY:
        return _counts(condition, box)
    if condition.detail != kinds.TENSE:
        return [symbol(condition.detail, text)]
    # "The cat is black" and "the black cat" speak of the same state.
    return [] if text == "present" and referent.sort == kinds.STATE else [text]


def _counts(condition: Condition, box: DRS) -> list[str]:
    """A referent stands for a plurality. A count that is relative to something names that."""
    text, bound = condition.symbol, condition.detail
    if text in _PROPORTIONS:
        return ["at_least_2", symbol(f"{text}_of", _digest(condition.referents[0]))]
    if text == "several":
        return ["at_least_3"]
    if not (text.isascii() and text.isdigit()) or bound not in ("=", "≥", ">", "≡"):
        return [symbol("about" if bound == "≈" else "amount", text)]
    least = [f"at_least_{int(text) + (bound == '>')}"]
    if bound != "≡":
        return least
    said = sorted(other.symbol for other in box.walk() if other.word.tokens)
    return [*least, f"exactly_{text}_of_{crc32(ascii(said).encode()):x}"]


def _digest(referent: Referent) -> str:
    said = DRS([], [item for item in referent.description if type(item) is Condition])
    return "_".join(c.symbol or c.kind for c in said.walk() if c.kind != kinds.CARDINALITY)


def _measured_against(condition: Condition) -> str | None:
    """The noun after an adjective of degree."""
    word = condition.word
    if (condition.kind, condition.symbol, word.category) != (kinds.RELATION, "theme", "N/N"):
        return None
    is_relative = word.lemma in SCALES or word.lemma.startswith(("most_", "least_"))
    noun = condition.referents[1].word
    return noun.lemma if noun and is_relative else None
