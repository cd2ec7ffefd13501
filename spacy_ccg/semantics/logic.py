"""Translates a DRS to first-order logic (Kamp and Reyle, 1993).

Inside a proposition or a modal box, each predicate takes that as a first argument.
"""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from spacy_ccg.semantics import drs as kinds
from spacy_ccg.semantics.axioms import WORLDS, Axiom, axioms_for, name_axioms
from spacy_ccg.semantics.degrees import rewrite_degrees
from spacy_ccg.semantics.drs import DRS, FACT, FALSEHOOD, Condition, Referent
from spacy_ccg.semantics.existence import rewrite_existence
from spacy_ccg.semantics.fingerprints import fingerprint
from spacy_ccg.semantics.formulas import (
    INSIDE,
    Formula,
    atom,
    conjunction,
    equal,
    exists,
    forall,
    symbol,
)
from spacy_ccg.semantics.plurals import rewrite_plurals
from spacy_ccg.semantics.rewriting import ABSOLUTE, ATOM, COPY, KEYED, UPWARD, Rewriting
from spacy_ccg.semantics.times import rewrite_times, tenses_of
from spacy_ccg.semantics.verb_senses import rewrite_verbs
from spacy_ccg.semantics.words import CLASSES, NAME, ROOT, TITLE, VERB, Word

_UNITS = {"$": "dollar", "%": "percent", "£": "pound", "€": "euro"}
_FINITE_CLAUSE = re.compile(r"/S\[(dcl|em)\]")
# The world of a box that only its fingerprint is taken of.
_SEALED = "sealed"


class _Place(NamedTuple):
    """Where a box stands.

    Attributes:
        sign: 1 where a plural means several, -1 under a negation, and 0 where it never does.
        names: The referents that stand in for others, in a copy.
        copying: The copies that this is part of, which must not contain themselves.
    """

    world: str | None = None
    sign: int = 1
    names: dict[Referent, Referent] | None = None
    copying: tuple[Condition, ...] = ()

    def flipped(self) -> _Place:
        return self._replace(sign=-self.sign)

    def atom(self, name: str, *arguments: str) -> Formula:
        if self.world is None:
            return atom(name, *arguments)
        return atom(INSIDE + name, self.world, *arguments)


def to_formula(drs: DRS) -> Formula:
    """The formula that is true where the DRS is."""
    translation = Translation([drs])
    return exists(translation.names(drs), translation.body(drs))


