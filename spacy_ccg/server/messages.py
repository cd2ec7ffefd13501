"""What the server takes and gives. The OpenAPI description is made from these."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from spacy_ccg.server.limits import MAX_BYTES

_Token = Annotated[str, Field(pattern=r"\S")]


class _Strict(BaseModel):
    # With a limit, pydantic also checks that a string is Unicode.
    model_config = ConfigDict(extra="forbid", strict=True, str_max_length=MAX_BYTES)


class SpanConstraint(_Strict):
    """The words from `start` up to `end` are a phrase. Sentences and words count from 0."""

    sentence: int = Field(default=0, ge=0)
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    category: str = Field(
        default="", max_length=500, description='"" for any, "X" for a disfluency.'
    )


class Question(_Strict):
    """Give exactly one of `text`, `tokens` and `conllu`."""

    text: str | None = Field(default=None, examples=["Kyle sees cats."])
    tokens: list[Annotated[list[_Token], Field(min_length=1)]] | None = Field(
        default=None, description="A list of sentences."
    )
    conllu: str | None = Field(default=None, description="Dependency trees to convert.")
    constraints: list[SpanConstraint] = Field(default=[], max_length=1000)
    nbest: int = Field(default=1, ge=1, le=50)
    format: str = Field(default="json", max_length=100, description="Any of GET /formats.")

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if sum(given is not None for given in (self.text, self.tokens, self.conllu)) != 1:
            raise ValueError("give exactly one of text, tokens and conllu")
        return self


class Status(BaseModel):
    """Whether a sentence has a complete derivation, and if not, why."""

    words: list[str]
    status: str = Field(description='"complete" or "fragments"')
    reason: str | None


class Document(BaseModel):
    """The sentences in the format that was asked for."""

    output: str
    sentences: list[Status]


class Picture(BaseModel):
    """One derivation, for people. The derivation and the DRS are HTML."""

    score: float | None
    reason: str | None
    derivation: str
    dependencies: list[tuple[str, str, int, str]]
    drs: str


class Shown(BaseModel):
    """A sentence and its n best derivations."""

    words: list[str]
    analyses: list[Picture]


class Refusal(BaseModel):
    """Why there is no answer."""

    detail: str
