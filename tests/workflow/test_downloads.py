"""Archives in the layout of those that `spacy project assets` downloads."""

import io
import tarfile

import pytest
from samples import CONLLU, ROOT
from weasel.util import load_project_config

from spacy_ccg import CCGError
from spacy_ccg.workflow.corpora.outside import OUTSIDE
from spacy_ccg.workflow.corpora.sources import read_treebank
from spacy_ccg.workflow.corpora.subsets import SUBSETS
from spacy_ccg.workflow.corpora.unpack import unpack

MEETINGS = ["data/Academic/all/a.json", "data/Product/all/b.json"]


def download(folder, name, files):
    path = folder / f"assets/{name}.tar.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for inside, text in files.items():
            member = tarfile.TarInfo(f"repository-83d7/{inside}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


def unpacked(folder, **options):
    unpack(folder / "assets", data := folder / "data", **options)
    return sorted(path.relative_to(data).as_posix() for path in data.rglob("*") if path.is_file())


def test_each_subset_is_of_a_download():
    names = {asset["dest"] for asset in load_project_config(ROOT)["assets"]}
    assert {f"assets/{name}.tar.gz" for name in SUBSETS} <= names


def test_only_the_subset_and_the_licence_are_unpacked(tmp_path):
    wanted = ["LICENSE", *MEETINGS]
    download(tmp_path, "talk/meetings", dict.fromkeys([*wanted, "data/Committee/all/c.json"], ""))
    download(tmp_path, "ud/ewt", {"a.conllu": ""})
    assert unpacked(tmp_path, only=["talk"]) == [f"talk/meetings/{name}" for name in wanted]


def test_a_download_that_lacks_a_part_of_its_subset_is_refused(tmp_path):
    download(tmp_path, "talk/meetings", {MEETINGS[0]: ""})
    with pytest.raises(CCGError, match=r"meetings\.tar\.gz lacks data/Product/all/\*"):
        unpacked(tmp_path)


def test_genia_is_scored_on_500_sentences_and_has_no_tree_of_the_thousand(tmp_path):
    lines = [f"Cell|NN|N/N {number}|CD|N\n" for number in range(999)]
    gold = "".join(["# A preface\n\n", *lines, "Kyle|NN|N sees|NN|N -LRB-|X|LRB cats|NN|N\n"])
    others = dict.fromkeys(("geometry/a", "questionbank/b"), "")
    download(tmp_path, "paper", others | {"biomedical/GENIA1000.staggedgold": gold})
    download(tmp_path, "genia", dict.fromkeys(SUBSETS["genia"], CONLLU))
    unpacked(tmp_path)
    scored = OUTSIDE["biomedical"](tmp_path / "data")
    assert [sentence.words[1] for sentence in scored] == [str(number) for number in range(500)]
    trees = read_treebank(tmp_path / "data/genia/future_use.conllu")
    assert [tokens[0].form for tokens in trees] == ["They"]
