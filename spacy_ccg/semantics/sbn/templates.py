"""What the labeller sees when it chooses SBN's concepts and roles: its records and templates.

None names a category, so that they hold for any parser.
"""

from typing import NamedTuple

from spacy_ccg.semantics.templates import Templates, crossed, fields


class WordRecord(NamedTuple):
    """A unit. Its `type` is a coarse class, such as "person", and its `frame` its roles."""

    form: str = ""
    tag: str = ""
    type: str = ""
    lemma: str = ""
    broad: int = 0
    narrow: int = 0
    field: int = 0
    gender: str = ""
    kind: str = ""
    detail: str = ""
    letter: str = ""
    start: str = ""
    ending: str = ""
    bearer: str = ""
    entity: str = ""
    has_capital: bool = False
    is_first: bool = False
    is_content: bool = False
    tense: str = ""
    frame: str = ""
    has_object: bool = False


class SenseRecord(NamedTuple):
    """A sense in WordNet. Its `share` of the word's uses is on a log scale."""

    concept: str
    entry: str
    letter: str
    rank: int
    share: int
    synset: int
    field: int
    broad: int
    narrow: int
    type: str
    frames: str


class SpellingRecord(NamedTuple):
    """How a unit with this label comes to have a word of WordNet, and the last unit taken in."""

    label: str
    source: str
    size: int
    last_form: str
    last_tag: str


class PairRecord(NamedTuple):
    """Two concepts: the links between their units, and those from both to a third unit."""

    path: str
    first_link: str
    last_link: str
    is_linked: bool
    gap: int
    between: str
    steps: str
    is_one_sentence: bool
    is_one_concept: bool


# A unit's record is followed by the first three fields of the units at these distances.
OFFSETS = -3, -2, -1, 1, 2
NEAR_FIELDS = 3
_SIDES = "back3", "back2", "back1", "next1", "next2"
_UNIT = [
    *WordRecord._fields,
    *(f"{side}_{name}" for side in _SIDES for name in WordRecord._fields[:NEAR_FIELDS]),
]
# A link's name is followed by the first five fields of the unit that it leads to.
LINKED_FIELDS = 5
_LINK = ["name", *WordRecord._fields[:LINKED_FIELDS]]
# A concept is its sense, its unit's label, its rank in that, and its unit.
_CONCEPT = [*(f"sense_{name}" for name in SenseRecord._fields), "label", "rank", *_UNIT]

_AROUND = fields(
    "unit",
    "back2_form back2_tag back1_form back1_tag back1_type "
    "next1_form next1_tag next1_type next2_form next2_tag frame",
)
_LINKS = ["link.name", "link.lemma", *crossed(["link.name"], fields("link", "type lemma broad"))]

CONCEPT = Templates(
    "",
    "unit.form",
    "unit.form unit.tag",
    "unit.ending",
    "unit.tag unit.has_capital unit.is_first",
    "unit.lemma unit.is_content",
    "unit.lemma unit.tag unit.next1_tag unit.next2_tag",
    "unit.bearer unit.detail",
    "unit.entity unit.tag",
    *crossed(["unit.kind"], fields("unit", "detail lemma field broad narrow gender start")),
    *crossed(["unit.kind"], fields("unit", "is_content bearer entity")),
    *crossed(["unit.kind", "unit.lemma"], _AROUND),
    unit=_UNIT,
)
CONCEPT_LINKS = Templates(*crossed(["unit.kind", "unit.lemma"], _LINKS), unit=_UNIT, link=_LINK)

