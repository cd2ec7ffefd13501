import subprocess
import sys

import pytest
import spacy
from samples import ROOT
from spacy.tokens import Doc

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.pipeline.trees import sentence_doc


@pytest.fixture(scope="module")
def converter():
    blank = spacy.blank("en")
    blank.add_pipe("ccg_converter")
    return blank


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


@pytest.mark.parametrize("text", ["", " ", "\n\n", "?!", "Omar  sings", "“(", "猫 🐈 http://a.b/c"])
def test_odd_text_gives_a_category_to_every_word(either, text):
    doc = either(text)
    assert [tag is None for tag in doc._.ccg.supertags] == [token.is_space for token in doc]


def test_the_n_best_are_in_order_and_differ_in_their_dependencies():
    nlp = spacy_ccg.load(config={"components": {"ccg_parser": {"nbest": 3}}})
    best = nlp("I saw the man with the telescope in the park.")._.ccg[0].alternatives
    assert [d.score for d in best] == sorted((d.score for d in best), reverse=True)
    assert len({tuple(dependencies(d.derivation)) for d in best}) == 3


def test_a_sentence_past_the_length_limit_is_fragments_with_the_reason(nlp):
    ccg = nlp(sentence_doc(nlp, "cats and " * 200 + "dogs"))._.ccg[0]
    assert (ccg.status, ccg.root.end) == ("fragments", 401)
    assert "max_length" in ccg.reason


def test_the_converter_says_what_to_add_when_there_is_no_parse(converter):
    with pytest.raises(CCGError, match="Add a 'parser' before it"):
        converter("Cats sleep.")


def test_a_saved_pipeline_needs_neither_an_import_nor_the_bundled_weights(converting_nlp, tmp_path):
    converting_nlp.to_disk(tmp_path)
    assert (tmp_path / "ccg_converter/weights.safetensors").stat().st_size > 1e6
    program = "import spacy, sys; print(spacy.load(sys.argv[1])('He has left.')._.ccg[0].category)"
    assert subprocess.check_output([sys.executable, "-c", program, tmp_path]) == b"S[dcl]\n"


def test_the_bundled_weights_stay_within_their_size_limit():
    weights = list((ROOT / "spacy_ccg/bundled").rglob("*.safetensors"))
    assert len(weights) >= 3 and sum(path.stat().st_size for path in weights) <= 60e6
