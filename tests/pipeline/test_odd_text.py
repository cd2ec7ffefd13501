"""Any text gets a record for every token, in both components and in every format."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_ccg import formats

VERB_MODIFIER = r"(S\NP)\(S\NP)"
LEGAL = ", and ".join(
    f"the Licensee, whether or not it has been notified in writing, shall pay within {days} days "
    "all reasonable costs that the Licensor may incur in connection with such claims"
    for days in range(10, 20)
)
ODD = [
    "", " ", "\n\n", "?!", "...", "\t. ,\n", "😀", "'", "Omar\u00a0sings\u200b well",
    "a\x00b sings",
    "He left (quickly and came back.", "He left) early ]", "“Hello,” she said, ‘it’s fine.’",
    "See https://example.com/a?b=c&d=e for details.", "Der Hund schläft auf dem Sofa.",
    "猫が寝ている。犬も寝ている。", "مرحبا بالعالم", "whether or not", "( " * 100, "x" * 5000,
]  # fmt: skip


@pytest.fixture(params=["nlp", "converting_nlp"])
def either(request):
    return request.getfixturevalue(request.param)


def tagged(doc):
    return {token.text: tag for token, tag in zip(doc, doc._.ccg.supertags, strict=True)}


def check_nothing_is_lost(doc, text, names):
    words = [token for token in doc if not token.text.isspace()]
    leaves = [leaf.start for ccg in doc._.ccg for leaf in ccg.root.leaves()]
    assert doc.text == text and leaves == [word.i for word in words]
    records = map(json.loads, doc._.ccg.to("json").split("\n")[:-1])
    assert [word for record in records for word in record["words"]] == [w.text for w in words]
    assert all(doc._.ccg.to(name) for name in names) or not words
    assert not doc._.ccg.drs.free_referents()


@pytest.mark.parametrize("text", ODD, ids=lambda text: ascii(text[:20]))
def test_odd_text_loses_nothing(either, text):
    check_nothing_is_lost(either(text), text, formats.WRITERS)


PIECES = "I|we|hasn|'|t|’|s|n't|whether|or|not|😀|,|.|(|\"|and|cats|see|Kim|3|no|if|\n|  ".split(
    "|"
)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map(" ".join))
def test_random_text_loses_nothing_and_obeys_the_grammar(nlp, text):
    doc, grammar = nlp(text), nlp.get_pipe("ccg_parser").grammar
    check_nothing_is_lost(doc, text, ["auto", "clauses", "tptp", "drs_prolog"])
    assert not any(grammar.violations(ccg.root) for ccg in doc._.ccg)


@pytest.mark.parametrize("text", ["Omar  sings", "Omar\tsings", "Omar\nsings", " Omar sings "])
def test_white_space_inside_a_sentence_changes_nothing(nlp, text):
    (ccg,) = nlp(text)._.ccg
    assert [tag for tag in ccg.supertags if tag] == ["N", r"S[dcl]\NP"]


@pytest.mark.parametrize("space", ["  ", "\t", "\n"])
def test_the_converter_passes_over_white_space(converting_nlp, space):
    (ccg,) = converting_nlp(f"The cat{space}sleeps.")._.ccg
    assert ccg.supertags == ["NP[nb]/N", "N", None, r"S[dcl]\NP", "."]


def test_marks_alone_are_marks(either):
    (ccg,) = either("?!")._.ccg
    assert (ccg.supertags, ccg.reason) == ([".", "."], "the sentence has no words")


@pytest.mark.parametrize("text", ["She hasn 't left", "She hasn’ t left", "She hasn ' t left."])
def test_a_broken_contraction_is_read_as_a_whole_one(either, text):
    doc = either(text)
    assert tagged(doc).items() >= {"t": VERB_MODIFIER, "left": r"S[pt]\NP"}.items()
    assert doc._.ccg.drs == either("She hasn't left")._.ccg.drs


def test_a_contraction_that_is_not_split_still_negates(nlp):
    assert nlp("TOM DOESN'T SLEEP")._.ccg.entails(nlp("Tom sleeps.")).verdict == "no"


def test_whether_or_not_is_one_conjunction(either):
    found = tagged(either("I wonder whether or not she left."))
    assert [found[word] for word in ("whether", "or", "not")] == [
        "S[qem]/S[dcl]",
        "conj",
        "S[qem]/S[dcl]",
    ]


def test_an_emoji_is_a_mark_unless_it_stands_for_a_word(either):
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert tagged(either(Doc(either.vocab, ["I", "love", "it", scotland])))[scotland] == "."
    assert tagged(either("😀 I love it 😀")).items() >= {"😀": ".", "it": "NP"}.items()
    assert tagged(either("I ❤ cats"))["❤"] == r"(S[dcl]\NP)/NP"


@pytest.mark.parametrize(
    ("text", "root"),
    [
        ("Senate Passes Bill To Cut Taxes For Small Businesses", "S[dcl]"),
        ("THE CATS THAT KYLE WANTS TO SEE ARE ASLEEP.", "S[dcl]"),
        ("Close the door.", r"S[b]\NP"),
        ("A big red dog", "NP"),
        ("He left (quickly and came back.", "S[dcl]"),
    ],
)
def test_the_root_is_right(either, text, root):
    assert [ccg.category for ccg in either(text)._.ccg] == [root]


def test_a_legal_sentence_of_300_words_is_parsed_whole(nlp):
    doc = nlp(LEGAL)
    assert len(LEGAL.split()) >= 298 and [ccg.status for ccg in doc._.ccg] == ["complete"]


def test_a_run_with_no_boundary_comes_as_fragments_with_the_reason(nlp):
    text = "she saw the cats that sleep and " * 2860
    doc = nlp(text)
    assert len(doc) > 20000 and "longer than max_length, 400" in doc._.ccg[0].reason
    assert [token._.ccg.category for token in doc] == doc._.ccg.supertags
    check_nothing_is_lost(doc, text, ["auto"])


def test_a_long_run_of_marks_is_one_token(nlp):
    assert [len(token) for token in nlp("See " + "(!" * 100_000)] == [3, 200_000]


def test_decomposed_accents_are_read_as_composed_ones(nlp):
    one, other = (nlp(f"Kim sees the caf{e}.")._.ccg[0] for e in ("é", "e\u0301"))
    assert (one.score, one.drs) == (other.score, other.drs)
