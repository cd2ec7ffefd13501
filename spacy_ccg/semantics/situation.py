"""What may be assumed when two texts describe one scene, as two captions of a picture do."""

from collections.abc import Iterator
from itertools import product

from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.drs import DRS, ENTITY, PREDICATE, Referent
from spacy_ccg.semantics.formulas import equal
from spacy_ccg.semantics.paraphrases import WORDS
from spacy_ccg.semantics.vocabulary import Relation, Term


def identities(premises: list[DRS], hypothesis: DRS, relations: list[Relation]) -> Iterator[Axiom]:
    """The hypothesis's "a man" is the premises' man or person, if each side has only one."""
    given, claimed = _things(premises), _things([hypothesis])
    linked = {frozenset((term, other)) for term, other, is_opposite in relations if not is_opposite}
    for referent, noun in claimed.items():
        same = [other for other, own in given.items() if own == noun]
        found = same or [other for other, own in given.items() if {own, noun} in linked]
        if len(found) == 1 == list(claimed.values()).count(noun):
            text = f"both texts speak of the same {noun.lemma}"
            yield Axiom(text, equal(referent.name, found[0].name))


def _things(boxes: list[DRS]) -> dict[Referent, Term]:
    """The things that these boxes say there are, with their nouns."""
    return {
        referent: Term(condition.symbol, condition.detail)
        for box in boxes
        for condition in box.conditions
        if condition.kind == PREDICATE
        and (referent := condition.referents[0]).sort == ENTITY
        and referent in box.referents
    }


def particle_relations(terms: list[Term]) -> Iterator[Relation]:
    """To cut up is to cut, and to sit is to sit down."""
    for term in terms:
        verb, _, particle = term.lemma.partition("_")
        if term.part_of_speech == "v" and particle in WORDS["aspectual"]:
            yield Relation(term, Term(verb, "v"))
            yield Relation(Term(verb, "v"), term)


def derivation_axioms(terms: list[Term]) -> Iterator[Axiom]:
    """Who is seen to dance is a dancer, and who takes a walk walks."""
    words = [term for term in terms if term.modifier is None]
    nouns = {term.lemma: term for term in words if term.part_of_speech == "n"}
    verbs = [term for term in words if term.part_of_speech == "v"]
    light = [verb for verb in verbs if verb.lemma in WORDS["light"]]
    for verb in verbs:
        stem, acts = verb.lemma, f"{verb.predicate} e"
        for name in (f"{stem.removesuffix('e')}er", f"{stem}{stem[-1:]}er"):
            if doer := nouns.get(name):
                text = f"to {verb} is to be {doer}"
                yield rule(text, [acts, "rel_agent e x"], [f"{doer.predicate} x"])
        for other, act in product(light, [nouns[stem]] if stem in nouns else []):
            done = [f"{other.predicate} e", "rel_patient e x", f"{act.predicate} x"]
            yield rule(f"to {other} {act} is to {verb}", done, [acts])


def shared_standards(predicates: set[str]) -> Iterator[Axiom]:
    """A scene has one time, and one standard for words such as "small"."""
    tenses = predicates & {"past", "present", "future"}
    for name in sorted(predicates):
        if {name} == tenses:
            yield rule("the scene has one time", ["= x x"], [f"{name} x"])
        elif name.startswith("for_"):
            yield rule("both texts measure by one standard", ["= x x"], [f"{name} x"])
