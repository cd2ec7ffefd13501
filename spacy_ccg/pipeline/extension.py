"""`._.ccg` on a Doc and a sentence: views that are built from the records when they are read."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from spacy.attrs import ORTH
from spacy.tokens import Doc, Span, Token

from spacy_ccg import formats
from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.analysis.relations import Relation, relations
from spacy_ccg.formats.entry import Entry
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.derivation import Status, build_root
from spacy_ccg.pipeline.candidates import Candidate, unpack
from spacy_ccg.pipeline.confidence import joined
from spacy_ccg.pipeline.meaning import Meaningful
from spacy_ccg.pipeline.records import Record, read_confidence, read_record, read_steps
from spacy_ccg.pipeline.sentences import sentence_bounds
from spacy_ccg.pipeline.trees import read_columns, read_words

if TYPE_CHECKING:
    from spacy_ccg.semantics.discourse import PlacedDerivation


class SentenceCCG(Meaningful):
    """The derivation of one sentence. Offsets count the Doc's tokens."""

    def __init__(self, doc: Doc, start: int, end: int, record: Record, rank: int = 0) -> None:
        self._doc, self._start, self._end, self._record, self._rank = doc, start, end, record, rank

    @property
    def span(self) -> Span:
        """The sentence."""
        return self._doc[self._start : self._end]

    @property
    def reason(self) -> str | None:
        """Why there is no complete derivation; None if there is one."""
        return self._record["reason"]

    @property
    def status(self) -> Status:
        """Either "complete", or "fragments" when the root only holds the best pieces."""
        return "complete" if self.reason is None else "fragments"

    @property
    def score(self) -> float:
        """The log probability of the supertags and heads, less the rule penalties."""
        return self._analysis["score"]

    @property
    def confidence(self) -> float | None:
        """The share of the dependencies that is expected to be right; None for a given tree."""
        return self._analysis.get("confidence")

    @property
    def supertag_confidences(self) -> list[float | None]:
        """For each token, the probability that its supertag is right; None for white space."""
        values = iter(_confidence_fields([self]).get("supertag_confidences", ()))
        return [None if token.text.isspace() else next(values, None) for token in self.span]

    @property
    def _analysis(self) -> dict[str, Any]:
        return self._record["analyses"][self._rank]

    @property
    def category(self) -> Category:
        """The root's category."""
        return self.root.category

    @cached_property
    def _steps(self) -> list[tuple[Category, Rule]]:
        return read_steps(self._analysis)

    @cached_property
    def _words(self) -> list[Token]:
        return [token for token in self.span if not token.text.isspace()]

    @cached_property
    def root(self) -> Node:
        """The tree."""
        if not self._words:
            return Node.fragments([], self._start)
        return build_root(self._steps, (word.i for word in self._words), self.reason is None)

    @property
    def alternatives(self) -> list[SentenceCCG]:
        """The n best derivations, best first. The list includes this one."""
        return [
            SentenceCCG(self._doc, self._start, self._end, self._record, rank)
            for rank in range(len(self._record["analyses"]))
        ]

    @property
    def supertags(self) -> list[Category | None]:
        """One category for each token; None for white space."""
        leaves = (category for category, rule in self._steps if rule is Rule.LEAF)
        return [None if token.text.isspace() else next(leaves) for token in self.span]

    @property
    def candidates(self) -> list[list[Candidate]]:
        """Each token's likely supertags. A word that no model scored has only its own."""
        stored = self._record["candidates"]
        found = [[]] * (self._end - self._start) if stored is None else unpack(stored)
        return [
            own or ([] if tag is None else [Candidate(tag, 1.0)])
            for own, tag in zip(found, self.supertags, strict=True)
        ]

    @cached_property
    def derivation(self) -> Derivation:
        """The derivation as an object apart from the Doc. Its offsets count its words from 0."""
        words, tags, lemmas, entities = read_columns(self.span)
        root = build_root(self._steps, range(len(words)), self.reason is None)
        judged = _confidence_fields([self])
        return Derivation(words, root, self.score, self.reason, tags, lemmas, entities, **judged)

    @property
    def dependencies(self) -> list[Dependency[Token]]:
        """The predicate-argument dependencies, between tokens."""
        return [
            Dependency(self._words[predicate], category, slot, self._words[argument])
            for predicate, category, slot, argument in dependencies(self.derivation)
        ]

    @property
    def relations(self) -> list[Relation[Token]]:
        """The grammatical relations, between tokens."""
        return [
            Relation._make(
                self._words[part] if isinstance(part, int) else part for part in relation
            )
            for relation in relations(self.derivation)
        ]

    def _source(self) -> tuple[Span, int, list[Record]]:
        return self.span, self._rank, [self._record]

    def _text(self) -> Iterator[PlacedDerivation]:
        has_spaces = len(self.derivation.words) < self._end - self._start
        places = [word.i for word in self._words] if has_spaces else range(self._start, self._end)
        yield self.derivation, places

    def entry(self, name: str) -> Entry:
        """This derivation and the next best ones, as the formats take them."""
        has_others = self._rank == 0 and len(self._record["analyses"]) > 1
        others = self.alternatives[1:] if has_others else []
        derivations = [ccg.derivation for ccg in (self, *others)]
        return Entry(
            name, derivations, lambda: read_words(self.span), candidates=lambda: _spoken(self)
        )

    def to(self, format: str) -> str:
        """The derivation in an output format, such as "auto"."""
        return formats.render(format, [self.entry("1")])

    def to_displacy(self) -> dict[str, Any]:
        """The dependencies as arcs, for `displacy.render(..., style="dep", manual=True)`."""
        tagged = zip(self.derivation.words, self.derivation.supertags, strict=True)
        return {
            "words": [{"text": word, "tag": str(tag)} for word, tag in tagged],
            "arcs": [
                {
                    "start": min(predicate, argument),
                    "end": max(predicate, argument),
                    "label": str(slot),
                    "dir": "left" if argument < predicate else "right",
                }
                for predicate, _, slot, argument in dependencies(self.derivation)
            ],
        }

    def _repr_html_(self) -> str:
        return _picture([self.entry("")])

    def _identity(self) -> tuple[int, int, int, int]:
        return id(self._doc), self._start, self._end, self._rank

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SentenceCCG) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<SentenceCCG {self.category}: {self.span.text!r}>"


