"""What adjectives of degree come to in logic: comparatives, equatives, measures and superlatives.

Each scale puts things in an order at each time, as in `more_tall_present(x, y)`.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from spacy_ccg.lang import en
from spacy_ccg.semantics import words
from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.drs import DRS, RELATION, Condition, Referent
from spacy_ccg.semantics.formulas import symbol
from spacy_ccg.semantics.numerals import value_of
from spacy_ccg.semantics.rewriting import Rewriting, claim, copy, denial, keyed, threshold_name
from spacy_ccg.semantics.standards import bare_subject, standard_of
from spacy_ccg.semantics.words import CLASSES, NO_WORD, SCALES, ranks

# For each word, the first words of its scales, and whether it is at the same end.
_POLES: dict[str, list[tuple[str, bool]]] = {}
for _row in en.table("scales.txt"):
    for _place, _word in enumerate(_row):
        _POLES.setdefault(_word, []).append((_row[0], _place < _row.index("|")))
_GENERAL = "for_general"


class _Positive(NamedTuple):
    """The use of a plain adjective: "tall", for a jockey, now."""

    word: str
    standard: str
    tense: str

    def of(self, x: str, s: str) -> list[str]:
        atoms = symbol("a", self.word), self.standard, self.tense
        return [*(f"{name} {s}" for name in atoms), f"rel_theme {s} {x}"]


def rewrite_degrees(text: Rewriting, tenses: dict[Referent, str]) -> None:
    """Rewrite each adjective and adverb that compares, measures or ranks."""
    _Degrees(text, tenses).rewrite()


class _Degrees:
    def __init__(self, text: Rewriting, tenses: dict[Referent, str]) -> None:
        self.text, self.tenses = text, tenses
        self.states = [c for c in text.predicates("a", "r") if c.referents[0] not in text.dropped]
        self.used = {state.symbol.rpartition("_")[2] for state in self.states}
        self.compared = {s.symbol.rpartition("_")[2] for s in self.states if "_" in s.symbol}
        complements = ((e.complement, e) for e in tenses if e.complement is not None)
        self.copulas = {y.resolve(): e for y, e in complements if y.is_predicate}
        # The orders that are used, and the scales of measures that belong to each.
        self.orders: dict[str, set[str]] = {}
        self.positives: set[_Positive] = set()

    def rewrite(self) -> None:
        for state in self.states:
            s, prefix = state.referents[0], state.symbol.partition("_")[0]
            theme = self.text.relation(s, "theme")
            if ranks(state.word):
                self._rank(state, theme)
            elif "_" in state.symbol and prefix in ("more", "less", "as"):
                self._compare(state, theme)
            elif theme is not None and (measure := self._measure_of(s)):
                self._measure(state, theme.referents[1], measure)
            elif theme is not None and state.detail == "a":
                self._positive(state, theme.referents[1])
        self.text.axioms += self._axioms()

    def _pole(self, word: str) -> tuple[str, bool]:
        """A word's scale, and whether it is at the top. "Short" is of height, or else of length."""
        poles = _POLES.get(word, [(word, True)])
        return next((pole for pole in poles if pole[0] in self.used), poles[0])

    def _order(self, word: str, tense: str, context: str = "") -> str:
        return symbol("more", "_".join(filter(None, (self._pole(word)[0], context, tense))))

    def _rank(self, state: Condition, theme: Condition | None) -> None:
        """Make a superlative relative to its whole phrase, as in "highest peak in Wales"."""
        text, s = self.text, state.referents[0]
        if theme is None:
            return
        x = theme.referents[1]
        box = text.description(x, without=[state])
        for host in filter(None, (s, self.copulas.get(x))):
            for limit in text.said[host]:
                if limit.kind == RELATION and limit.word.kind == words.PREPOSITION:
                    y = limit.referents[1]
                    box.conditions.append(claim(symbol("rel", limit.symbol), x, y))
                    if not y.is_presupposed:
                        described = text.description(y)
                        box.referents += [y, *described.referents]
                        box.conditions += described.conditions
        text.add(state, keyed(symbol("among", state.symbol), x, box))

    def _measure_of(self, s: Referent) -> Condition | None:
        """The relation to "6 feet" in "6 feet tall", which no preposition names."""
        found = self.text.relation(s, "with")
        return (
            found
            if found and found.word.lemma != "with" and found.referents[1].sort == "x"
            else None
        )

    def _on_scale(self, order: str, sign: str, x: Referent, amount: Referent) -> list[Condition]:
        """x has this amount on the scale, or is on one side of it. Empty if it is no number."""
        number, unit = self.text.number(amount), amount.word or NO_WORD
        digits = number.symbol if number else "1" * (unit.reading == words.ONE)
        value, bound = value_of(digits), number.detail if number else "="
        is_measure = number is None or number.word.reading != words.COUNT
        if value is None or bound == "≈" or not is_measure or (sign and bound not in "=≡"):
            return []
        name = "" if unit.kind == words.NUMBER else unit.lemma.replace("feet", "foot")
        scale = symbol(order.removeprefix("more_"), name)
        self.orders.setdefault(order, set()).add(scale)
        self.text.drop(amount)
        return self.text.bounded(scale, sign or bound, value, x)

    def _measure(self, state: Condition, x: Referent, measure: Condition) -> None:
        """Put x on a scale, in place of the adjective: who is four feet tall need not be tall."""
        text, s = self.text, state.referents[0]
        is_plain = sum(condition.kind == RELATION for condition in text.said[s]) == 2
        order = self._order(state.symbol, self.tenses[s])
        if is_plain and (found := self._on_scale(order, "", x, measure.referents[1])):
            text.drop(s)
            text.replace(state, *found)
        else:
            text.replace(state, claim(symbol("measured", state.symbol), s))

    def _compare(self, state: Condition, theme: Condition | None) -> None:
        text, s = self.text, state.referents[0]
        prefix, _, word = state.symbol.partition("_")
        manner = next((c for c in text.into[s] if c.symbol == "manner"), None)
        # The event of "runs faster", or the "be" of "is a better cook".
        is_attributive = theme is not None and state.word.category.is_modifier
        host = self.copulas.get(theme.referents[1]) if theme and is_attributive else None
        host = manner.referents[0] if manner else host
        holder = text.relation(host, "agent") if manner and host else theme
        if holder is None or (host is None and is_attributive):
            return
        x, heads = holder.referents[1], [s] if host is None else [s, holder.referents[1], host]
        than = standard_of(text, *heads)
        y = bare_subject(text, than) if than else None
        if than is None or y is None or text.home[than] is not text.home[state]:
            return
        said = (c for head in {s, host or s} for c in text.said[head] if c.kind == RELATION)
        extras = [c for c in said if c not in (than, holder, manner) and c.symbol != "theme"]
        measure = self._measure_of(s)
        if not all(
            c is measure or _lemma(c.referents[1]) in CLASSES["intensifier"] for c in extras
        ):
            return
        is_relative = manner or (host and word in CLASSES["skill"])
        context = _lemma(host if manner and host else x) if is_relative else ""
        order = self._order(word, self.tenses.get(host or s, ""), context)
        is_up = self._pole(word)[1] != (prefix == "less")
        sign = (">" if is_up else "<") if prefix != "as" else "≥" if is_up else "≤"
        found = [] if extras else self._on_scale(order, sign, x, y)
        if not found:
            self.orders.setdefault(order, set())
            upper, lower = (x, y) if is_up else (y, x)
            found = [
                denial(claim(order, lower, upper)) if prefix == "as" else claim(order, upper, lower)
            ]
            if manner and host:
                event = [c for c in text.said[host] if c.kind != RELATION or c is holder]
                found.append(copy(DRS([host], event), {x: y}))
        if extras:
            text.add(state, *found)
            return
        text.drop(s)
        text.replace(than)
        text.replace(state, *found)
        if than.referents[1].sort == "p":
            text.drop(than.referents[1])

    def _positive(self, state: Condition, x: Referent) -> None:
        """A plain adjective holds by the standard of its noun, or else by a general one."""
        text, s, word = self.text, state.referents[0], state.symbol
        scale = {word, *SCALES.get(word, ())}
        is_relative = word in CLASSES["relative"]
        is_needed = is_relative or scale & self.compared or len(scale & self.used) > 1
        # Who is good at chess may be bad at golf.
        relations = (c.symbol for c in text.said[s] if c.kind == RELATION)
        if not is_needed or not {*relations} <= {"theme", "manner"}:
            return
        noun = _lemma(x) if x.word and x.word.kind == words.NOUN and is_relative else ""
        own = symbol("for", noun) if noun and noun not in CLASSES["general_noun"] else _GENERAL
        standards = {own}
        if not state.word.category.is_modifier and own != _GENERAL:
            standards = {_GENERAL, own} if text.is_outermost(s) else {_GENERAL}
            meaning = f"what is said of a {noun} is said by the standard of one"
            text.axioms.append(rule(meaning, [f"{own} s"], [f"{_GENERAL} s"]))
        text.add(state, *(claim(standard, s) for standard in sorted(standards)))
        self.positives |= {_Positive(word, own, self.tenses[s]) for own in {own, *standards}}

    def _axioms(self) -> Iterator[Axiom]:
        for order, scales in self.orders.items():
            meaning, more = "a comparative puts things in order", f"{order} x y"
            yield rule(meaning, [more], [f"-{order} y x"])
            yield rule(meaning, [f"{order} x z", f"-{order} x y"], [f"{order} y z"])
            for scale in sorted(scales):
                meaning = "the larger of two things has the larger measure"
                for value in sorted({value for value, _ in self.text.thresholds[scale]}):
                    self.text.thresholds[scale] |= {(value, False), (value, True)}
                    least, above = (threshold_name(scale, (value, s)) for s in (False, True))
                    yield rule(meaning, [more, f"{least} y"], [f"{above} x"])
                    for name in (least, above):
                        yield rule(meaning, [f"{name} x", f"-{name} y"], [more])
        positives = sorted(self.positives)
        for one in positives:
            order, is_up = self._order(one.word, one.tense), self._pole(one.word)[1]
            if order in self.orders and one.standard == _GENERAL:
                meaning = f"what is at least as {one.word} as something {one.word} is {one.word}"
                less = f"-{order} y x" if is_up else f"-{order} x y"
                yield rule(meaning, [*one.of("y", "s1"), less], one.of("x", "s2"))
        for one, other in product(positives, positives):
            is_opposite = other.word in SCALES.get(one.word, ()) and self._pole(one.word)[1]
            if is_opposite and one[1:] == other[1:] and one.tense == "present":
                both, order = (
                    one.of("x", "s1") + other.of("y", "s2"),
                    self._order(one.word, one.tense),
                )
                meaning = f"nothing is both {one.word} and {other.word}"
                yield rule(meaning, both, [f"{order} x y" if order in self.orders else "-= x y"])


def _lemma(referent: Referent) -> str:
    return (referent.word or NO_WORD).lemma
