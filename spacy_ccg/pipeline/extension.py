"""`._.ccg` on Doc, Span and Token: views that are built from the records when they are read."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

from spacy.attrs import ORTH
from spacy.tokens import Doc, Span, Token

from spacy_ccg import formats
from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.errors import CCGError
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.derivation import Status
from spacy_ccg.pipeline.records import Record, build_root, read_record, read_steps
from spacy_ccg.pipeline.sentences import sentence_bounds


class SentenceCCG:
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
        """ "complete", or "fragments" when the root only holds the best pieces."""
        return "complete" if self.reason is None else "fragments"

    @property
    def score(self) -> float:
        """The log probability of the supertags and heads, less the rule penalties."""
        return self._record["analyses"][self._rank]["score"]

    @property
    def category(self) -> Category:
        """The root's category."""
        return self.root.category

    @cached_property
    def _steps(self) -> list[tuple[Category, Rule]]:
        return read_steps(self._record["analyses"][self._rank])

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
    def alternatives(self) -> list["SentenceCCG"]:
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

    @cached_property
    def derivation(self) -> Derivation:
        """The same analysis apart from the Doc, with offsets that count its words from 0."""
        words = self._words
        return Derivation(
            tuple(word.text for word in words),
            build_root(self._steps, range(len(words)), self.reason is None),
            self.score,
            self.reason,
            tuple(word.tag_ or word.pos_ for word in words),
            tuple(word.lemma_ for word in words),
        )

    @property
    def dependencies(self) -> list[Dependency[Token]]:
        """The predicate-argument dependencies, between tokens."""
        return [
            Dependency(self._words[predicate], category, slot, self._words[argument])
            for predicate, category, slot, argument in dependencies(self.derivation)
        ]

    def entry(self, name: str) -> formats.Entry:
        """This derivation and the next best ones, as the formats take them."""
        others = self.alternatives[1:] if self._rank == 0 else []
        return formats.Entry(name, [ccg.derivation for ccg in (self, *others)])

    def to(self, format: str) -> str:
        """The derivation in an output format, such as "auto"."""
        return formats.writer(format)(self.entry("1"))

    def _identity(self) -> tuple[int, int, int, int]:
        return id(self._doc), self._start, self._end, self._rank

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SentenceCCG) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<SentenceCCG {self.category}: {self.span.text!r}>"


class DocCCG(Sequence[SentenceCCG]):
    """The derivations of a Doc, one for each sentence."""

    def __init__(self, doc: Doc) -> None:
        orths = doc.to_array(ORTH)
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
    def dependencies(self) -> list[Dependency[Token]]:
        """The predicate-argument dependencies, between tokens."""
        return [dependency for sentence in self for dependency in sentence.dependencies]

    def entry(self, name: str) -> formats.Entry:
        """The Doc as one record. If a pipeline split it into sentences, these are its fragments."""
        if len(self) == 1:
            return self[0].entry(name)
        parts = [sentence.derivation for sentence in self]
        words, tags, lemmas = (
            tuple(item for part in parts for item in getattr(part, field))
            for field in ("words", "tags", "lemmas")
        )
        steps = (step for part in parts for step in part.root.steps())
        root = build_root(steps, range(len(words)), is_complete=False)
        score, reason = sum(s.score for s in self), "the pipeline split this into several sentences"
        return formats.Entry(name, [Derivation(words, root, score, reason, tags, lemmas)])

    def to(self, format: str) -> str:
        """Every sentence that has words, in an output format such as "auto"."""
        write = formats.writer(format)
        spoken = (sentence for sentence in self if sentence.derivation.words)
        return "".join(write(s.entry(str(number))) for number, s in enumerate(spoken, 1))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DocCCG) and self._sentences == other._sentences

    def __repr__(self) -> str:
        return repr(self._sentences)


def sentence_ccg(span: Span) -> SentenceCCG:
    """The derivation of a span, which must be a whole sentence."""
    doc = span.doc
    if not len(span) or (span.start, span.end) != _sentence_around(doc[span.start]):
        raise CCGError("._.ccg needs a whole sentence, such as one from doc.sents or span.sent")
    orths = span.to_array([ORTH])[:, 0]
    return SentenceCCG(doc, span.start, span.end, read_record(doc, span.start, orths))


def token_ccg(token: Token) -> Node | None:
    """A token's leaf; None for white space."""
    start, end = _sentence_around(token)
    category = sentence_ccg(token.doc[start:end]).supertags[token.i - start]
    return None if category is None else Node.leaf(category, token.i)


def _sentence_around(token: Token) -> tuple[int, int]:
    if not token.doc.has_annotation("SENT_START"):
        return 0, len(token.doc)
    sentence = token.sent
    return sentence.start, sentence.end


Doc.set_extension("ccg", getter=DocCCG, force=True)
Span.set_extension("ccg", getter=sentence_ccg, force=True)
Token.set_extension("ccg", getter=token_ccg, force=True)
