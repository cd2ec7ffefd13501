"""What any speaker of English knows about the predicates that the translation uses."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from spacy_ccg.lang import en
from spacy_ccg.semantics.agreement import is_person
from spacy_ccg.semantics.formulas import Formula, atom, conjunction, exists, forall, symbol
from spacy_ccg.semantics.words import CLASSES

_MODALS = en.table("modals.txt")
# The predicate of the worlds that each modal word speaks of.
WORLDS = {word: kind for kind, _, *own in _MODALS for word in own}
# Past this many names, saying that they all differ costs more than it is worth.
_MOST_NAMES = 40


class Axiom(NamedTuple):
    """A formula that a proof may use, and what it says in plain words."""

    text: str
    formula: Formula


def rule(text: str, conditions: Sequence[str], consequences: Sequence[str]) -> Axiom:
    """Whatever meets the conditions meets the consequences, whose other variables mean "some".

    Each is a predicate and its variables, such as "rel_agent e x", with "-" before it for "not".
    """
    given, found = (
        {name: None for a in side for name in a.split()[1:]} for side in (conditions, consequences)
    )
    body = exists([name for name in found if name not in given], _all(consequences))
    return Axiom(text, forall(list(given), _all(conditions), body) if given else body)


def _all(literals: Sequence[str]) -> Formula:
    atoms = ((text[0] == "-", atom(*text.lstrip("-").split())) for text in literals)
    return conjunction([Formula("not", (own,)) if is_denied else own for is_denied, own in atoms])


def axioms_for(formula: Formula) -> Iterator[Axiom]:
    """The axioms that bear on the formula and no others, which keeps the search small."""
    used = {found.operator: len(found.names) for found in formula.atoms()}
    if "rel_member" in used:
        yield rule("a thing is among itself", ["= x x"], ["rel_member x x"])
    if "n_thing" in used:
        yield rule("everything is a thing", ["= x x"], ["n_thing x"])
    for name in sorted(used):
        if name.startswith("generic_") and used[name] == 1:
            yield rule("a kind is one thing", [f"{name} x", f"{name} y"], ["= x y"])
    for rules in (_worlds, _people, _giving, _possession, _measuring):
        yield from rules(set(used))


def name_axioms(names: Sequence[str], are_distinct: bool) -> Iterator[Axiom]:
    """Each name has a bearer; and unless a problem says that two are one, each has its own."""
    predicates = [symbol("named", name) for name in names]
    for name, predicate in zip(names, predicates, strict=True):
        yield rule(f"{name.replace('~', ' ')!r} names something", [], [f"{predicate} x"])
    if are_distinct and len(names) <= _MOST_NAMES:
        for one, other in combinations(names, 2):
            if {*one.split("~")}.isdisjoint(other.split("~")):
                given, denied = f"{symbol('named', one)} x", f"-{symbol('named', other)} x"
                yield rule("different names have different bearers", [given], [denied])


def _worlds(used: set[str]) -> Iterator[Axiom]:
    for name in sorted(used):
        if name in WORLDS.values() or name.startswith("world_"):
            yield rule("what is necessary is possible", [], [f"{name} w"])
    for kind, wider, *_ in _MODALS:
        for other in wider.split(","):
            if {kind, other} <= used:
                yield rule(f"what is {kind} is {other}", [f"{kind} w"], [f"{other} w"])


def _people(used: set[str]) -> Iterator[Axiom]:
    """Say which nouns and names are people's, so that "everybody" covers Kim."""
    for name in sorted(used - {"n_person"}) if "n_person" in used else ():
        prefix, _, word = name.partition("_")
        if prefix in ("n", "named") and is_person(word, is_name=prefix == "named"):
            yield rule("some nouns and names are those of people", [f"{name} x"], ["n_person x"])


def _giving(used: set[str]) -> Iterator[Axiom]:
    verbs = used & {symbol("v", verb) for verb in CLASSES["transfer"]}
    for verb in sorted(verbs) if {"rel_recipient", "rel_patient"} <= used else ():
        forms = ("rel_recipient e x", "rel_theme e y"), ("rel_to e x", "rel_patient e y")
        for one, other in permutations(forms):
            yield rule("to give someone a thing is to give it to them", [f"{verb} e", *one], other)


def _possession(used: set[str]) -> Iterator[Axiom]:
    """Tie a possessive to "have" and "own": Kim's dog is a dog that Kim has."""
    text, having = "to own a thing is to have it", ("rel_agent e y", "rel_patient e x", "present e")
    if "v_have" in used and "rel_owner" in used:
        yield rule(text, ["rel_owner x y"], ["v_have e", *having])
    for verb in sorted(used & {"v_have", "v_own", "v_possess"}):
        if "rel_owner" in used:
            yield rule(text, [f"{verb} e", *having], ["rel_owner x y"])
        if verb != "v_have" and "v_have" in used:
            yield rule(text, [f"{verb} e"], ["v_have e"])


def _measuring(used: set[str]) -> Iterator[Axiom]:
    """Give a thing one measure in each unit: what costs 50 dollars does not cost 10."""
    verbs = sorted(used & {symbol("v", verb) for verb in CLASSES["measuring"]})
    for unit in sorted(used & {symbol("n", unit) for unit in CLASSES["unit"]}) if verbs else ():
        for verb in verbs:
            roles = "present e{0}", "rel_agent e{0} x", "rel_patient e{0} y{0}"
            both = [a.format(n) for n in (1, 2) for a in (verb + " e{0}", unit + " y{0}", *roles)]
            yield rule("a thing has one measure in each unit", both, ["= y1 y2"])
