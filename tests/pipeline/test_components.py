import subprocess
import sys

import pytest
import spacy
from samples import ROOT, links, tokens_of
from spacy.tokens import Doc

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.pipeline.trees import tree_doc


@pytest.fixture(params=["nlp", "converting_nlp"])
def pipeline(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def converter():
    blank = spacy.blank("en")
    blank.add_pipe("ccg_converter")
    return blank


def test_long_range_dependencies_are_found(pipeline):
    found = links(pipeline("the cats that Kyle wants to see")._.ccg[0].derivation)
    assert {"see 1 Kyle", "see 2 cats"} <= found


def test_the_bundled_pipeline_gives_sentences_tags_and_lemmas(nlp):
    doc = nlp("The children ate apples. Mr. Lee was running.")
    assert [len(sentence) for sentence in doc.sents] == [5, 5]
    assert [token.tag_ for token in doc[:4]] == ["DT", "NNS", "VBD", "NNS"]
    assert [token.pos_ for token in doc[:4]] == ["DET", "NOUN", "VERB", "NOUN"]
    assert " ".join(token.lemma_ for token in doc) == "the child eat apple . Mr. Lee be run ."


def test_boundaries_tags_and_lemmas_that_a_doc_has_are_kept(nlp):
    given = {"tags": ["X1", "", "", ""], "lemmas": ["mine", "", "", ""]}
    doc = nlp(Doc(nlp.vocab, ["Cats", "sleep", ".", "Dogs"], sent_starts=[1, 1, -1, -1], **given))
    assert [len(sentence.supertags) for sentence in doc._.ccg] == [1, 3]
    assert (doc[0].tag_, doc[0].lemma_, doc[3].lemma_.lower()[:3]) == ("X1", "mine", "dog")


@pytest.mark.parametrize("text", ["a worst-case plan", "a worst - case plan"])
def test_a_hyphenated_word_parses_whole_or_split(nlp, text):
    ccg = nlp(Doc(nlp.vocab, ["It", "is", *text.split()]))._.ccg[0]
    assert ccg.category == "S[dcl]" and "is 2 plan" in links(ccg.derivation)


@pytest.mark.parametrize("text", ["", " ", "\n\n", "?!", "Omar  sings", "“(", "猫 🐈 http://a.b/c"])
def test_odd_text_gives_a_category_to_every_word(pipeline, text):
    doc = pipeline(text)
    assert [tag is None for tag in doc._.ccg.supertags] == [token.is_space for token in doc]


def test_the_n_best_are_in_order_and_differ_in_their_dependencies():
    nlp = spacy_ccg.load(config={"components": {"ccg_parser": {"nbest": 3}}})
    best = nlp("I saw the man with the telescope in the park.")._.ccg[0].alternatives
    assert [d.score for d in best] == sorted((d.score for d in best), reverse=True)
    assert len({tuple(dependencies(d.derivation)) for d in best}) == 3


def test_a_sentence_past_the_length_limit_is_fragments_with_the_reason(nlp):
    ccg = nlp("cats and " * 200 + "dogs")._.ccg[0]
    assert (ccg.status, ccg.root.end) == ("fragments", 401)
    assert "max_length" in ccg.reason


@pytest.mark.parametrize(
    "tree",
    [
        "Who/WP/4/obl did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/root to/IN/1/case ?/./4/punct",
        "Who/WP/4/nmod did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/root to/TO/1/case ?/./4/punct",
        "Who/WP/5/pobj did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/ROOT to/IN/4/prep ?/./4/punct",
    ],
    ids=["UD v2", "UD v1", "ClearNLP"],
)
@pytest.mark.parametrize("has_xpos", [True, False])
def test_one_converter_reads_each_scheme_with_crossing_arcs(converter, tree, has_xpos):
    coarse = ["PRON", "AUX", "PROPN", "VERB", "ADP", "PUNCT"]
    tokens = [
        token._replace(pos=pos, tag=token.tag if has_xpos else "")
        for token, pos in zip(tokens_of(tree), coarse, strict=True)
    ]
    ccg = converter(tree_doc(converter.vocab, tokens))._.ccg[0]
    assert ccg.category == "S[wq]" and {"talk 1 Kyle", "to 1 Who"} <= links(ccg.derivation)


def test_the_converter_says_what_to_add_when_there_is_no_parse(converter):
    with pytest.raises(CCGError, match="Add a 'parser' before it"):
        converter("Cats sleep.")


def test_a_saved_pipeline_needs_neither_an_import_nor_the_bundled_weights(converting_nlp, tmp_path):
    converting_nlp.to_disk(tmp_path)
    assert (tmp_path / "ccg_converter/weights.safetensors").stat().st_size > 1e6
    program = "import spacy, sys; print(spacy.load(sys.argv[1])('Cats sleep.')._.ccg[0].category)"
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path]) == b"S[dcl]\n"


def test_the_bundled_weights_stay_within_their_size_limit():
    weights = list((ROOT / "spacy_ccg/bundled").rglob("*.safetensors"))
    assert len(weights) == 3 and sum(path.stat().st_size for path in weights) <= 40e6
