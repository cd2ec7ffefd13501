"""What the labeller sees when it chooses the PMB's clauses: its records and templates."""

from typing import NamedTuple

from spacy_ccg.semantics.templates import Templates, crossed, fields


class ReferentRecord(NamedTuple):
    """A referent. Its `type` is a coarse class, and `said` the kinds of its conditions."""

    lemma: str
    type: str
    stem: str
    field: int
    broad: int
    narrow: int
    kind: str
    tag: str
    shape: str
    sort: str
    tense: str
    frame: str
    is_transitive: bool
    said: str
    is_counted: bool


class MentionRecord(NamedTuple):
    """A word that says something of a referent. A predicate has the type of its `subject`."""

    kind: str
    symbol: str
    form: str
    tag: str
    shape: str
    ending: str
    start: str
    subject: str


class EdgeRecord(NamedTuple):
    """A relation. If it may make a compound: whether WordNet has that, and the two words' tags."""

    link: str
    shape: str
    compound: str
    tags: str


_MENTION = {"x": ReferentRecord._fields, "word": MentionRecord._fields}
_EVENT = {"x": ReferentRecord._fields, "verb": ("category", "marker", "pair", "operator")}
_LINK = "is_source", "name", "lemma", "type"
_LINKS = crossed(["link.is_source link.name"], ["", "link.type", "link.lemma"])

CONCEPT = Templates(
    *crossed(["word.kind"], ["", *fields("word", "symbol form tag shape ending start subject")]),
    *crossed(["word.kind"], fields("x", "said field broad narrow type")),
    *crossed(["word.kind x.is_counted"], ["x.field", "x.broad", "word.symbol"]),
    "word.symbol x.said",
    **_MENTION,
)
CONCEPT_LINKS = Templates(*crossed(["word.kind", "word.symbol"], _LINKS), **_MENTION, link=_LINK)

SENSE = Templates(
    *("word.kind", "word.kind word.tag", "word.symbol"),
    *crossed(["word.symbol word.kind"], ["", "word.shape", "word.form", "x.said", "x.frame"]),
    **_MENTION,
)
SENSE_LINKS = Templates(*crossed(["word.symbol word.kind"], _LINKS), **_MENTION, link=_LINK)

_HEADS = ["", *fields("source", "lemma field broad narrow type stem shape")]
_ENDS = ["", *fields("target", "lemma type broad")]
ROLE = Templates(
    *crossed(["edge.link"], _HEADS, [*_ENDS, "source.frame", "source.is_transitive"]),
    *crossed(["edge.link"], ["target.narrow", "target.said", "source.kind"]),
    *crossed(["edge.link"], ["edge.shape", "edge.compound", "source.tense target.type"]),
    *crossed(["source.sort"], _ENDS),
    *_HEADS,
    *fields("edge", "compound tags"),
    edge=EdgeRecord._fields,
    source=ReferentRecord._fields,
    target=ReferentRecord._fields,
)

TENSE = Templates(
    *crossed(["x.sort x.tense"], ["", "x.tag", "x.lemma"]),
    *crossed(["x.sort x.tense"], fields("verb", "category marker pair operator")),
    **_EVENT,
)
TENSE_LINKS = Templates("x.sort x.tense link.is_source link.name", **_EVENT, link=_LINK)
