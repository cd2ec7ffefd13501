import pytest
import spacy
from samples import links, tokens_of
from spacy.tokens import Span

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.pipeline.trees import tree_doc

TELESCOPE = "I saw the man with the telescope."


@pytest.fixture(scope="module")
def parser():
    return spacy_ccg.load(config={"components": {"ccg_parser": {"constraints": "ccg"}}})


@pytest.fixture(scope="module")
def converter():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("ccg_converter", config={"constraints": "ccg"})
    return nlp


@pytest.fixture(params=["parser", "converter"])
def parse(request):
    def constrained(text, *spans):
        nlp = request.getfixturevalue(request.param)
        doc = nlp.make_doc(text)
        for token in doc:
            token.is_sent_start = token.i == 0 or token.nbor(-1).text == "."
        doc.spans["ccg"] = [Span(doc, *span) for span in spans]
        return nlp(doc)._.ccg

    return constrained


def nodes(ccg):
    return {(node.start, node.end, node.category) for node in ccg.root.postorder()}


def test_a_span_decides_an_attachment(parse):
    assert "with 1 man" in links(parse(TELESCOPE, (2, 7, "NP"))[0].derivation)
    assert "with 2 saw" in links(parse(TELESCOPE, (1, 4, ""))[0].derivation)


def test_a_words_category_is_fixed_however_unlikely(parse):
    ccg = parse("Time flies.", (1, 2, "N"), (0, 1, "N/N"))[0]
    assert (ccg.status, ccg.supertags) == ("complete", ["N/N", "N", "."])


@pytest.mark.parametrize(
    ("text", "start", "end", "label", "category"),
    [
        (TELESCOPE, 1, 2, r"(S\NP)/NP", r"(S[dcl]\NP)/NP"),
        (TELESCOPE, 1, 4, r"S\NP", r"S[dcl]\NP"),
        (TELESCOPE, 0, 7, "S", "S[dcl]"),
        (TELESCOPE, 0, 8, "S", "S[dcl]"),
        ("Kim wants to feed the cats.", 3, 6, r"S\NP", r"S[b]\NP"),
        ("Kim said that it rains.", 1, 2, r"(S[dcl]\NP)/S", r"(S[dcl]\NP)/S[em]"),
        ("Kim sang well.", 2, 3, r"(S\NP)\(S\NP)", r"(S\NP)\(S\NP)"),
    ],
)
def test_a_textbook_category_is_understood(parse, text, start, end, label, category):
    ccg = parse(text, (start, end, label))[0]
    assert ccg.status == "complete" and (start, end, category) in nodes(ccg)


def test_a_noun_meets_np_by_the_unary_rule(parse):
    assert {(0, 1, "N"), (0, 1, "NP")} <= nodes(parse("Cats sleep.", (0, 1, "NP"))[0])


def test_the_roots_category_can_be_given(parse):
    assert parse("Dogs bark", (0, 2, "NP"))[0].category == "NP"


def test_constraints_count_tokens_across_sentences_and_white_space(parse):
    second = parse(f"Cats sleep. {TELESCOPE.replace(' man', '  man')}", (5, 11, "NP"))[1]
    assert (5, 11, "NP") in nodes(second)


@pytest.mark.parametrize("spans", [[(0, 1, "NP[nb]/N"), (1, 2, "NP[nb]/N")], [(0, 2, "Unheard")]])
def test_a_constraint_that_cannot_be_met_gives_fragments_and_is_named(parse, spans):
    first, second = parse("Cats sleep. Dogs bark.", *spans)
    assert (first.status, second.status) == ("fragments", "complete")
    assert f"as {spans[0][2]}" in first.reason


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        (
            [(0, 3, ""), (2, 4, "NP")],
            r"cross.*'I saw the' \(tokens 0:3\).*'the man' \(tokens 2:4\)",
        ),
        ([(2, 4, "NP/")], "'the man' .* has a bad category"),
        ([(2, 2, "NP")], "has no words"),
        ([(6, 9, "")], "crosses a sentence boundary"),
    ],
)
def test_crossing_and_malformed_constraints_are_named(parse, spans, message):
    with pytest.raises(CCGError, match=message):
        parse(f"{TELESCOPE} It rained.", *spans)


def test_the_parser_ends_no_sentence_inside_a_constraint(parser):
    doc = parser.make_doc("I saw Help! Help! The Movie there.")
    doc.spans["ccg"] = [Span(doc, 2, 8, "")]
    assert not any(token.is_sent_start for token in parser(doc)[3:8])


def test_a_marked_repair_gives_the_dependencies_of_the_fluent_sentence(parse):
    ccg = parse("we flew to rome uh i mean to milan", (2, 7, "X"))[0]
    assert links(ccg.derivation) == links(parse("we flew to milan")[0].derivation)
    assert (
        ccg.status == "complete" and ccg.supertags[2:7] == ["X"] * 5 and (2, 7, "X") in nodes(ccg)
    )
    assert all(token.tag_ for token in ccg.span)


def test_a_sentence_may_be_all_disfluent(parse):
    ccg = parse("uh um", (0, 2, "X"))[0]
    assert (ccg.status, ccg.category, ccg.dependencies) == ("complete", "X", [])


def test_uds_repairs_and_fillers_are_disfluent_but_other_discourse_markers_are_not():
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_converter")
    tokens = tokens_of(
        "well/UH/3/discourse we/PRP/3/nsubj flew/VBD/0/root to/IN/5/case rome/NNP/10/reparandum"
        " uh/UH/10/discourse i/PRP/8/nsubj mean/VBP/10/discourse to/IN/10/case milan/NNP/3/obl"
    )
    supertags = nlp(tree_doc(nlp.vocab, tokens))._.ccg.supertags
    assert [tag == "X" for tag in supertags] == [False] * 3 + [True] * 5 + [False] * 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"ents": True}, {("Ann Lee", "NP"), ("New York", "")}),
        ({"noun_chunks": True}, {("Ann Lee", "NP"), ("the New York office", "NP")}),
        ({"terms": ["ann LEE", "new york", "york office"]}, {("Ann Lee", "NP"), ("New York", "")}),
    ],
)
def test_entities_chunks_and_terms_are_np_where_they_are_whole_phrases(converter, source, expected):
    converter.add_pipe("ccg_constraints", config=source, before="ccg_converter")
    try:
        doc = converter("Ann Lee visited the New York office.")
    finally:
        converter.remove_pipe("ccg_constraints")
    assert {(span.text, span.label_) for span in doc.spans["ccg"]} == expected
    assert doc._.ccg[0].status == "complete"
