"""Which weights and rules a component has: by name, for a language, and undamaged."""

import json
import shutil
import subprocess
import sys

import pytest
import spacy
from samples import PAIRS, ROOT
from spacy.training import Example

import spacy_ccg
from spacy_ccg import CCGError
from spacy_ccg.pipeline import weights
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.training.pairs import pair_doc
from spacy_ccg.workflow.learning.package import bundle_component

TINY = ROOT / "tests/stored/0.2.0/pipeline"
SMALL = {"@architectures": "spacy_ccg.Parser.v1", "width": 32, "affix_rows": 500}


@pytest.fixture
def saved(tmp_path):
    spacy.load(TINY, exclude=["ccg_lemmatizer"]).to_disk(tmp_path)
    return tmp_path


def zero_second_half(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: [path.unlink() for path in folder.iterdir()], "'model.json' is missing"),
        (shutil.rmtree, "'model.json' is missing"),
        (lambda folder: (folder / "weights.safetensors").unlink(), "safetensors' is missing"),
        (lambda folder: zero_second_half(folder / "weights.safetensors"), "tensors is damaged"),
        (lambda folder: (folder / "weights.safetensors").write_bytes(b"{"), "tensors is damaged"),
        (lambda folder: zero_second_half(folder / "model.json"), "model.json is damaged"),
        (
            lambda folder: shutil.copytree(
                folder.parent / "ccg_converter", folder, dirs_exist_ok=1
            ),
            "not those of a ccg_parser",
        ),
    ],
)
def test_a_damaged_component_does_not_load(saved, damage, message):
    damage(saved / "ccg_parser")
    with pytest.raises(CCGError, match=f"ccg_parser: .*{message}"):
        spacy.load(saved)


@pytest.mark.parametrize("name", ["ccg_parser", "ccg_converter", "ccg_lemmatizer"])
def test_another_language_does_not_get_the_english_weights(name):
    nlp = spacy.blank("de")
    nlp.add_pipe(name)
    assert not nlp.pipe_labels.get(name)
    with pytest.raises(CCGError, match="for the language 'en', and the pipeline's is 'de'"):
        nlp("Die Katze schläft.")


def test_trained_weights_state_their_language(tmp_path):
    german = spacy.blank("de")
    german.add_pipe("ccg_parser", config={"model": SMALL})
    german.initialize(lambda: [example_of(pair_doc(german.vocab, pair)) for pair in PAIRS])
    german.to_disk(tmp_path)
    header = json.loads((tmp_path / "ccg_parser/model.json").read_text())
    assert (header["name"], header["language"]) == (None, "de")
    assert len(spacy.load(tmp_path)("Die Katze schläft.")._.ccg.supertags) == 4
    with pytest.raises(CCGError, match="trained on the language 'de', not on 'en'"):
        spacy.load(tmp_path, config={"nlp": {"lang": "en"}})
    english = spacy.blank("en")
    english.add_pipe("ccg_parser", source=german)
    with pytest.raises(CCGError, match="trained on the language 'de', not on 'en'"):
        english("Cats sleep.")


@pytest.mark.parametrize("config", [{"weights": None}, {"model": SMALL}])
def test_a_component_without_weights_says_so_even_when_saved(config, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_parser", config=config)
    nlp.to_disk(tmp_path)
    for pipeline in (nlp, spacy.load(tmp_path)):
        with pytest.raises(CCGError, match="has no weights"):
            pipeline("Kyle sees cats.")


def test_weights_are_bundled_under_a_name_and_bring_their_own_shape(monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "BUNDLE", tmp_path)
    config = {"components.ccg_parser.weights": "tiny"}
    with pytest.raises(CCGError, match="no bundled weights named 'tiny'; it has 'fast'"):
        spacy_ccg.load(config=config)
    shutil.copytree(TINY / "ccg_parser", tmp_path / "ccg_parser")
    shutil.copytree(TINY / "ccg_converter", tmp_path / "ccg_converter")
    bundle_component(TINY, "ccg_parser", "tiny")
    nlp = spacy_ccg.load(config=config)
    assert len(nlp.pipe_labels["ccg_parser"]) == 9
    assert nlp("Kyle sees cats.")._.ccg[0].category == "S[dcl]"
    parser = nlp.get_pipe("ccg_parser")
    assert (parser.weights, parser.model.attrs["settings"].width) == ("tiny", 16)


def test_the_labels_are_known_before_the_first_parse():
    nlp = spacy_ccg.load()
    before = nlp.pipe_labels["ccg_parser"]
    nlp("Cats sleep.")
    assert "N/N" in before and before == nlp.pipe_labels["ccg_parser"]


@pytest.mark.parametrize(("learn", "lemma"), [(False, "child"), (True, "children")])
def test_initialize_keeps_the_lemma_rules_unless_told_to_learn(learn, lemma):
    nlp = spacy.blank("en")
    lemmatizer = nlp.add_pipe("ccg_lemmatizer")
    if learn:
        nlp.config["initialize"]["components"]["ccg_lemmatizer"] = {"learn": True}
    gold = {"tags": ["NNS"], "lemmas": ["cat"]}
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("cats"), gold)])
    assert lemmatizer.lemmatize("children", "NNS") == lemma


FORKING = """
import multiprocessing, sys, spacy, torch

def child():
    torch.set_num_threads(3)
    nlp("Kyle sees cats. " * 300)
    print(torch.get_num_threads())

nlp = spacy.load(sys.argv[1], exclude=["ccg_converter"])
nlp.get_pipe("ccg_parser").integers = False
torch.set_num_threads(2)
torch.ones(1000, 1000).exp()
if __name__ == "__main__":
    process = multiprocessing.get_context(sys.argv[2]).Process(target=child, daemon=True)
    process.start()
    process.join(300)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.parametrize("method", ["fork", "forkserver"])
def test_a_forked_process_parses_and_keeps_its_thread_count(method, tmp_path):
    (tmp_path / "script.py").write_text(FORKING)
    assert subprocess.check_output([sys.executable, tmp_path / "script.py", TINY, method]) == b"3\n"
