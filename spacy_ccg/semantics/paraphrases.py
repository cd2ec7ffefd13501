"""The axioms of lang/en/paraphrases.txt that bear on a problem."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spacy_ccg.grammar.tables import read_classes
from spacy_ccg.lang import en
from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.formulas import Formula, atom, conjunction, exists, forall
from spacy_ccg.semantics.vocabulary import Term

WORDS = read_classes(en.__name__, "paraphrase_words.txt")
# The nouns in the rules' conditions whose more specific words WordNet should supply.
CLASS_NOUNS = [Term("clothing", "n")]


class _Rule(NamedTuple):
    needs_scene: bool
    text: str
    conditions: list[Formula]
    consequences: list[Formula]
    predicates: frozenset[str]

    def axioms(self, stated: list[Formula]) -> Iterator[Axiom]:
        """A rule that brings in a new thing applies only to what is stated, or it might not end."""
        given = _variables(self.conditions or self.consequences)
        new = [name for name in _variables(self.consequences) if name not in given]
        if not new:
            sides = conjunction(self.conditions), conjunction(self.consequences)
            yield Axiom(self.text, forall(given, *sides))
            return
        first = self.conditions[0]
        for found in (found for found in stated if found.operator == first.operator):
            names = dict(zip(first.names, found.names, strict=True))
            condition, consequence = (
                conjunction([atom(a.operator, *(names.get(n, n) for n in a.names)) for a in side])
                for side in (self.conditions, self.consequences)
            )
            yield Axiom(self.text, forall([], condition, exists(new, consequence)))


def paraphrases(predicates: set[str], stated: list[Formula], is_one_scene: bool) -> list[Axiom]:
    """Those that use only these predicates. `stated` is the atoms that the texts assert."""
    rules = (rule for rule in _rules() if is_one_scene or not rule.needs_scene)
    return [
        axiom for rule in rules if rule.predicates <= predicates for axiom in rule.axioms(stated)
    ]


@cache
def _rules() -> list[_Rule]:
    return [rule for row in en.table("paraphrases.txt") for rule in _instances(*row)]


def _instances(when: str, word_class: str, *fields: str) -> Iterator[_Rule]:
    _, text, *sides = " ".join(fields).split("|")
    for word in sorted(WORDS[word_class]) if word_class != "-" else [""]:
        conditions, consequences = (_atoms(side.replace("$", word)) for side in sides)
        predicates = frozenset(a.operator for a in conjunction(conditions + consequences).atoms())
        wording = text.strip().replace("$", word.replace("_", " "))
        yield _Rule(when == "scene", wording, conditions, consequences, predicates)


def _atoms(text: str) -> list[Formula]:
    return [atom(*part.split()) for part in text.split(",") if part.strip()]


def _variables(atoms: list[Formula]) -> list[str]:
    return sorted({name for found in atoms for name in found.names})
