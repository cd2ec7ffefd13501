"""The one state that the page keeps for each sentence, and the downloads made from it.

Browsers store these states and links carry them, so their fields are a stored format. Its version
is in page/work.js.
"""

from functools import lru_cache
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from spacy_ccg import formats
from spacy_ccg.errors import CCGError
from spacy_ccg.formats import jsonl
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.server.limits import MAX_PAGE_BYTES, check_word_count, check_words

# One derivation as a line of the format `json`. The page draws from it.
Record = str


class Message(BaseModel):
    """What the page sends. It may have fields that only the page uses."""

    # With a limit, pydantic also checks that a string is Unicode.
    model_config = ConfigDict(str_max_length=MAX_PAGE_BYTES)


class Label(Message):
    """A constraint: the words from `start` up to `end` have this category, or any if it is ""."""

    start: int = Field(ge=0)
    end: int
    category: str
    is_leaf: bool = False


class SentenceState(Message):
    """A sentence's words, its constraints and its chosen derivation.

    Attributes:
        is_converted: The converter makes its derivations, from the tokens' tree.
        is_tree_given: That tree is from CoNLL-U, and not from a dependency parser.
        is_continued: The next sentence is of the same passage, so that they have one DRS.
        confidence: The model's in the first derivation. It stays, so that the order does too.
        given: The derivation that its file had. `picked` is the last one that the user stepped to.
    """

    tokens: list[Token]
    derivation: Record
    constraints: list[Label] = Field(default=[], max_length=1000)
    confidence: float = 0
    is_converted: bool = False
    is_tree_given: bool = False
    is_continued: bool = False
    given: Record | None = None
    picked: Record | None = None

    @model_validator(mode="after")
    def _stays_within_its_words(self) -> Self:
        if not all(
            token.form.strip() and 0 <= token.head < len(self.tokens) for token in self.tokens
        ):
            raise ValueError("a word is empty, or its head is not in the sentence")
        return self

    @property
    def words(self) -> tuple[str, ...]:
        """The tokens' text."""
        return tuple(token.form for token in self.tokens)

    def read(self, record: Record) -> Entry:
        """One of its derivations, as the formats take it."""
        entry = read_record(record)
        if entry.derivations[0].words != self.words:
            raise CCGError("a derivation is not of its sentence's words")
        return entry._replace(tokens=self.tokens.copy, is_continued=self.is_continued)


class Download(Message):
    """Sentences to write in a format."""

    sentences: list[SentenceState]
    format: str


def write(_: object, download: Download) -> str:
    """The chosen derivations, and nothing else. Nothing is parsed again."""
    check_word_count(sum(len(sentence.tokens) for sentence in download.sentences))
    entries = [sentence.read(sentence.derivation) for sentence in download.sentences]
    format = formats.writer(download.format)
    return format.document(completed(entries) if format.needs_lemmas else entries)


def accept(_: object, sentence: SentenceState) -> SentenceState:
    """A state from a link, with its derivation checked and its dependencies worked out again."""
    record = to_record(sentence.read(sentence.derivation))
    return sentence.model_copy(update={"derivation": record, "is_continued": False})


def to_record(entry: Entry, derivation: Derivation | None = None) -> Record:
    """A sentence as the page keeps it: with this derivation, or else with its first."""
    return jsonl.write(entry._replace(derivations=[derivation or entry.derivations[0]]))


# The DRS is made again after each correction, from a passage whose other sentences are the same.
@lru_cache(maxsize=500)
def read_record(record: Record) -> Entry:
    """The inverse of `to_record`."""
    entry = next(jsonl.read([(1, record)], "a kept derivation"), None)
    if entry is None:
        raise CCGError("a kept derivation is empty")
    check_words(entry.derivations[0].words)
    return entry._replace(derivations=entry.derivations[:1])
