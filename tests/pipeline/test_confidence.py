import math

import pytest
import spacy
from samples import PAIRS, ROOT
from spacy.tokens import Span

import spacy_ccg
from spacy_ccg.training.pairs import pair_doc


def test_each_word_of_each_alternative_has_a_confidence_whatever_the_text():
    nlp = spacy_ccg.load(config={"components": {"ccg_parser": {"nbest": 3, "max_length": 12}}})
    doc = nlp("I saw  the man with a telescope.\n\n🙂?!\n\n" + "Cats and " * 10 + "dogs")
    for ccg in (own for sentence in doc._.ccg for own in sentence.alternatives):
        values = ccg.supertag_confidences
        assert [value is None for value in values] == [token.is_space for token in ccg.span]
        assert 0 <= ccg.confidence <= 1 and ccg.derivation.confidence == ccg.confidence
        assert ccg.derivation.supertag_confidences == tuple(filter(None, values))
    leaves = [token._.ccg and token._.ccg.confidence for token in doc]
    assert leaves == doc._.ccg.supertag_confidences
    assert (
        len({ccg.confidence for ccg in doc._.ccg[0].alternatives})
        == len(doc._.ccg[0].alternatives)
        > 1
    )


def test_a_disfluent_word_is_certain_and_a_sentence_without_words_is_not():
    nlp = spacy_ccg.load(config={"components": {"ccg_parser": {"constraints": "ccg"}}})
    doc = nlp.make_doc("I uh saw the man with a telescope.")
    doc.spans["ccg"] = [Span(doc, 1, 2, "X")]
    assert nlp(doc)[1]._.ccg.confidence == 1 > doc[5]._.ccg.confidence
    assert not nlp(" ")._.ccg[0].confidence


def test_an_uncalibrated_model_gives_its_own_probabilities():
    doc = spacy.load(ROOT / "tests/stored/0.2.0/pipeline", exclude=["ccg_converter"])(
        "Kyle sees cats."
    )
    ccg, leaf = doc._.ccg[0], doc[1]._.ccg
    assert ccg.confidence == pytest.approx(math.exp(ccg.score / 4), abs=1e-4)
    assert leaf.confidence == pytest.approx(dict(leaf.candidates)[leaf.category], abs=1e-4)


def test_a_given_derivation_has_no_confidence(nlp):
    doc = pair_doc(nlp.vocab, PAIRS[0])
    assert doc._.ccg[0].confidence is None and doc._.ccg.supertag_confidences == [None] * 4
