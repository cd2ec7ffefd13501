"""What any speaker of English knows about the predicates that the translation uses."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from spacy_ccg.semantics.agreement import is_person
from spacy_ccg.semantics.formulas import Formula, atom, conjunction, exists, forall, symbol
from spacy_ccg.semantics.words import CLASSES, SCALES

_TRUE = conjunction([])


class Axiom(NamedTuple):
    """A formula that a proof may use, and what it says in plain words."""

    text: str
    formula: Formula


def axioms_for(formula: Formula) -> Iterator[Axiom]:
    """Only those that bear on the formula, which keeps the search small."""
    used = {found.operator for found in formula.atoms()}
    if "possible" in used:
        yield Axiom("what is necessary is possible", exists(["w"], atom("possible", "w")))
    if "rel_member" in used:
        yield Axiom("a thing is among itself", forall(["x"], _TRUE, atom("rel_member", "x", "x")))
    if "n_thing" in used:
        yield Axiom("everything is a thing", forall(["x"], _TRUE, atom("n_thing", "x")))
    for text, rules in (
        ("a larger number includes a smaller one", _counts),
        ("some nouns and names are those of people", _people),
        ("to give someone a thing is to give it to them", _giving),
        ("to own a thing is to have it", _possession),
        ("a comparative puts things in order", _comparatives),
        ("nothing is both of two opposites", _opposites),
    ):
        yield from (Axiom(text, found) for found in rules(used))


def _all(*atoms: str) -> Formula:
    return conjunction([atom(*text.split()) for text in atoms])


def _counts(used: set[str]) -> Iterator[Formula]:
    counts = sorted(int(name[9:]) for name in used if name.startswith("at_least_"))
    if 1 in counts:
        yield forall(["x"], _TRUE, atom("at_least_1", "x"))
    for low, high in pairwise(counts):
        yield forall(["x"], atom(f"at_least_{high}", "x"), atom(f"at_least_{low}", "x"))


def _people(used: set[str]) -> Iterator[Formula]:
    """What holds of everybody holds of Kim and of a farmer."""
    for name in sorted(used - {"n_person"}) if "n_person" in used else ():
        prefix, _, word = name.partition("_")
        if prefix in ("n", "named") and is_person(word, is_name=prefix == "named"):
            yield forall(["x"], atom(name, "x"), atom("n_person", "x"))


def _giving(used: set[str]) -> Iterator[Formula]:
    """To give Kim a book is to give a book to Kim."""
    verbs = used & {symbol("v", verb) for verb in CLASSES["transfer"]}
    for verb in sorted(verbs) if {"rel_recipient", "rel_patient"} <= used else ():
        forms = ("rel_recipient e x", "rel_theme e y"), ("rel_to e x", "rel_patient e y")
        for one, other in permutations(forms):
            yield forall(["e", "x", "y"], _all(f"{verb} e", *one), _all(*other))


def _possession(used: set[str]) -> Iterator[Formula]:
    """Kim's dog is a dog that Kim has, and so is one that Kim owns."""
    having = "rel_agent e y", "rel_patient e x", "present e"
    if "v_have" in used and "rel_owner" in used:
        yield forall(["x", "y"], _all("rel_owner x y"), exists(["e"], _all("v_have e", *having)))
    for verb in sorted(used & {"v_have", "v_own", "v_possess"}):
        if "rel_owner" in used:
            yield forall(["e", "x", "y"], _all(f"{verb} e", *having), _all("rel_owner x y"))
        if verb != "v_have" and "v_have" in used:
            yield forall(["e"], _all(f"{verb} e"), _all("v_have e"))


def _comparatives(used: set[str]) -> Iterator[Formula]:
    """To be taller is transitive and asymmetric."""
    for name in sorted(name for name in used if name.startswith("a_more_") and "rel_than" in used):

        def exceeds(state: str, one: str, other: str, name: str = name) -> Formula:
            return _all(f"{name} {state}", f"rel_theme {state} {one}", f"rel_than {state} {other}")

        chain = conjunction([exceeds("s1", "x", "y"), exceeds("s2", "y", "z")])
        yield forall(["s1", "s2", "x", "y", "z"], chain, exists(["s"], exceeds("s", "x", "z")))
        yield Formula("not", (exists(["s", "x"], exceeds("s", "x", "x")),))


def _opposites(used: set[str]) -> Iterator[Formula]:
    """No small animal is a large animal."""
    pairs = [
        (symbol("a", word), symbol("a", opposite))
        for word, opposites in SCALES.items()
        for opposite in opposites
        if word < opposite and {symbol("a", word), symbol("a", opposite)} <= used
    ]
    for kind in sorted(name for name in used if name.startswith("for_")):
        for pair in pairs:
            states = zip(pair, ("s1", "s2"), strict=True)
            both = [_all(f"{name} {s}", f"{kind} {s}", f"rel_theme {s} x") for name, s in states]
            yield Formula("not", (exists(["s1", "s2", "x"], conjunction(both)),))
