"""What may be assumed when two texts describe one scene, as two captions of a picture do."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.drs import DRS, ENTITY, NOT, PREDICATE, Condition, Referent
from spacy_ccg.semantics.formulas import equal
from spacy_ccg.semantics.items import flattened
from spacy_ccg.semantics.paraphrases import WORDS
from spacy_ccg.semantics.vocabulary import ContentWord, Relation
from spacy_ccg.semantics.words import ADJECTIVE, ADVERB, CLASSES, Word


def identities(premises: list[DRS], hypothesis: DRS, relations: list[Relation]) -> Iterator[Axiom]:
    """The hypothesis's "a man" is the premises' man or person, if only one fits.

    One description must include the other, so a black dog is not taken for a white one. What is
    denied of "a bearded man" is not denied of just any man.
    """
    given, claimed = _things(premises), _things([hypothesis])
    implied = {(term, other) for term, other, is_opposite in relations if not is_opposite}
    premise_denies, hypothesis_denies = (
        any(c.kind == NOT for box in boxes for c in box.conditions)
        for boxes in (premises, [hypothesis])
    )

    def includes(one: Referent, other: Referent) -> bool:
        said, wanted = _description(one), _description(other)
        return all(term in said or any((own, term) in implied for own in said) for term in wanted)

    def may_be_one(old: Referent, new: Referent) -> bool:
        if premise_denies != hypothesis_denies:
            return includes(new, old) if premise_denies else includes(old, new)
        return includes(old, new) or includes(new, old)

    partners = {}
    for new, noun in claimed.items():
        same = [old for old, own in given.items() if own == noun]
        others = ((old, own) for old, own in given.items() if own not in claimed.values())
        found = same or [old for old, own in others if {(own, noun), (noun, own)} & implied]
        found = [old for old in found if _description(old) == _description(new)] or found
        if len(found) == 1 and may_be_one(found[0], new):
            partners[new] = found[0]
    uses = Counter(partners.values())
    for new, old in partners.items():
        if uses[old] == 1:
            text = f"both texts speak of the same {claimed[new].lemma}"
            yield Axiom(text, equal(new.name, old.name))


def _description(x: Referent) -> set[ContentWord]:
    """The words of a referent's own phrase, and the kinds of its operators."""
    return {
        ContentWord(item.symbol, item.detail)
        if item.kind == PREDICATE
        else ContentWord(item.kind, "")
        for item in flattened(x.description)
        if type(item) is Condition and (item.kind == PREDICATE or item.boxes)
    }


def _things(boxes: list[DRS]) -> dict[Referent, ContentWord]:
    """The things that these boxes say there are, with their nouns."""
    return {
        referent: ContentWord(condition.symbol, condition.detail)
        for box in boxes
        for condition in box.conditions
        if condition.kind == PREDICATE
        and (referent := condition.referents[0]).sort == ENTITY
        and referent in box.referents
    }


def is_trusted(word: Word) -> bool:
    """Whether an unanalysed word may be taken to keep its clause true: an adverb of manner."""
    is_listed = any(word.lemma in CLASSES[name] for name in ("hedging", "true_hedge"))
    return word.kind in (ADVERB, ADJECTIVE) and word.form.endswith("ly") and not is_listed


def particle_relations(terms: list[ContentWord]) -> Iterator[Relation]:
    """Equate a verb with and without a particle of aspect: "cut up", "sit down"."""
    for term in terms:
        verb, _, particle = term.lemma.partition("_")
        if term.part_of_speech == "v" and particle in WORDS["aspectual"]:
            yield Relation(term, ContentWord(verb, "v"))
            yield Relation(ContentWord(verb, "v"), term)


def derivation_axioms(terms: list[ContentWord]) -> Iterator[Axiom]:
    """Tie a verb to the nouns made from it: "dancer", "dancing", "take a walk"."""
    words = [term for term in terms if term.modifier is None]
    nouns = {term.lemma: term for term in words if term.part_of_speech == "n"}
    verbs = [term for term in words if term.part_of_speech == "v"]
    light = [verb for verb in verbs if verb.lemma in WORDS["light"]]
    for verb in verbs:
        stem, acts = verb.lemma, f"{verb.predicate} e"
        for start in (stem.removesuffix("e"), stem + stem[-1:]):
            if doer := nouns.get(f"{start}er"):
                text = f"to {verb} is to be {doer}"
                yield rule(text, [acts, "rel_agent e x"], [f"{doer.predicate} x"])
            if doing := nouns.get(f"{start}ing"):
                text, named = f"to {verb} is {doing.lemma}", f"{doing.predicate} e"
                for role in ("rel_agent e x", "rel_patient e x"):
                    yield rule(text, [acts, role], [named, "rel_compound e x"])
        for other, act in product(light, [nouns[stem]] if stem in nouns else []):
            done = [f"{other.predicate} e", "rel_patient e x", f"{act.predicate} x"]
            yield rule(f"to {other} {act} is to {verb}", done, [acts])


def shared_standards(predicates: set[str]) -> Iterator[Axiom]:
    """A scene has one time, one standard for words such as "small", and only actual things."""
    tenses = predicates & {"past", "present", "future"}
    for name in sorted(predicates):
        if {name} == tenses:
            yield rule("the scene has one time", ["= x x"], [f"{name} x"])
        elif name.startswith("for_"):
            yield rule("both texts measure by one standard", ["= x x"], [f"{name} x"])
        elif name == "actual":
            yield rule("all that the scene shows is there", ["= x x"], ["actual x"])
