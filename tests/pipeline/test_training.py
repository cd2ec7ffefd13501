import json
import re

import pytest
import safetensors.numpy
import spacy
import torch
from samples import PAIRS, ROOT
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_ccg import CCGError
from spacy_ccg.pipeline.corpus import create_reader
from spacy_ccg.training.pairs import write_pairs

SMALL = {
    "ccg_parser": {"@architectures": "spacy_ccg.Parser.v1", "width": 32, "affix_rows": 500},
    "ccg_converter": {"@architectures": "spacy_ccg.Converter.v1", "width": 32, "affix_rows": 500},
}
TRANSFORMER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "train.spacy"
    write_pairs(PAIRS, path)
    return path


def overfit(name, corpus):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"model": SMALL[name]})
    examples = list(create_reader(corpus, trees=name == "ccg_converter")(nlp))
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.01)
    for _ in range(80):
        nlp.update(examples, sgd=optimizer)
    return nlp, examples


def roots(nlp, examples):
    return [nlp(example.predicted.copy())._.ccg[0].root for example in examples]


@pytest.mark.parametrize("name", SMALL)
def test_a_component_learns_its_training_data_and_keeps_it_when_saved(name, corpus, tmp_path):
    nlp, examples = overfit(name, corpus)
    expected = [pair.derivation.root for pair in PAIRS]
    assert roots(nlp, examples) == expected
    assert nlp.evaluate(examples)["ccg_lf"] == 1.0

    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for loaded in (spacy.load(tmp_path), from_bytes):
        assert loaded.get_pipe(name).grammar == nlp.get_pipe(name).grammar
        assert roots(loaded, create_reader(corpus, trees=True)(loaded)) == expected


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
@pytest.mark.parametrize("name", SMALL)
def test_a_component_learns_on_a_gpu(name, corpus):
    spacy.require_gpu()
    try:
        assert roots(*overfit(name, corpus)) == [pair.derivation.root for pair in PAIRS]
    finally:
        spacy.require_cpu()


@pytest.mark.parametrize("config", sorted((ROOT / "configs").glob("*.cfg")), ids=lambda p: p.stem)
def test_every_config_passes_debug_data_and_trains_and_evaluates(config, corpus, tmp_path, capsys):
    name = f"ccg_{config.stem.split('-')[0]}"
    overrides = {
        **dict.fromkeys(("paths.train", "paths.dev"), str(corpus)),
        "training.max_steps": 2,
        "training.eval_frequency": 2,
        f"initialize.components.{name}.min_count": 1,
    }
    if "transformer" in config.stem:
        overrides["paths.transformer"] = TRANSFORMER
    # Four sentences are too few for spaCy, which says so once it has read and checked them all.
    with pytest.raises(SystemExit):
        debug_data(config, config_overrides=overrides, silent=False)
    assert re.search(r"Low number of examples.*\b1 error", capsys.readouterr().out, re.DOTALL)
    train(config, tmp_path, overrides=overrides)
    trained = json.loads((tmp_path / "model-last/meta.json").read_text())["performance"]
    assert trained[f"{name}_loss"] > 0

    nlp = spacy.load(tmp_path / "model-last")
    scores = nlp.evaluate(create_reader(corpus, trees=name == "ccg_converter")(nlp))
    assert scores["ccg_tag_acc"] == pytest.approx(trained["ccg_tag_acc"])


@pytest.mark.parametrize("pipeline", ["nlp", "converting_nlp"])
def test_spacy_evaluate_scores_a_saved_pipeline(pipeline, tmp_path, request, capsys):
    request.getfixturevalue(pipeline).to_disk(tmp_path)
    # The last pair is ambiguous: "like" may be a preposition.
    write_pairs(PAIRS[:3], tmp_path / "test.spacy")
    assert evaluate(str(tmp_path), tmp_path / "test.spacy", silent=False)["ccg_lf"] == 1.0
    assert re.search(r"ccg_lf +100.00 +100.00 +100.00", capsys.readouterr().out)


def test_a_span_categorizer_keeps_its_scores(nlp, corpus):
    examples = list(create_reader(corpus)(nlp))
    examples[0].reference.spans["sc"] = []
    assert "spans_sc_per_type" not in nlp.evaluate(examples)


def test_the_gradient_reaches_a_shared_tok2vec(corpus):
    config = spacy.util.load_config(ROOT / "configs/parser-tok2vec.cfg", interpolate=True)
    config["initialize"]["components"]["ccg_parser"]["min_count"] = 1
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = list(create_reader(corpus)(nlp))
    nlp.initialize(lambda: examples)
    before = nlp.get_pipe("tok2vec").model.to_bytes()
    # spaCy applies a listener's gradient at the next update.
    for _ in range(2):
        nlp.update(examples, sgd=Adam(0.01, L2=0))
    assert nlp.get_pipe("tok2vec").model.to_bytes() != before
    with nlp.select_pipes(disable="tok2vec"), pytest.raises(CCGError, match="did not run"):
        nlp("Kyle sees cats.")


def test_a_shared_tok2vec_gets_a_gradient_that_is_summed_over_words_like_the_taggers(corpus):
    config = spacy.util.load_config(ROOT / "configs/parser-tok2vec.cfg", interpolate=True)
    config["initialize"]["components"]["ccg_parser"]["min_count"] = 1
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    examples = list(create_reader(corpus)(nlp))
    nlp.initialize(lambda: examples)
    parser, sizes = nlp.get_pipe("ccg_parser"), []
    for batch in (examples[:1], examples):
        docs = [example.predicted for example in batch]
        listener = parser.model.get_ref("tok2vec")
        listener.receive(
            listener.get_batch_id(docs),
            nlp.get_pipe("tok2vec").predict(docs),
            lambda gradients: sizes.append(abs(gradients[0]).sum()),
        )
        parser.update(batch)
    assert sizes[0] > 0 and sizes[1] == pytest.approx(sizes[0], rel=0.05)


def test_the_optimizers_averages_are_used_and_then_put_away(corpus):
    nlp, examples = overfit("ccg_parser", corpus)
    parser, optimizer = nlp.get_pipe("ccg_parser"), Adam(0.01, use_averages=True)
    for _ in range(3):
        nlp.update(examples, sgd=optimizer)
    last, score = parser.to_bytes(), nlp("Kyle sees cats.")._.ccg[0].score
    with nlp.use_params(optimizer.averages):
        saved = safetensors.numpy.load(parser.to_files()["weights.safetensors"])
        assert all((saved[name] == mean).all() for (_, name), mean in optimizer.averages.items())
        assert nlp("Kyle sees cats.")._.ccg[0].score != score
    assert parser.to_bytes() == last and nlp("Kyle sees cats.")._.ccg[0].score == score


def test_examples_without_derivations_teach_nothing(corpus):
    nlp, examples = overfit("ccg_parser", corpus)
    bare = Example.from_dict(nlp.make_doc("No gold here"), {})
    assert nlp.update([bare], sgd=False) == {"ccg_parser": 0}
    assert nlp.update([bare, examples[0]], sgd=False)["ccg_parser"] > 0


def test_a_corpus_that_lost_its_derivations_is_refused(tmp_path):
    nlp = spacy.blank("en")
    DocBin(docs=[Doc(nlp.vocab, ["cats"])]).to_disk(tmp_path / "lost.spacy")
    with pytest.raises(CCGError, match="store_user_data=True"):
        list(create_reader(tmp_path)(nlp))