class DocCCG(Meaningful, Sequence[SentenceCCG]):
    """The derivations of a Doc, one for each sentence."""

    def __init__(self, doc: Doc) -> None:
        orths, self._doc = doc.to_array(ORTH), doc
        self._sentences = [
            SentenceCCG(doc, start, end, read_record(doc, start, orths[start:end]))
            for start, end in sentence_bounds(doc)
        ]

    @overload
    def __getitem__(self, index: int) -> SentenceCCG: ...
    @overload
    def __getitem__(self, index: slice) -> list[SentenceCCG]: ...
    def __getitem__(self, index: int | slice) -> SentenceCCG | list[SentenceCCG]:
        return self._sentences[index]

    def __len__(self) -> int:
        return len(self._sentences)

    def __iter__(self) -> Iterator[SentenceCCG]:
        return iter(self._sentences)

    @property
    def supertags(self) -> list[Category | None]:
        """One category for each token; None for white space."""
        return [tag for sentence in self for tag in sentence.supertags]

    @property
    def supertag_confidences(self) -> list[float | None]:
        """For each token, the probability that its supertag is right; None for white space."""
        return [value for sentence in self for value in sentence.supertag_confidences]

    @property
    def candidates(self) -> list[list[Candidate]]:
        """Each token's likely supertags."""
        return [own for sentence in self for own in sentence.candidates]

    @property
    def dependencies(self) -> list[Dependency[Token]]:
        """The predicate-argument dependencies, between tokens."""
        return [dependency for sentence in self for dependency in sentence.dependencies]

    @property
    def relations(self) -> list[Relation[Token]]:
        """The grammatical relations, between tokens."""
        return [relation for sentence in self for relation in sentence.relations]

    def _source(self) -> tuple[Span, int, list[Record]]:
        return self._doc[:], 0, [sentence._record for sentence in self]

    def _text(self) -> Iterator[PlacedDerivation]:
        return (spoken for sentence in self for spoken in sentence._text())

    def entry(self, name: str) -> Entry:
        """The Doc as one record. Sentences that a pipeline split it into are its fragments."""
        if len(self) == 1:
            return self[0].entry(name)
        words, tags, lemmas, entities = read_columns(self._doc[:])
        steps = (step for sentence in self for step in sentence.derivation.root.steps())
        root = build_root(steps, range(len(words)), is_complete=False)
        reason = "the pipeline split this into several sentences" if words else "it has no words"
        score = sum(sentence.score for sentence in self)
        judged = _confidence_fields(self)
        derivation = Derivation(words, root, score, reason, tags, lemmas, entities, **judged)
        return Entry(name, [derivation], candidates=lambda: _spoken(self))

    def entries(self) -> list[Entry]:
        """The sentences that have words, as one text."""
        spoken = [sentence for sentence in self if sentence.derivation.words]
        return [own.entry("")._replace(is_continued=own is not spoken[-1]) for own in spoken]

    def to(self, format: str) -> str:
        """Every sentence that has words, in an output format such as "auto"."""
        return formats.render(format, self.entries())

    def to_displacy(self) -> list[dict[str, Any]]:
        """Each sentence's dependencies as arcs, for displaCy."""
        return [sentence.to_displacy() for sentence in self if sentence.derivation.words]

    def _repr_html_(self) -> str:
        return _picture(self.entries())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DocCCG) and self._sentences == other._sentences

    def __repr__(self) -> str:
        return repr(self._sentences)


def _confidence_fields(sentences: Sequence[SentenceCCG]) -> dict[str, Any]:
    """The fields of a `Derivation` that covers these sentences."""
    parts = [part for ccg in sentences if (part := read_confidence(ccg._analysis))]
    if len(parts) < len(sentences):
        return {}
    whole, words = joined(parts)
    return {"confidence": whole, "supertag_confidences": tuple(words.tolist())}


def _spoken(ccg: SentenceCCG | DocCCG) -> list[list[Candidate]]:
    return [own for own in ccg.candidates if own]


def _picture(entries: list[Entry]) -> str:
    return formats.writer("html").body(entries)


def sentence_ccg(sentence: Span) -> SentenceCCG:
    """The derivation of a sentence."""
    orths = np.array([token.orth for token in sentence], np.uint64)
    record = read_record(sentence.doc, sentence.start, orths)
    return SentenceCCG(sentence.doc, sentence.start, sentence.end, record)
