import pytest

from spacy_ccg import CCGError
from spacy_ccg.analysis.scoring import Smatch
from spacy_ccg.formats.sbn import add_score
from spacy_ccg.semantics.sbn.notation import check, constant, parse, spell, triples
from spacy_ccg.workflow.meaning.accuracy import sbn_smatch
from spacy_ccg.workflow.meaning.labelling import read_sbn

WAVED = 'male.n.02 Name "Tom Lee" NEGATION <1 wave.v.01 Agent -1'
HOPED = "hope.v.01 Proposition >1 CONTINUATION <0 rain.v.01 Quantity +"


def boxes_of(nlp, text):
    """Each box's relation, and the lemmas of its verbs."""
    boxes = parse(nlp(text)._.ccg.sbn)
    check(boxes)
    return [
        " ".join(
            [box.relation, *(n.concept[:-5] for n in box.members if ".v." in n.concept)]
        ).strip()
        for box in boxes
    ]


@pytest.mark.parametrize("text", [WAVED, HOPED])
def test_what_is_read_is_written_back(text):
    check(parse(text))
    assert spell(parse(text)) == text


def test_the_triples_are_boxes_concepts_members_roles_and_constants():
    assert set(triples(parse(WAVED))) == {
        ("v0", "instance", '"box"'), ("v1", "instance", '"box"'), ("v0", "NEGATION", "v1"),
        ("v2", "instance", '"male.n.02"'), ("v0", "member", "v2"), ("v2", "Name", '"tom lee"'),
        ("v3", "instance", '"wave.v.01"'), ("v1", "member", "v3"), ("v3", "Agent", "v2"),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat.n.01 Agent -1", "points outside"),
        ("cat.n.01 NEGATION <2", "points outside"),
        ("cat.n.01 Agent", "neither a concept"),
        ("Agent +1 cat.n.01", "before any concept"),
        ("cat.n.01 Of +1 dog.n.01 Of -1", "cycle"),
        ("cat.n.01 CONTINUATION <0 dog.n.01", "nothing leads"),
        ("", "no concept"),
    ],
)
def test_ill_formed_sbn_is_refused(text, cause):
    with pytest.raises(CCGError, match=cause):
        check(parse(text))


def test_smatch_is_the_mean_over_texts_and_inverts_roles():
    total, gold = Smatch(), parse("red.a.01 ColourOf +1 car.n.01")
    for predicted in ("car.n.01 Colour +1 red.a.01", "car.n.02 Colour +1 red.a.01", "car.n.01 Of"):
        add_score(gold, predicted, total)
    assert (total.f1, total.ill_formed) == (pytest.approx((1 + 5 / 6 + 0) / 3), 1)


@pytest.mark.parametrize("value", ["-5", "+1", "<1", 'a "b" c', "50%", "cat.n.01", ""])
def test_a_users_word_stays_one_constant(value):
    [box] = parse(f"entity.n.01 Name {constant(value)}")
    assert [type(target) for node in box.members for _, target in node.roles] == [str]


@pytest.mark.parametrize(
    ("text", "boxes"),
    [
        ("Tom did not laugh.", ["", "NEGATION laugh"]),
        ("Every child laughed.", ["", "NEGATION", "NEGATION laugh"]),
        ("Tom cannot swim.", ["", "NEGATION", "POSSIBILITY swim"]),
        ("Tom said that Mary laughed.", ["say", "CONTINUATION laugh"]),
        ("Tom did not laugh. Mary cried.", ["", "NEGATION laugh", "CONTINUATION cry"]),
        ("The man who did not laugh cried.", ["", "NEGATION laugh", "CONJUNCTION cry"]),
    ],
)
def test_the_boxes_follow_the_drs(nlp, text, boxes):
    assert boxes_of(nlp, text) == boxes


@pytest.mark.parametrize("text", ["", "...", "Tom saw his cat, and it did not see him. " * 60])
def test_any_text_is_well_formed(nlp, text):
    assert boxes_of(nlp, text)


def test_smatch_from_raw_text(nlp, data):
    assert len(read_sbn(data, "dev")) == 1195
    found = sbn_smatch(nlp, data)
    assert found.f1 > 0.9 and not found.ill_formed
