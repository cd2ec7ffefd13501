import shlex
import tarfile

import pytest
import typer
from samples import PAIRS, ROOT, derive, links, pair_of
from weasel.util import load_project_config

from spacy_ccg import CCGError, cli
from spacy_ccg.grammar import Grammar
from spacy_ccg.training import augment
from spacy_ccg.training.own_treebank import read_treebank
from spacy_ccg.training.pairs import Pair, read_pairs, write_pairs
from spacy_ccg.workflow.__main__ import app
from spacy_ccg.workflow.building.export import export
from spacy_ccg.workflow.corpora.pmb import export_pmb
from spacy_ccg.workflow.corpora.unpack import unpack

HYPHENATED = pair_of(
    "Well/UH/6/discourse ,/,/6/punct first/JJ/5/amod -/HYPH/5/punct class/NN/6/compound"
    " seats/NNS/0/root ././6/punct"
)


@pytest.fixture
def exported(tmp_path):
    for split in ("train", "dev"):
        write_pairs(PAIRS, tmp_path / f"treebank/ewt.{split}.spacy")
    export(tmp_path / "treebank", tmp_path / "auto")
    return tmp_path / "auto"


def test_the_exported_corpus_has_credits_and_imports_unchanged(exported, tmp_path):
    assert "CC BY-SA 4.0" in (exported / "CREDITS.txt").read_text()
    read = read_treebank(exported, exported).pairs["dev"]
    assert [(tokens, d.root) for tokens, d in read] == [
        (tokens, d.root) for tokens, d in read_pairs(tmp_path / "treebank/ewt.dev.spacy")
    ]


def test_the_pmb_brings_its_own_categories(data, tmp_path):
    export_pmb(data, tmp_path)
    trees = [derivation.root for _, derivation in read_treebank(tmp_path, None).pairs["dev"]]
    supertags = Grammar.from_trees(trees).supertags
    assert len(trees) > 750 and {"N/PP", "PR"} <= set(supertags) and "NP[nb]/N" not in supertags


def test_a_transcript_has_no_case_marks_or_split_hyphens():
    tokens, derivation = augment.as_transcript(HYPHENATED)
    assert derivation.words == ("well", "first-class", "seats")
    assert [token.head for token in tokens] == [2, 2, 2]
    assert "first-class 1 seats" in links(derivation)


def test_an_aside_loses_its_commas_in_a_transcript():
    aside = derive(
        "(S-1 (NP-SBJ (NNS Cats)) (PRN (, ,) (S (NP-SBJ (PRP I)) (VP (VBP think) (SBAR (-NONE- 0)"
        " (S (-NONE- *T*-1))))) (, ,)) (VP (VBP sleep)))"
    )
    tokens = [PAIRS[0].tokens[0]._replace(form=w, head=5) for w in aside.words]
    stripped = augment.strip_punctuation(Pair(tokens, aside)).derivation
    assert stripped.words == ("Cats", "I", "think", "sleep") and links(stripped) == links(aside)


def test_version_1_trees_put_the_conjunction_on_the_first_conjunct():
    tokens = augment.as_version_1(PAIRS[3]).tokens
    assert (tokens[1].head, tokens[4].label) == (0, "dobj")


def test_an_archive_cannot_write_outside_the_data_folder(tmp_path):
    with tarfile.open(tmp_path / "bad.tar.xz", "w:xz") as archive:
        archive.addfile(tarfile.TarInfo("../outside"))
    with pytest.raises(CCGError, match="would lie outside"):
        unpack(tmp_path, tmp_path / "data")
    assert not (tmp_path / "outside").exists()


def test_githubs_archives_unpack_to_the_same_places_as_local_ones(tmp_path):
    (tmp_path / "file").write_text("text")
    (tmp_path / "archives/ud").mkdir(parents=True)
    for name, mode, inside in (
        ("ud/ewt.tar.gz", "w:gz", "EWT-15d6"),
        ("ud.tar.xz", "w:xz", "ud/atis"),
    ):
        with tarfile.open(tmp_path / "archives" / name, mode) as archive:
            archive.add(tmp_path / "file", f"{inside}/a.conllu")
    unpack(tmp_path / "archives", tmp_path / "data")
    assert sorted(path.parent.name for path in tmp_path.glob("data/ud/*/a.conllu")) == [
        "atis",
        "ewt",
    ]


def test_every_line_of_the_project_file_is_a_valid_command():
    steps = typer.main.get_command(app).commands
    project = load_project_config(ROOT)
    lines = [shlex.split(line) for command in project["commands"] for line in command["script"]]
    own = [words[3:] for words in lines if words[2] == "spacy_ccg.workflow"]
    assert {words[0] for words in own} == set(steps)
    for name, *arguments in own:
        steps[name].make_context(name, arguments)
    for name, *arguments in (words[3:] for words in lines if words[2] == "spacy_ccg"):
        typer.main.get_command(cli.app).commands[name].make_context(name, arguments)
