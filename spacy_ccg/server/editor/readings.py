"""One sentence parsed again: its readings, its words' likely categories, and corrections."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import Field
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.decoding import Constraint, Decoder
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.explanations import explain
from spacy_ccg.formats.layout import SYMBOLS
from spacy_ccg.grammar import Category, Derivation, Rule
from spacy_ccg.jobs.job import forgetting
from spacy_ccg.jobs.pipelines import ccg_components, configure, converter_of
from spacy_ccg.jobs.tree_input import SPANS_KEY, Input
from spacy_ccg.models.inputs import PARSED
from spacy_ccg.pipeline.constraints import as_span
from spacy_ccg.pipeline.extension import DocCCG, SentenceCCG
from spacy_ccg.pipeline.trees import plain_doc, tree_doc
from spacy_ccg.server.editor.labels import checked_labels, describe, obeys
from spacy_ccg.server.editor.state import Label, Message, Record, SentenceState, to_record
from spacy_ccg.server.limits import MAX_WORDS
from spacy_ccg.server.service import Service, analyse

_MOST_CANDIDATES = 5
# In tokens. A longer sentence seldom lacks readings, and a second search of it would be slow.
_LONGEST_WIDENED = 25
# In log probability, for each supertag or dependency that a correction changes on the way.
_CHANGE_COST = 1.0


class Lookup(Message):
    """A sentence, and how many of the model's readings to find."""

    sentence: SentenceState
    nbest: int = Field(ge=1, le=50)


class Correction(Lookup):
    """A sentence to parse again, with the constraints that are to replace its own."""

    constraints: list[Label] = Field(max_length=1000)


class Reading(Message):
    """A derivation, and how much the model trusts it."""

    derivation: Record
    confidence: float


class Readings(Message):
    """What the page offers for a sentence.

    Attributes:
        chosen: The place in `readings` of the sentence's derivation.
        candidates: Each word's likely categories, with their probabilities.
        glossary: Each of the categories, in words. `rules` has each rule's symbol and words.
    """

    readings: list[Reading]
    chosen: int
    candidates: list[list[tuple[str, float]]]
    glossary: dict[str, str | None]
    rules: dict[Rule, tuple[str, str | None]]


class _Parsed(NamedTuple):
    """The model's own readings under some constraints, best first."""

    decoder: Decoder
    constraints: list[Constraint]
    readings: list[Derivation]
    candidates: list[list[tuple[str, float]]]

    def is_met_by(self, derivation: Derivation) -> bool:
        return all(obeys(derivation, own, self.decoder) for own in self.constraints)


def look_up(service: Service, lookup: Lookup) -> Readings:
    """The readings of a sentence as it stands. Its own derivation is one of them."""
    sentence = lookup.sentence
    parsed = _parse(service, lookup, sentence.constraints)
    return _offer(sentence, parsed, _derivation(sentence, sentence.derivation))


def correct(service: Service, correction: Correction) -> Readings:
    """The readings under new constraints. A constraint that no derivation obeys is refused."""
    sentence = correction.sentence
    parsed = _parse(service, correction, correction.constraints)
    before, after = _derivation(sentence, sentence.derivation), _choose(sentence, parsed)
    added = [label for label in correction.constraints if label not in sentence.constraints]
    is_broken = before.status == "complete" and after.status != "complete"
    if added and (is_broken or not parsed.is_met_by(after)):
        others = ", together with your other corrections" if correction.constraints[1:] else ""
        raise CCGError(f"no derivation was found with {describe(sentence.words, added[0])}{others}")
    return _offer(sentence, parsed, after)


def confidence_in(derivation: Derivation, readings: list[Derivation]) -> float:
    """The model's confidence in a derivation, given its own readings of the words.

    One that is not among them gets that of the best, times the share of dependencies in common.
    """
    if derivation.status != "complete":
        return 0.0
    if same := next((own for own in readings if not _distance(derivation, own)), None):
        return same.confidence or 0.0
    links = {*dependencies(derivation)}
    share = len(links.intersection(dependencies(readings[0]))) / max(1, len(links))
    return share * (readings[0].confidence or 0.0)


