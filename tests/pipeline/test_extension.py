import pickle
import subprocess
import sys

import pytest
import spacy
from samples import PAIRS
from spacy import displacy
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.pipeline.records import set_derivations
from spacy_ccg.pipeline.trees import plain_doc

TEXT = "The cats that Kyle wants to see are asleep.  They are\ntired."


@pytest.fixture
def doc(nlp):
    return nlp(TEXT)


def test_doc_sentence_and_token_show_the_same_analysis(doc):
    first, second = doc._.ccg
    assert [sentence._.ccg for sentence in doc.sents] == [first, second]
    assert (second.status, second.reason, second.category) == ("complete", None, "S[dcl]")
    assert (doc[second.root.start].text, second.root.end) == ("They", len(doc))
    assert doc._.ccg.supertags == [None if t.is_space else t._.ccg.category for t in doc]
    assert doc._.ccg.dependencies == first.dependencies + second.dependencies
    assert first.score < 0 and first.alternatives == [first]


def test_each_sentence_is_a_numbered_record(doc):
    assert [line.split()[0] for line in doc._.ccg.to("auto").splitlines()[::2]] == ["ID=1", "ID=2"]


@pytest.mark.parametrize(
    "copy",
    [
        lambda doc: Doc(Vocab()).from_bytes(doc.to_bytes()),
        lambda doc: next(
            DocBin(store_user_data=True)
            .from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes())
            .get_docs(Vocab())
        ),
        lambda doc: pickle.loads(pickle.dumps(doc)),
        Doc.copy,
    ],
    ids=["bytes", "DocBin", "pickle", "copy"],
)
def test_derivations_survive_storage(doc, copy):
    assert copy(doc)._.ccg.to("json") == doc._.ccg.to("json")


def test_derivations_follow_their_sentences_into_other_docs(doc, nlp):
    other = nlp("Dogs bark.")
    joined = Doc.from_docs([other, doc])
    assert joined._.ccg.supertags == other._.ccg.supertags + doc._.ccg.supertags
    assert joined._.ccg[1].root.start == len(other)
    last = doc._.ccg[1]
    assert last.span.as_doc(copy_user_data=True)._.ccg[0].derivation == last.derivation


@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
def test_derivations_come_back_from_worker_processes(method, nlp, tmp_path):
    (tmp_path / "run.py").write_text(
        "import multiprocessing, spacy_ccg\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({method!r}, force=True)\n"
        "    nlp = spacy_ccg.load()\n"
        "    nlp('The parent has used its threads.')\n"
        f"    for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1):\n"
        "        print(doc._.ccg.to('supertags'), end='')\n"
    )
    printed = subprocess.check_output([sys.executable, tmp_path / "run.py"], text=True, timeout=180)
    assert printed == nlp(TEXT)._.ccg.to("supertags") * 4


def test_retokenising_is_an_error_until_the_doc_is_parsed_again(doc, nlp):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    for read in (doc, doc[0], doc[0].sent):
        with pytest.raises(CCGError, match="have changed since it was parsed"):
            _ = read._.ccg
    assert len(nlp(doc)._.ccg.supertags) == len(doc)


def test_an_unparsed_doc_says_what_to_do():
    with pytest.raises(CCGError, match="Run it through ccg_parser"):
        _ = spacy.blank("en")("Cats sleep.")._.ccg


def test_a_record_of_format_version_1_opens():
    doc = Doc(Vocab(), ["It", "rains"])
    analysis = {"categories": r"NP S[dcl]\NP S[dcl]", "rules": "leaf leaf ba", "score": -0.5}
    record = {
        "version": 1,
        "length": 2,
        "fingerprint": 1358896660,
        "reason": None,
        "candidates": None,
    }
    doc.user_data["._.", "ccg_record", 0, None] = record | {"analyses": [analysis]}
    assert (doc._.ccg[0].category, doc._.ccg.supertags) == ("S[dcl]", ["NP", r"S[dcl]\NP"])


def test_a_token_lists_its_likely_categories_best_first(doc):
    wide = spacy_ccg.load(config={"components": {"ccg_parser": {"tag_beta": 1e-6}}})(TEXT)
    narrow, listed = doc[2]._.ccg.candidates, wide[2]._.ccg.candidates
    probabilities = [probability for _, probability in listed]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1, abs=1e-3)
    assert narrow == [c for c in listed if c.probability >= 0.01 * probabilities[0]] != listed
    assert [not own for own in doc._.ccg.candidates] == [token.is_space for token in doc]


def test_relations_hold_tokens(doc):
    assert ("xcomp", doc[4], doc[6], doc[5]) in doc._.ccg[0].relations
    assert doc._.ccg.relations[-1].head.sent == doc[-1].sent


def test_a_notebook_and_displacy_can_draw_it(nlp):
    doc = plain_doc(nlp.vocab, ["Kyle", "sees", "<b>", "."])
    set_derivations(doc, [PAIRS[0].derivation])
    ccg = doc._.ccg
    arcs = displacy.render(ccg.to_displacy(), style="dep", manual=True, jupyter=False)
    assert arcs.count('class="displacy-arc"') == len(ccg.dependencies) == 2
    for picture in (arcs, ccg._repr_html_(), ccg[0]._repr_html_()):
        assert "&lt;b&gt;" in picture and "<b>" not in picture


def test_entities_get_candcs_names(converting_nlp):
    assert converting_nlp("Ann Lee left Paris")._.ccg.to(r"%n \n") == "I-PER I-PER O I-LOC\n"
