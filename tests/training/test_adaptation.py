import json
import random
from itertools import islice

import pytest
import spacy
from samples import CONLLU, PAIRS, ROOT
from spacy.cli.train import train
from spacy.tokens import DocBin

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.grammar import Grammar
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.training import generate as generating
from spacy_ccg.training.adapt import verdict
from spacy_ccg.training.batches import mixed_batches
from spacy_ccg.training.generate import Generation
from spacy_ccg.training.pairs import pair_doc, read_pairs, write_pairs
from spacy_ccg.training.swaps import Swapper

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


def generate(source, output, settings):
    return generating.generate([source], output, settings)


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
    assert generate(
        tmp_path / "in.txt", tmp_path / "one", Generation("en_core_web_sm", noun_chunks=True)
    ) == {"kept": 3}
    assert generate(tmp_path / "one/corpus/00000.spacy", tmp_path / "two", Generation()) == {
        "kept": 3
    }


def test_a_failed_run_leaves_the_earlier_corpus(trees, tmp_path):
    generate(trees, tmp_path / "out", Generation())
    trees.write_bytes(CONLLU.encode() + b"\xff")
    with pytest.raises(CCGError, match="not UTF-8"):
        generate(trees, tmp_path / "out", Generation())
    assert len(list(read_pairs(tmp_path / "out"))) == 3


def test_a_term_may_bring_its_own_category(tmp_path):
    (tmp_path / "in.txt").write_text("Kyle measures angle ABC.")
    (tmp_path / "terms").write_text("Angle\tNP/NP\n")
    generate(tmp_path / "in.txt", tmp_path, Generation("fast", terms=tmp_path / "terms"))
    assert next(read_pairs(tmp_path / "corpus")).derivation.supertags[2] == "NP/NP"
    (tmp_path / "terms").write_text("line\nangle\tNP/\n")
    with pytest.raises(CCGError, match="terms, line 2"):
        generate(tmp_path / "in.txt", tmp_path, Generation("fast", terms=tmp_path / "terms"))


def test_a_bad_derivation_is_left_out_and_the_rest_are_kept(tmp_path):
    (tmp_path / "in.auto").write_text(f"ID=bad\n(<T S 0 1>\n{PARTICLE}")
    counts = generate(tmp_path / "in.auto", tmp_path / "out", Generation())
    assert counts == {"kept": 1, "unusable input": 1}
    assert "in.auto, line 2" in (tmp_path / "out/left-out.tsv").read_text()


def test_the_corpus_never_replaces_its_own_input(tmp_path):
    (tmp_path / "corpus.auto").write_text(PARTICLE)
    with pytest.raises(CCGError, match="would be replaced"):
        generate(tmp_path / "corpus.auto", tmp_path, Generation())


def test_batches_mix_the_corpora_by_their_shares_of_the_words():
    batches = islice(mixed_batches([[3], [5]], [1, 3], 100, random.Random(0)), 64)
    corpora = [corpus for batch in batches for corpus, _ in batch]
    words = 3 * corpora.count(0), 5 * corpora.count(1)
    assert words[0] / sum(words) == pytest.approx(0.25, abs=0.01)


def test_swapped_phrases_make_new_sentences_that_obey_the_same_grammar():
    swap, chance = Swapper(PAIRS), random.Random(0)
    made = [swap(pair, chance).derivation for pair in PAIRS * 10]
    grammar = Grammar.from_trees(derivation.root for _, derivation in PAIRS)
    assert {own.words for own in made} - {own.words for _, own in PAIRS}
    assert not any(grammar.violations(own.root) for own in made)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PARTICLE, ["NP", r"(S[dcl]\NP)/PR", "RP"]),
        (r"We|_|NP gave|_|(S[dcl]\NP)/PR up|_|PR", ["NP", r"(S[dcl]\NP)/PR", "PR"]),
    ],
    ids=["derivations", "supertags only"],
)
def test_an_adapted_pipeline_learns_new_categories_and_keeps_the_old(
    text, expected, run, rehearsal, tmp_path
):
    options = f"--rehearsal {rehearsal} --steps 20 --learn-rate 0.003"
    output, progress, status = run(f"adapt input --output out {options}", text)
    assert not status and "Training: 20 of 20" in progress and "not known whether" in output
    doc = spacy.load(tmp_path / "out/model")("We gave up")
    assert (doc._.ccg[0].category, doc._.ccg.supertags) == ("S[dcl]", expected)
    assert doc[1].lemma_ == "give" and "gave" in (tmp_path / "out/corpus.auto").read_text()
    scores = json.loads((tmp_path / "out/scores.json").read_text())
    assert scores["general, before"]["labelled"] == scores["general, after"]["labelled"]


def test_no_test_sentence_is_trained_on(run, rehearsal):
    _, _, status = run(f"adapt input -o out --test input --rehearsal {rehearsal}", PARTICLE)
    assert "no sentences to train on" in status


def test_a_folder_named_model_that_is_no_pipeline_is_not_replaced(run, tmp_path):
    (tmp_path / "out/model").mkdir(parents=True)
    (tmp_path / "out/model/notes.txt").write_text("mine")
    assert "is not a pipeline" in run("adapt input -o out", PARTICLE)[2]
    assert [path.name for path in (tmp_path / "out").rglob("*")] == ["model", "notes.txt"]


@pytest.mark.parametrize(("after", "words"), [(80, "no better"), (85, "25% fewer errors")])
def test_the_verdict_says_whether_the_parser_is_better(after, words):
    scores = {"domain, before": 80, "domain, after": after}
    assert words in verdict({name: {"labelled": {"f1": f1}} for name, f1 in scores.items()})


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
