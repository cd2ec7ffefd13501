"""The workflow's main steps, one after another, on a toy corpus."""

import shutil

import pytest
import spacy
from samples import PAIRS, ROOT
from spacy.util import load_config

from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.pipeline import weights
from spacy_ccg.training.pairs import read_pairs, sentence_key
from spacy_ccg.workflow.building import annotate, build
from spacy_ccg.workflow.learning import distil, mix, package
from spacy_ccg.workflow.learning.train import train_component

SECRET = "The zebra keeps a secret."
TEXT = ["Kyle sees the cats. The cats sleep.", SECRET, "Ann gave Tom a book."]


def train(name, work, steps=3):
    config = load_config(next((ROOT / "configs").rglob(f"{name}.cfg")))
    config["workflow"]["schedule"] |= {
        "steps": steps,
        "batch_words": 40,
        "warmup": 2,
        "learn_rate": 0.01,
    }
    config["workflow"]["min_count"] = 1
    config.to_disk(work / f"{name}.cfg")
    train_component(work / f"{name}.cfg", work, work / "models" / name)


@pytest.fixture
def data(tmp_path, monkeypatch):
    (tmp_path / "ud/ewt").mkdir(parents=True)
    for split in ("train", "dev", "test"):
        trees = "".join(write_conllu("a", tokens) for tokens, _ in PAIRS)
        (tmp_path / f"ud/ewt/en_ewt-ud-{split}.conllu").write_text(trees)
    for module in (annotate, build, mix):
        monkeypatch.setattr(module, "GOLD", ("ewt",))
    for module in (annotate, build, mix, distil):
        monkeypatch.setattr(module, "WORKERS", 1)
    for module in (build, distil):
        monkeypatch.setattr(module, "held_out_keys", lambda data: {sentence_key([SECRET])})
    monkeypatch.setitem(annotate.TEXTS, "tatoeba", lambda data: TEXT)
    return tmp_path


def test_trees_and_text_become_bundled_weights(data, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_trf")
    work, large = tmp_path / "work", annotate.load_annotator("en_core_web_trf")
    for module in (annotate, mix):
        monkeypatch.setattr(module, "load_annotator", lambda name: large)
    annotate.annotate_treebanks(data, work / "reparsed/trf", "large")
    annotate.annotate_texts(data, work / "parsed", "large", ["tatoeba"])
    build.build_treebank(data, work, lambda *phrase: False, ["ewt"])
    assert len(list(read_pairs(work / "treebank/ewt.train.spacy"))) == len(PAIRS)

    mix.annotate_variants(work, "large")
    for name in ("converter", "accurate", "parser"):
        mix.mix(work, name)
    train("accurate", work, 20)
    distil.distil(data, work, work / "models/accurate", ["tatoeba"])
    labelled = [" ".join(d.words) for _, d in read_pairs(work / "distilled/tatoeba")]
    assert labelled == ["Kyle sees the cats .", "The cats sleep .", "Ann gave Tom a book ."]
    monkeypatch.setattr(mix, "_LABELLED_STRIDE", 1)
    mix.mix_labelled(work, "large")
    assert len(list(read_pairs(work / "corpus/converter/train/labelled"))) == 3
    train("converter", work)
    train("parser", work, 50)

    shutil.copytree(weights.BUNDLE / "ccg_parser", tmp_path / "bundle/ccg_parser")
    monkeypatch.setattr(weights, "BUNDLE", tmp_path / "bundle")
    package.bundle_component(work / "models/parser", "ccg_parser")
    nlp = spacy.blank("en")
    assert len(nlp.add_pipe("ccg_parser").labels) < 50
    words = PAIRS[0].derivation.words
    assert nlp(" ".join(words))._.ccg.supertags == PAIRS[0].derivation.supertags
