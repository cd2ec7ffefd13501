"""The axioms of lang/en/paraphrases.txt that bear on a problem."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from spacy_ccg.grammar.tables import read_classes
from spacy_ccg.lang import en
from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.formulas import Formula
from spacy_ccg.semantics.vocabulary import ContentWord

WORDS = read_classes(en.__name__, "paraphrase_words.txt")
# The nouns in the rows' conditions whose more specific words WordNet should supply.
CLASS_NOUNS = [ContentWord("clothing", "n"), ContentWord("person", "n")]


class _Row(NamedTuple):
    needs_scene: bool
    predicates: frozenset[str]
    axiom: Axiom


def paraphrases(predicates: set[str], stated: list[Formula], is_one_scene: bool) -> Iterator[Axiom]:
    """The paraphrases that use only these predicates. `stated` is what the texts assert."""
    for row in _rows():
        if (is_one_scene or not row.needs_scene) and row.predicates <= predicates:
            yield from bounded(row.axiom, stated)


def bounded(axiom: Axiom, stated: list[Formula]) -> Iterator[Axiom]:
    """A rule that brings in a new thing applies only to what is stated, or it might never end.

    The first condition of such a rule has all the variables of its conditions.
    """
    [implication] = axiom.formula.parts
    if implication.parts[1].operator != "exists":
        yield axiom
        return
    first = next(implication.atoms())
    for found in stated:
        if found.operator == first.operator:
            names = dict(zip(first.names, found.names, strict=True))
            yield axiom._replace(formula=_renamed(implication, names))


def _renamed(formula: Formula, names: dict[str, str]) -> Formula:
    parts = tuple(_renamed(part, names) for part in formula.parts)
    return Formula(formula.operator, parts, [names.get(name, name) for name in formula.names])


@cache
def _rows() -> list[_Row]:
    rows = []
    for when, word_class, *fields in en.table("paraphrases.txt"):
        for word in sorted(WORDS[word_class]) if word_class != "-" else [""]:
            _, text, *sides = " ".join(fields).replace("$", word).split("|")
            axiom = rule(text.strip().replace("_", " "), *(side.split(",") for side in sides))
            predicates = frozenset(found.operator for found in axiom.formula.atoms())
            rows.append(_Row(when == "scene", predicates, axiom))
    return rows