class Translation:
    """The formulas of the boxes of one problem, and the axioms that they need.

    Args:
        boxes: The premises, and then any hypothesis.
        trusted: Unanalysed words that are to be read as if they kept their clauses true.
    """

    def __init__(self, boxes: Sequence[DRS], trusted: Container[Word] = ()) -> None:
        self._text = text = Rewriting(boxes, trusted)
        self._trusted = trusted
        self._worlds, self._made = 0, list[Formula]()
        tenses = tenses_of(text)
        rewrite_verbs(text)
        rewrite_degrees(text, tenses)
        rewrite_plurals(text)
        rewrite_times(text, tenses)
        rewrite_existence(text)

    def names(self, drs: DRS) -> list[str]:
        """The variables that a box declares."""
        return [referent.name for referent in drs.referents if referent not in self._text.dropped]

    def body(self, drs: DRS) -> Formula:
        """The formula of an outermost box's conditions, in which its referents are free."""
        projected = [found for condition in drs.conditions for found in self._projected(condition)]
        self._made.append(conjunction([*self._parts(drs, _Place()), *projected]))
        return self._made[-1]

    def axioms(self) -> list[Axiom]:
        """The axioms that bear on the formulas made so far."""
        text = self._text
        named = [c for c in text.conditions if c.kind == kinds.NAME and c.word.kind == NAME]
        names = list({c.symbol: None for c in named if c.referents[0].is_presupposed})
        return [
            *axioms_for(conjunction(self._made)),
            *name_axioms(names, are_distinct=self._needs_distinct_names()),
            *{repr(axiom): axiom for axiom in text.axioms}.values(),
            *text.threshold_axioms(),
        ]

    def _needs_distinct_names(self) -> bool:
        """Whether it matters who is who, as with "only Kim", and no text says that Kim is Lee."""
        equalities = [c for c in self._text.conditions if c.kind == kinds.EQUALITY]
        equated: dict[tuple[int, Referent], set[Referent]] = {}
        for equality in equalities:
            if equality.word.lemma in ("be", ",", ""):
                keys = [(id(self._text.home[equality]), x) for x in equality.referents]
                same = {x for key in keys for x in equated.get(key, {key[1]})}
                equated.update(((keys[0][0], x), same) for x in same)
                if sum(x.word is not None and x.word.kind == NAME for x in same) > 1:
                    return False
        return any(c.word.lemma != "be" or c.referents[1].is_presupposed for c in equalities)

    def _box(self, drs: DRS, place: _Place) -> Formula:
        return exists(self.names(drs), conjunction(self._parts(drs, place)))

    def _parts(self, drs: DRS, place: _Place) -> list[Formula]:
        parts: list[Formula] = []
        for original in drs.conditions:
            if place.names is None and original in self._text.omitted:
                continue
            for condition in self._text.instead.get(original, (original,)):
                referents = condition.referents
                if place.names:
                    referents = tuple(place.names.get(referent, referent) for referent in referents)
                if condition.boxes:
                    parts += self._complex(condition, referents, place)
                    continue
                names = [referent.name for referent in referents]
                if condition.kind == kinds.EQUALITY:
                    parts.append(equal(*names))
                elif condition.kind == ATOM and condition.detail == ABSOLUTE:
                    parts.append(atom(condition.symbol, *names))
                elif condition.detail != UPWARD or place.sign > 0:
                    parts.append(place.atom(_predicate(condition), *names))
        return parts

    def _complex(
        self, condition: Condition, referents: tuple[Referent, ...], place: _Place
    ) -> Iterator[Formula]:
        kind, first, last = condition.kind, condition.boxes[0], condition.boxes[-1]
        if kind == kinds.NOT:
            yield _not(self._box(first, place.flipped()))
            yield from self._denied(first, place)
        elif kind == kinds.OR:
            yield Formula("or", (self._box(first, place), self._box(last, place)))
        elif kind == kinds.IMPLIES:
            yield self._implication(condition, place)
        elif kind == kinds.PROPOSITION:
            yield from self._proposition(condition, referents[0].name, place)
        elif kind in (COPY, KEYED):
            is_kind = condition.symbol == "generic"
            if condition not in place.copying and not (is_kind and place.names):
                yield self._copied(condition, referents, place)
        else:
            self._worlds += 1
            other = f"w{self._worlds}"
            access = place.atom(_worlds_of(condition), other)
            body = self._box(first, place._replace(world=other))
            is_possibility = kind == kinds.POSSIBLY
            yield (
                exists([other], conjunction([access, body]))
                if is_possibility
                else forall([other], access, body)
            )

    def _copied(
        self, condition: Condition, referents: tuple[Referent, ...], place: _Place
    ) -> Formula:
        inside = _Place(place.world, 0, place.names or {}, (*place.copying, condition))
        box, half = condition.boxes[0], len(referents) // 2
        if condition.kind == KEYED:
            return self._sealed(condition.symbol, referents[0].name, box, inside, place)
        names = dict(zip(condition.referents[:half], referents[half:], strict=True))
        return self._box(box, inside._replace(names=(place.names or {}) | names))

    def _implication(self, condition: Condition, place: _Place) -> Formula:
        first, last = condition.boxes
        # In "can read any book", the books are those that there really are.
        is_free = condition.word.lemma in CLASSES["free_choice"]
        given = place.flipped()._replace(world=None) if is_free else place.flipped()
        # In "all managers have cars", each may have one.
        is_plural = any(c.word.is_plural or c.symbol == "member" for c in first.conditions)
        consequence = self._box(last, place._replace(sign=0) if is_plural else place)
        return forall(self.names(first), conjunction(self._parts(first, given)), consequence)

    def _sealed(self, name: str, x: str, box: DRS, inside: _Place, place: _Place) -> Formula:
        """A predicate that only a box which says the very same has too."""
        digest, free = fingerprint(self._box(box, inside._replace(world=_SEALED)), (_SEALED, x))
        return place.atom(f"{name}_{digest}", x, *free)

    def _proposition(self, condition: Condition, p: str, place: _Place) -> Iterator[Formula]:
        box, direction, truth = condition.boxes[0], condition.direction, condition.detail
        if condition.word in self._trusted:
            yield self._box(box, place)
            return
        if condition.is_hedge:
            yield place.atom(symbol("hedge", condition.symbol), p)
        if direction > 0:
            yield self._box(box, place._replace(world=p))
        elif direction < 0:
            yield _not(self._box(box, place.flipped()._replace(world=p)))
        else:
            yield self._sealed("that", p, box, place._replace(sign=1), place)
        if truth == FACT and place.world is None:
            yield self._box(box, place)
        elif truth == FALSEHOOD and place.world is None and self._is_unqualified(condition):
            yield _not(self._box(box, place.flipped()))

    def _is_unqualified(self, clause: Condition) -> bool:
        """Whether a clause's verb has no adjunct. Who failed on Monday may have won on Friday."""
        text = self._text
        hosts = (theme.referents[0] for theme in text.into[clause.referents[0]])
        relations = (c for host in hosts for c in text.said[host] if c.kind == kinds.RELATION)
        return all(relation.symbol in ("agent", "theme") for relation in relations)

    def _denied(self, box: DRS, place: _Place) -> Iterator[Formula]:
        """The clauses that a negated "manage" or "fail" implies to be false or true."""
        for clause in box.conditions if place.world is None else ():
            if clause.kind == kinds.PROPOSITION and clause.word.lemma in CLASSES["two_way"]:
                content = clause.boxes[0]
                is_apart = content.free_referents().isdisjoint(box.referents)
                is_alone = len(box.referents) <= 2 and self._is_unqualified(clause)
                if clause.detail and is_apart and is_alone and not _presupposes(clause):
                    yield (
                        _not(self._box(content, place.flipped()))
                        if clause.detail == FACT
                        else self._box(content, place)
                    )

    def _projected(self, outer: Condition) -> Iterator[Formula]:
        """The clauses of factive verbs, which hold under "not", "if", "might" and a question."""
        is_question = outer.word.kind == ROOT and not outer.is_hedge
        if not (outer.boxes and (is_question or outer.kind not in (kinds.OR, kinds.PROPOSITION))):
            return
        text = self._text
        for inner in outer.boxes[0].conditions:
            if inner.kind == kinds.PROPOSITION and _presupposes(inner):
                # "If Kim finds out that it fell" leaves open whether it did.
                is_open = outer.kind != kinds.NOT and inner.word.lemma in CLASSES["discovering"]
                free = inner.boxes[0].free_referents()
                if not is_open and all(map(text.is_outermost, free)):
                    yield self._box(inner.boxes[0], _Place())
            else:
                yield from self._projected(inner)


def _presupposes(clause: Condition) -> bool:
    word = clause.word
    is_finite = word.kind != VERB or bool(_FINITE_CLAUSE.search(word.category))
    return clause.detail == FACT and word.lemma in CLASSES["factive"] and is_finite


def _not(formula: Formula) -> Formula:
    return Formula("not", (formula,))


def _worlds_of(modal: Condition) -> str:
    word = modal.word
    if word.lemma in WORLDS and not (word.detail == "past" and word.lemma in ("have", "need")):
        return WORLDS[word.lemma]
    return symbol("world", word.form if word.lemma in WORLDS else word.lemma)


def _predicate(condition: Condition) -> str:
    kind, text, detail = condition.kind, condition.symbol, condition.detail
    if kind == kinds.PREDICATE:
        return symbol(detail, _UNITS.get(text, text))
    if kind == kinds.RELATION:
        return symbol("rel", text)
    if kind == kinds.NAME:
        return "asked" if detail == "wh" else symbol(TITLE if detail == TITLE else "named", text)
    if kind == kinds.TIME and detail != kinds.TENSE:
        return symbol(detail, text)
    return text