def _parse(service: Service, lookup: Lookup, labels: list[Label]) -> _Parsed:
    sentence = lookup.sentence
    current = _derivation(sentence, sentence.derivation)
    nlp = _pipeline(service, sentence)
    decoder = ccg_components(nlp)[-1].decoder
    constraints = checked_labels(sentence.words, labels, sentence.constraints, decoder)
    if not sentence.tokens:
        return _Parsed(decoder, [], [current], [])
    with forgetting(nlp):
        if sentence.is_converted:
            doc = tree_doc(nlp.vocab, sentence.tokens)
            doc.user_data[PARSED] = not sentence.is_tree_given
        else:
            doc = plain_doc(nlp.vocab, sentence.words, [token.space for token in sentence.tokens])
        doc.spans[SPANS_KEY] = [as_span(doc, constraint) for constraint in constraints]
        nbest = max(1, min(lookup.nbest, MAX_WORDS // len(doc)))
        ccg = _search(nlp, doc, sentence.is_converted, nbest)
        if len(ccg.alternatives) < nbest and len(doc) <= _LONGEST_WIDENED:
            # The model may be sure and wrong, so the user also gets readings that it would prune.
            betas = decoder.settings.betas
            try:
                wider = _search(configure(nlp, betas=betas[-1:]), doc, sentence.is_converted, nbest)
            finally:
                configure(nlp, betas=betas)
            ccg = max(ccg, wider, key=lambda own: len(own.alternatives))
        readings = [_with_tags_of(current, other.derivation) for other in ccg.alternatives]
        candidates = [[(str(c), p) for c, p in word[:_MOST_CANDIDATES]] for word in ccg.candidates]
    return _Parsed(decoder, constraints, readings, candidates)


def _pipeline(service: Service, sentence: SentenceState) -> Language:
    """The pipeline that first read the sentence, or if that had another model, one like it."""
    has_converter = converter_of(service.parser) is not None
    needs_converter = sentence.is_tree_given or (sentence.is_converted and not has_converter)
    return service.converter if needs_converter else service.parser


def _search(nlp: Language, doc: Doc, has_tree: bool, nbest: int) -> SentenceCCG:
    analyse(nlp, [Input(doc, "")], has_tree, nbest)
    ccg, *rest = DocCCG(doc)
    if rest:
        raise CCGError("the model splits this sentence in two, so it cannot be corrected here")
    return ccg


def _choose(sentence: SentenceState, parsed: _Parsed) -> Derivation:
    """The user's or the file's derivation while it obeys, and then a likely one that is like it."""
    record = sentence.picked or sentence.given
    if record is None:
        return parsed.readings[0]
    preferred = _derivation(sentence, record)
    if parsed.is_met_by(preferred):
        return preferred
    return max(
        parsed.readings, key=lambda d: (d.score or 0) - _CHANGE_COST * _distance(d, preferred)
    )


def _derivation(sentence: SentenceState, record: Record) -> Derivation:
    return sentence.read(record).derivations[0]


def _with_tags_of(old: Derivation, new: Derivation) -> Derivation:
    """A correction changes the tree alone. The tags may be gold, or come from the whole passage."""
    columns = ("tags", "lemmas", "entities", "chunks")
    return replace(new, **{name: getattr(old, name) for name in columns}) if any(old.tags) else new


def _include(found: list[Derivation], kept: Derivation, place: int) -> int:
    """Put a derivation in the stead of one that says the same, or else at `place`. Gives where."""
    for same, other in enumerate(found):
        if not _distance(kept, other):
            found[same] = kept
            return same
    found.insert(place, kept)
    return place


def _distance(one: Derivation, other: Derivation) -> int:
    """How many supertags and dependencies differ. Fragments are far from any whole derivation."""
    tags = sum(a != b for a, b in zip(one.supertags, other.supertags, strict=True))
    links = len({*dependencies(one)} ^ {*dependencies(other)})
    return tags + links + (one.status != other.status) * MAX_WORDS


def _offer(sentence: SentenceState, parsed: _Parsed, chosen: Derivation) -> Readings:
    """The model's readings, the file's and the user's if they obey, and the chosen one."""
    found, entry = list(parsed.readings), sentence.read(sentence.derivation)
    for record, place in ((sentence.picked, len(found)), (sentence.given, 0)):
        if record is not None and parsed.is_met_by(kept := _derivation(sentence, record)):
            _include(found, kept, place)
    place = _include(found, chosen, len(found))
    readings = [
        Reading(derivation=to_record(entry, own), confidence=confidence_in(own, parsed.readings))
        for own in found
    ]
    categories = {node.category for derivation in found for node in derivation.made_nodes}
    categories |= {Category(name) for own in parsed.candidates for name, _ in own}
    return Readings(
        readings=readings,
        chosen=place,
        candidates=parsed.candidates,
        glossary={str(category): explain(category) for category in categories},
        rules={rule: (symbol, explain(rule)) for rule, symbol in SYMBOLS.items()},
    )
