import json

import pytest
import spacy
from samples import PAIRS

from spacy_ccg import CCGError
from spacy_ccg.formats import auto, parg
from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.formats.entry import Entry
from spacy_ccg.grammar import Grammar
from spacy_ccg.training.own_treebank import read_treebank
from spacy_ccg.training.scoring import score

ENTRIES = [Entry(f"a.{number}", [pair.derivation]) for number, pair in enumerate(PAIRS, 1)]
GOOD = "".join(map(auto.write, ENTRIES))


@pytest.fixture
def sections(tmp_path):
    for section in ("00", "01", "02", "21", "23"):
        (tmp_path / f"AUTO/{section}").mkdir(parents=True)
        (tmp_path / f"AUTO/{section}/a.auto").write_text(f"ID=bad\n(<T S 0 1>\n{GOOD}")
    return tmp_path / "AUTO"


def test_ccgbanks_sections_give_the_splits_and_a_bad_tree_is_left_out(sections, capsys):
    counts = {split: len(own) for split, own in read_treebank(sections, None).pairs.items()}
    assert counts == {"train": 2 * len(PAIRS), "dev": len(PAIRS), "test": len(PAIRS)}
    assert "a.auto, line 2: the tree is not closed" in capsys.readouterr().err


def test_a_tenth_of_a_treebank_without_splits_is_held_out(tmp_path):
    (tmp_path / "a.auto").write_text(GOOD * 10)
    pairs = read_treebank(tmp_path / "a.auto", None).pairs
    assert (len(pairs["train"]), len(pairs["dev"])) == (9 * len(PAIRS), len(PAIRS))


def test_parg_files_give_the_gold_and_the_kinds_that_they_lack_are_not_scored(sections, tmp_path):
    lines = "".join(map(parg.write, reversed(ENTRIES))).splitlines(keepends=True)
    (tmp_path / "a.parg").write_text("".join(line for line in lines if "NP[nb]/N" not in line))
    references = read_treebank(sections, None, tmp_path / "a.parg").references["test"]
    assert references[0].ignored == {("NP[nb]/N", 1)}
    assert score(references, (pair.derivation for pair in PAIRS))["labelled"]["f1"] == 100
    (tmp_path / "a.parg").write_text(parg.write(ENTRIES[0]))
    with pytest.raises(CCGError, match=r"no a\.parg with the sentence 'a\.2'"):
        read_treebank(sections, None, tmp_path / "a.parg")


@pytest.mark.parametrize(
    "options", ["--steps 5", "--steps 90 --language xx", "--steps 5 --trees trees.conllu"]
)
def test_a_trained_pipeline_has_just_the_treebanks_categories(run, sections, tmp_path, options):
    (tmp_path / "trees.conllu").write_text("".join(write_conllu("a", own) for own, _ in PAIRS))
    output, _, status = run(f"train {sections} --output out {options}")
    assert not status and "| test" in output
    labels = spacy.load(tmp_path / "out/model").pipe_labels
    name = "ccg_converter" if "trees" in options else "ccg_parser"
    assert set(labels[name]) == set(Grammar.from_trees(d.root for _, d in PAIRS).supertags)
    assert json.loads((tmp_path / "out/scores.json").read_text())["test"]["supertag_accuracy"] > 60
