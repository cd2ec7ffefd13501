"""Reads the texts of an inference problem as sentences, where they can be read so."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice

from spacy.language import Language

from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Derivation
from spacy_ccg.pipeline.bundle import load
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.discourse import Sentence
from spacy_ccg.semantics.inference import Problem
from spacy_ccg.semantics.readings import Readings
from spacy_ccg.semantics.vocabulary import stated_relation

# The roots that are whole sentences: statements, questions and commands.
_SENTENCES = frozenset({"S[dcl]", "S[q]", "S[wq]", "S[b]\\NP"})
# A statement's supertags must be within this factor of the best, since nearly any phrase is a
# statement under some supertags.
_BETA = 1e-3
_READINGS = 5
# The most words of a sentence whose other readings are looked at.
_LONGEST = 40


def pose(
    premises: Iterable[Sentence],
    hypothesis: Iterable[Sentence],
    same_situation: bool,
    axioms: Iterable[str | Iterable[Sentence]],
) -> Problem:
    """The problem. An axiom is a relation between two words, a text, or a parsed text."""
    relations: list[Axiom] = []
    facts: list[Sentence] = []
    for axiom in axioms:
        if not isinstance(axiom, str):
            facts += _as_statements(axiom)
        elif relation := stated_relation(axiom):
            relations.append(relation)
        else:
            facts += _parsed_axiom(axiom)
    texts = _as_statements(premises), _as_statements(hypothesis)
    if same_situation:
        texts = _read_alike(*texts)
    return Problem(*texts, same_situation, facts, relations)


@cache
def _statement_parser() -> Language:
    settings = {"roots": ["S[dcl]"], "betas": [_BETA], "nbest": _READINGS}
    return load(config={"components": {"ccg_parser": settings}})


@lru_cache(maxsize=1024)
def _parsed_axiom(text: str) -> list[Sentence]:
    sentences = list(DocCCG(_statement_parser()(text))._text())
    is_formula = "->" in text
    if is_formula or not sentences or any(derivation.reason for derivation, _ in sentences):
        raise CCGError(f"the axiom {text!r:.80} is not a sentence such as 'Every cat is a pet.'")
    return sentences


def _as_statements(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    return ((_as_statement(derivation), positions) for derivation, positions in sentences)


def _as_statement(derivation: Derivation) -> Derivation:
    """The statement "The old dog barks" in place of a noun phrase about barks."""
    is_sentence = str(derivation.root.category) in _SENTENCES
    return derivation if is_sentence else _statements(derivation)[0]


def _statements(derivation: Derivation) -> list[Derivation]:
    """The best readings of the words as a statement; or, if there is none, the given one."""
    if derivation.reason:
        return [derivation]
    nlp = _statement_parser()
    found = DocCCG(nlp(plain_doc(nlp.vocab, derivation.words)))[0]
    return [derivation] if found.reason else [own.derivation for own in found.alternatives]


def _read_alike(
    premises: Iterator[Sentence], hypothesis: Iterator[Sentence]
) -> tuple[Iterator[Sentence], Iterator[Sentence]]:
    """Two sentences about one scene get parses that agree, if the parser finds such likely."""
    given, claimed = list(islice(premises, 2)), list(islice(hypothesis, 2))
    if len(given) == len(claimed) == 1:
        (one, places), (other, other_places) = *given, *claimed
        readings = Readings()
        if max(len(places), len(other_places)) <= _LONGEST and readings.disagree(one, other):
            one, other = readings.closest(_statements(one), _statements(other))
            given, claimed = [(one, places)], [(other, other_places)]
    return chain(given, premises), chain(claimed, hypothesis)