SENSE = Templates(
    *crossed(
        ["spelling.source sense.letter"],
        ["unit.tag", "unit.letter spelling.label", "unit.frame"],
    ),
    *crossed(["spelling.source sense.letter"], fields("spelling", "size last_form last_tag")),
    *crossed(["sense.entry sense.letter", "sense.concept"], ["", "unit.tag"]),
    *crossed(["sense.concept", "sense.field"], ["spelling.label"]),
    *crossed(["sense.letter"], ["sense.rank", "sense.share", "sense.share sense.rank"]),
    *fields("sense", "synset field broad narrow"),
    *crossed(["sense.field", "sense.frames"], ["unit.frame"]),
    *crossed(["sense.concept"], _AROUND),
    sense=SenseRecord._fields,
    spelling=SpellingRecord._fields,
    unit=_UNIT,
)
SENSE_LINKS = Templates(
    *crossed(["sense.concept", "sense.field"], _LINKS),
    "sense.narrow link.lemma",
    "sense.letter unit.letter link.name",
    sense=SenseRecord._fields,
    unit=["letter"],
    link=_LINK,
)

_TIMED = ["unit.sense_letter unit.tense"]
TENSE = Templates(
    "unit.sense_letter",
    *crossed(_TIMED, ["", *fields("unit", "tag lemma label is_first"), *_AROUND]),
    *crossed(_TIMED, ["unit.back1_form unit.back2_form"]),
    *crossed(_TIMED, ["unit.tag"], fields("unit", "back1_form back2_form back3_form")),
    unit=_CONCEPT,
)
TENSE_LINKS = Templates(
    *crossed(_TIMED, [*_LINKS, "link.name link.form"]), unit=_CONCEPT, link=_LINK
)

_LETTERS, _TAGS = "left.sense_letter right.sense_letter", "left.tag right.tag"
_SHAPES = [f"{side}.label {side}.rank {side}.sense_letter" for side in ("left", "right")]
_VIEWS = [
    *("", _LETTERS, _TAGS, *_SHAPES, " ".join(_SHAPES)),
    *("left.sense_concept right.sense_letter", "left.sense_letter right.sense_concept"),
]
_NEIGHBOURS = [f"{side}.{near}" for side in ("left", "right") for near in ("back1", "next1")]
LINK = Templates(
    *crossed(_VIEWS, ["pair.path", "pair.first_link", "pair.gap pair.is_linked"]),
    *crossed(_VIEWS, ["pair.between pair.gap pair.is_linked"]),
    *crossed([_LETTERS], ["pair.last_link", "pair.is_one_sentence", "pair.steps pair.path"]),
    *crossed(_SHAPES[1:], ["left.form", "left.type", f"{_SHAPES[0]} pair.steps"]),
    "left.lemma right.lemma",
    "right.form left.sense_concept pair.path left.is_first",
    "right.tag pair.is_one_concept pair.is_linked",
    *(f"{_LETTERS} pair.path {near}_{name}" for near in _NEIGHBOURS for name in ("form", "tag")),
    *(f"{_TAGS} pair.gap {near}_tag" for near in _NEIGHBOURS),
    *crossed([f"{_LETTERS} pair.gap pair.is_linked"], ["left.frame", "right.frame"]),
    left=_CONCEPT,
    right=_CONCEPT,
    pair=PairRecord._fields,
)


def _role_templates(side: str, other: str) -> list[str]:
    classes = fields(side, "sense_concept sense_narrow sense_broad")
    views = [*classes, *fields(side, "sense_type lemma sense_frames"), f"{side}.label {side}.rank"]
    by_path, by_word = f"{_LETTERS} pair.path", f"{_LETTERS} pair.between"
    return [
        *crossed(["", by_path, by_word], views),
        *crossed([f"{by_path} {side}.frame", f"{by_word} {other}.sense_type"], classes),
        *crossed([f"{_LETTERS} {classes[0]}"], fields("pair", "first_link last_link")),
        f"{by_word} {classes[0]} {side}.tag {side}.has_object",
    ]


ROLE = Templates(
    *crossed([_LETTERS], fields("pair", "path between first_link last_link")),
    *_role_templates("left", "right"),
    *_role_templates("right", "left"),
    "left.sense_concept right.sense_concept",
    f"{_LETTERS} pair.path left.sense_type right.sense_type",
    left=_CONCEPT,
    right=_CONCEPT,
    pair=PairRecord._fields,
)
