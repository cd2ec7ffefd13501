import random
from itertools import islice

import pytest
import spacy
from samples import CONLLU, PAIRS, ROOT
from spacy.cli.train import train
from spacy.tokens import DocBin

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.workflow.adapt import adapt
from spacy_ccg.workflow.fine_tuning import Tuning, mixed_batches
from spacy_ccg.training.generate import Generation, generate
from spacy_ccg.training.pairs import pair_doc, read_pairs, write_pairs

REPAIR = (
    "# sent_id = repair\n"
    "1\tuh\tuh\tINTJ\tUH\t_\t4\tdiscourse\t_\t_\n"
    "2\twe\twe\tPRON\tPRP\t_\t3\treparandum\t_\t_\n"
    "3\tI\tI\tPRON\tPRP\t_\t4\tnsubj\t_\t_\n"
    "4\tagree\tagree\tVERB\tVBP\t_\t0\troot\t_\t_\n\n"
)
BROKEN = "# sent_id = broken\n1\tOops\toops\tINTJ\tUH\t_\t5\troot\t_\t_\n\n"
# A treebank with a category and a rule that the bundled parser lacks.
PARTICLE = (
    "ID=1\n(<T S[dcl] 1 2> (<L NP PRP PRP We NP>) (<T S[dcl]\\NP 0 2> "
    "(<L (S[dcl]\\NP)/PR VBD VBD gave "
    "(S[dcl]\\NP)/PR>) (<T PR 0 1> (<L RP RP RP up RP>) ) ) )\n"
)


@pytest.fixture
def trees(tmp_path):
    (tmp_path / "in.conllu").write_text(BROKEN + CONLLU + REPAIR)
    return tmp_path / "in.conllu"


@pytest.fixture
def rehearsal(tmp_path):
    write_pairs(PAIRS[1:], tmp_path / "rehearsal/train.spacy")
    write_pairs(PAIRS[:1], tmp_path / "rehearsal/test.spacy")
    return tmp_path / "rehearsal"


def test_a_corpus_keeps_its_ids_and_says_what_it_left_out(trees, tmp_path):
    assert generate(trees, tmp_path / "out", Generation()) == {"kept": 3, "unusable input": 1}
    docs = DocBin().from_disk(tmp_path / "out/corpus/00000.spacy").get_docs(spacy.blank("en").vocab)
    assert [doc.user_data["sent_id"] for doc in docs] == ["first", "second", "repair"]
    stored, written = (read_pairs(tmp_path / "out" / name) for name in ("corpus", "corpus.auto"))
    assert [d.root for _, d in stored] == [d.root for _, d in written]
    name, _, cause, words = (tmp_path / "out/left-out.tsv").read_text().rstrip().split("\t")
    assert (name, words) == ("broken", "Oops") and "line 2: head 5" in cause


@pytest.mark.parametrize(("cut", "supertags"), [(False, ["X", "X", "NP"]), (True, ["NP"])])
def test_disfluencies_stay_as_x_or_are_cut_out(trees, tmp_path, cut, supertags):
    generate(trees, tmp_path, Generation(cut_disfluencies=cut))
    tokens, derivation = list(read_pairs(tmp_path / "corpus"))[-1]
    assert derivation.supertags == [*supertags, r"S[dcl]\NP"] and len(tokens) == len(supertags) + 1


def test_unsure_sentences_can_be_left_out(trees, tmp_path):
    assert generate(trees, tmp_path, Generation(min_confidence=1))["low confidence"] == 3


def test_raw_text_and_docbins_make_a_corpus_too(tmp_path):
    (tmp_path / "in.txt").write_text("Kyle sees\ncats. They sleep.\n\nDogs bark.")
    assert generate(tmp_path / "in.txt", tmp_path / "one", Generation(noun_chunks=True)) == {
        "kept": 3
    }
    assert generate(tmp_path / "one/corpus/00000.spacy", tmp_path / "two", Generation()) == {
        "kept": 3
    }


def test_a_failed_run_leaves_the_earlier_corpus(trees, tmp_path):
    generate(trees, tmp_path / "out", Generation())
    trees.write_bytes(CONLLU.encode() + b"\xff")
    with pytest.raises(CCGError, match="not UTF-8"):
        generate(trees, tmp_path / "out", Generation())
    assert len(list(read_pairs(tmp_path / "out"))) == 3


def test_batches_mix_the_corpora_at_the_ratio():
    batches = islice(mixed_batches(["abc"], ["defgh"], 0.25, random.Random(0)), 16)
    sentences = [sentence for batch in batches for sentence in batch]
    assert 3 * sentences.count("abc") / sum(map(len, sentences)) == pytest.approx(0.25, abs=0.01)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PARTICLE, ["NP", r"(S[dcl]\NP)/PR", "RP"]),
        (r"We|_|NP gave|_|(S[dcl]\NP)/PR up|_|PR", ["NP", r"(S[dcl]\NP)/PR", "PR"]),
    ],
    ids=["derivations", "supertags only"],
)
def test_an_adapted_pipeline_learns_new_categories_and_keeps_the_old(
    text, expected, rehearsal, tmp_path
):
    (tmp_path / "domain").write_text(text)
    tuning = Tuning(ratio=0.5, steps=30, learn_rate=0.003)
    figures = adapt([tmp_path / "domain"], rehearsal, tmp_path / "model", None, None, tuning)
    doc = spacy.load(tmp_path / "model")("We gave up")
    assert (doc._.ccg[0].category, doc._.ccg.supertags, doc[1].lemma_) == (
        "S[dcl]",
        expected,
        "give",
    )
    assert (
        figures["general, before"]["labelled"]["f1"] == figures["general, after"]["labelled"]["f1"]
    )


def test_no_test_sentence_is_trained_on(rehearsal, tmp_path):
    (tmp_path / "domain").write_text(PARTICLE)
    with pytest.raises(CCGError, match="domain corpus has no sentences"):
        adapt(
            [tmp_path / "domain"],
            rehearsal,
            tmp_path / "model",
            None,
            tmp_path / "domain",
            Tuning(),
        )


def test_new_categories_need_extend_which_changes_no_analysis(tmp_path):
    (tmp_path / "domain").write_text(PARTICLE)
    nlp, text = spacy_ccg.load(), "We gave up the cats that Kyle saw."
    examples = [
        example_of(pair_doc(nlp.vocab, pair)) for pair in read_pairs(tmp_path / "domain")
    ] * 2
    before = nlp(text)._.ccg[0]
    with pytest.raises(CCGError, match=r"does not have the category .*extend"):
        nlp.update(examples)
    nlp.get_pipe("ccg_parser").extend(lambda: examples)
    assert nlp(text)._.ccg[0].root == before.root
    assert nlp.update(examples, sgd=False)["ccg_parser"] > 0


def test_spacy_train_goes_on_from_the_bundled_weights(tmp_path, nlp):
    (tmp_path / "domain").write_text(PARTICLE)
    write_pairs(read_pairs(tmp_path / "domain"), tmp_path / "train.spacy")
    overrides = dict.fromkeys(("paths.train", "paths.dev"), str(tmp_path / "train.spacy"))
    overrides |= {"paths.base": "bundled", "training.max_steps": 1}
    overrides["initialize.components.ccg_parser.min_count"] = 1
    train(ROOT / "configs/parser.cfg", tmp_path, overrides=overrides)
    trained = spacy.load(tmp_path / "model-last")
    assert "RP" in trained.get_pipe("ccg_parser").labels
    assert trained("Kyle sees cats.")._.ccg.supertags == nlp("Kyle sees cats.")._.ccg.supertags
