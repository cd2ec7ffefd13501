"""A problem's texts in logic, with the knowledge that bears on them."""

from collections.abc import Iterable, Iterator, Sequence

from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.discourse import Discourse, PlacedDerivation
from spacy_ccg.semantics.drs import DRS
from spacy_ccg.semantics.formulas import INSIDE, Formula, atom, conjunction, exists
from spacy_ccg.semantics.knowledge import have_one_respect, spelling_axioms, wordnet_relations
from spacy_ccg.semantics.logic import Translation
from spacy_ccg.semantics.paraphrases import CLASS_NOUNS, paraphrases
from spacy_ccg.semantics.prover import Deadline
from spacy_ccg.semantics.situation import (
    derivation_axioms,
    identities,
    is_trusted,
    particle_relations,
    shared_standards,
)
from spacy_ccg.semantics.vocabulary import Relation, terms_of


class Theory:
    """The formulas of one problem. Its outermost referents are constants.

    Attributes:
        premises: A formula for each sentence.
        claim: The hypothesis, and `affirmed` the same with its own referents as constants.
        axioms: All that is known besides the premises.
        identities: Which of the hypothesis's referents are the premises', in one scene.
        gap: Why some text has no whole meaning, or None.
    """

    def __init__(
        self,
        premises: Iterable[PlacedDerivation],
        hypothesis: Iterable[PlacedDerivation],
        deadline: Deadline,
        same_situation: bool = False,
        facts: Sequence[PlacedDerivation] = (),
        stated: Sequence[Axiom] = (),
    ) -> None:
        discourse = Discourse(guesses=same_situation)
        known = [discourse.extend([sentence]) for sentence in deadline.each(facts)]
        given = [discourse.extend([sentence]) for sentence in deadline.each(premises)]
        claim = discourse.extend(deadline.each(hypothesis))
        boxes = [*known, *given, claim]
        self.gap = _gap(known, "axioms") or _gap(given, "premises") or _gap([claim], "hypothesis")
        self.is_empty = not claim.conditions
        blocking = [word for box in boxes for word in box.unanalysed]
        trusted = set(filter(is_trusted, blocking)) if same_situation else set()
        self.unanalysed = tuple({word.form: None for word in blocking if word not in trusted})

        translation = Translation(boxes, trusted)
        formulas = [translation.body(box) for box in deadline.each(boxes)]
        self.premises, self.affirmed = formulas[len(known) : -1], formulas[-1]
        self.constants = [name for box in boxes for name in translation.names(box)]
        self.claim = exists(translation.names(claim), self.affirmed)
        self._predicates = {found.operator for formula in formulas for found in formula.atoms()}

        self._boxes, self._same_situation = boxes, same_situation
        self.terms = terms_of(condition for box in boxes for condition in box.walk())
        relations = list(deadline.each(self._relations()))
        texts = (" ".join(derivation.words).removesuffix(" .") for derivation, _ in facts)
        self.axioms = [
            *map(Axiom, texts, formulas, strict=False),
            *map(self.generalised, self._lexical_axioms(relations, stated, formulas)),
            *translation.axioms(),
        ]
        self.identities = list(identities(given, claim, relations)) if same_situation else []

    def _relations(self) -> Iterator[Relation]:
        terms = self.terms
        if self._same_situation:
            yield from (particles := list(particle_relations(terms)))
            terms = list(dict.fromkeys([*terms, *(r.other for r in particles), *CLASS_NOUNS]))
        for relation in wordnet_relations(terms, self._same_situation):
            if not relation.is_opposite or self._may_oppose(relation):
                yield relation

    def _may_oppose(self, relation: Relation) -> bool:
        """What was open may be closed now, and a dog may be "black and white"."""
        pair = {relation.term, relation.other}
        if any(pair <= {*terms_of(box.walk())} for box in self._boxes):
            return False
        if self._same_situation:
            return True
        conditions = [condition for box in self._boxes for condition in box.walk()]
        is_one_time = self._predicates.isdisjoint(("past", "future"))
        return is_one_time and have_one_respect(pair, conditions)

    def _lexical_axioms(
        self, relations: list[Relation], stated: Sequence[Axiom], formulas: list[Formula]
    ) -> Iterator[Axiom]:
        yield from stated
        yield from (relation.axiom() for relation in relations)
        yield from spelling_axioms(condition for box in self._boxes for condition in box.walk())
        predicates = self._predicates | {relation.other.predicate for relation in relations}
        asserted = [found for formula in formulas for found in _conjuncts(formula)]
        yield from paraphrases(predicates, asserted, self._same_situation)
        if self._same_situation:
            yield from derivation_axioms(self.terms)
            yield from shared_standards(self._predicates)

    def generalised(self, axiom: Axiom) -> Axiom:
        """An axiom about words that also holds inside this problem's beliefs and possibilities."""
        formula = axiom.formula
        if not any(INSIDE + found.operator in self._predicates for found in formula.atoms()):
            return axiom
        everywhere = Formula("forall", (_inside(formula),), ["world"])
        return axiom._replace(formula=conjunction([formula, everywhere]))


def _inside(formula: Formula) -> Formula:
    if formula.parts or formula.operator in ("=", "and"):
        return formula._replace(parts=tuple(map(_inside, formula.parts)))
    return atom(INSIDE + formula.operator, "world", *formula.names)


def _conjuncts(formula: Formula) -> list[Formula]:
    if formula.operator != "and":
        return [formula]
    return [found for part in formula.parts for found in _conjuncts(part)]


def _gap(boxes: list[DRS], side: str) -> str | None:
    gaps = [
        gap._replace(sentence=gap.sentence + number)
        for number, box in enumerate(boxes)
        for gap in box.gaps
    ]
    return f"the meaning of the {side} is not whole ({DRS(gaps=gaps).reason})" if gaps else None
