"""Reads the texts of an inference problem as sentences, where they can be read so."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice

from spacy.language import Language

from spacy_ccg.decoding.constraints import Constraint
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Derivation
from spacy_ccg.pipeline.bundle import load
from spacy_ccg.pipeline.constraints import as_span
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.discourse import PlacedDerivation
from spacy_ccg.semantics.inference import Problem
from spacy_ccg.semantics.readings import Reading, Readings, shared_nodes, tagged_like
from spacy_ccg.semantics.vocabulary import stated_relation

# The roots that are whole sentences: statements, questions and commands.
_SENTENCES = frozenset({"S[dcl]", "S[q]", "S[wq]", "S[b]\\NP"})
# A statement's supertags must be within this factor of the best, since nearly any phrase is a
# statement under some supertags.
_BETA = 1e-3
_READINGS = 5
# The most words of a sentence, and sentences of a text, whose other readings are looked at.
_LONGEST, _MOST_SENTENCES = 60, 8
_SPANS = "shared"


def pose(
    premises: Iterable[PlacedDerivation],
    hypothesis: Iterable[PlacedDerivation],
    same_situation: bool,
    axioms: Iterable[str | Iterable[PlacedDerivation]],
) -> Problem:
    """The problem. An axiom is a relation between two words, a text, or a parsed text."""
    relations: list[Axiom] = []
    facts: list[PlacedDerivation] = []
    for axiom in axioms:
        if not isinstance(axiom, str):
            facts += _as_statements(axiom)
        elif relation := stated_relation(axiom):
            relations.append(relation)
        else:
            facts += _parsed_axiom(axiom)
    texts = _read_alike(_as_statements(premises), _as_statements(hypothesis), same_situation)
    return Problem(*texts, same_situation, facts, relations)


@cache
def _statement_parser() -> Language:
    settings = {"roots": ["S[dcl]"], "betas": [_BETA], "nbest": _READINGS, "constraints": _SPANS}
    return load(config={"components": {"ccg_parser": settings}})


@lru_cache(maxsize=1024)
def _parsed_axiom(text: str) -> list[PlacedDerivation]:
    sentences = list(DocCCG(_statement_parser()(text))._text())
    is_formula = "->" in text
    if is_formula or not sentences or any(derivation.reason for derivation, _ in sentences):
        raise CCGError(f"the axiom {text!r:.80} is not a sentence such as 'Every cat is a pet.'")
    return sentences


def _as_statements(sentences: Iterable[PlacedDerivation]) -> Iterator[PlacedDerivation]:
    return ((_as_statement(derivation), positions) for derivation, positions in sentences)


def _as_statement(derivation: Derivation) -> Derivation:
    """The statement "The old dog barks" in place of a noun phrase about barks."""
    is_sentence = str(derivation.root.category) in _SENTENCES
    found = [] if is_sentence or derivation.reason else _statements(derivation.words)
    return found[0] if found else derivation


def _statements(words: Sequence[str], constraints: Iterable[Constraint] = ()) -> list[Derivation]:
    """The best readings of the words as a statement, which may be none."""
    nlp = _statement_parser()
    doc = plain_doc(nlp.vocab, words)
    doc.spans[_SPANS] = [as_span(doc, constraint) for constraint in constraints]
    found = DocCCG(nlp(doc))[0]
    return [] if found.reason else [own.derivation for own in found.alternatives]


def _read_alike(
    premises: Iterator[PlacedDerivation], hypothesis: Iterator[PlacedDerivation], is_one_scene: bool
) -> tuple[Iterator[PlacedDerivation], Iterator[PlacedDerivation]]:
    """The hypothesis's last sentence, and the premise most like it, get parses that agree."""
    given, claimed = (list(islice(text, _MOST_SENTENCES + 1)) for text in (premises, hypothesis))
    if given and claimed and max(len(given), len(claimed)) <= _MOST_SENTENCES:
        other, other_places = claimed[-1]
        nearest = max(range(len(given)), key=lambda n: _likeness(given[n][0], other))
        one, places = given[nearest]
        if one.words != other.words and max(len(places), len(other_places)) <= _LONGEST:
            one, other = _agreeing(one, other, is_one_scene)
            given[nearest], claimed[-1] = (one, places), (other, other_places)
    return chain(given, premises), chain(claimed, hypothesis)


def _likeness(one: Derivation, other: Derivation) -> float:
    return len({*one.words} & {*other.words}) / (len({*one.words, *other.words}) or 1)


def _agreeing(
    premise: Derivation, hypothesis: Derivation, is_one_scene: bool
) -> tuple[Derivation, Derivation]:
    """A premise keeps its derivation, unless both describe one scene."""
    readings = Readings()
    if not (premise.reason or hypothesis.reason) and readings.disagree(premise, hypothesis):
        ones = _readings(premise, hypothesis) if is_one_scene else [Reading(premise)]
        premise, hypothesis = readings.closest(ones, _readings(hypothesis, premise), is_one_scene)
    hypothesis = tagged_like(premise, hypothesis)
    return tagged_like(hypothesis, premise), hypothesis


def _readings(given: Derivation, model: Derivation) -> list[Reading]:
    """The given parse, other likely ones, and the best that has the phrases of the model."""
    found = _statements(given.words)
    best = (found[0].score or 0) if found else 0
    constraints = [
        Constraint(start, start + node.end - node.start)
        if node.children
        else Constraint(start, start + 1, node.category, is_leaf=True)
        for node, start in shared_nodes(model, given)
    ]
    found += _statements(given.words, constraints)[:1] if found else ()
    return [Reading(given), *(Reading(own, best - (own.score or 0)) for own in found)]
