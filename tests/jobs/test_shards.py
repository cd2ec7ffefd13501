import os
import subprocess
import sys

import pytest
import spacy

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.mapping import map_to_shards
from spacy_ccg.jobs.pipelines import parsing_pipeline, pipeline_checksum
from spacy_ccg.jobs.workers import map_in_workers


def write(folder, words="abcde", settings="first", **options):
    """Gives the batches that had to be made, and what the shards hold."""
    made = []

    def make(batch):
        made.append("".join(batch))
        return made[-1].upper().encode()

    map_to_shards(make, words, folder, settings, size=2, **options)
    assert (folder / "_SUCCESS").exists()
    return made, [path.read_text() for path in sorted(folder.glob("*.spacy"))]


def test_finished_shards_are_kept(tmp_path):
    assert write(tmp_path) == (["ab", "cd", "e"], ["AB", "CD", "E"])
    assert write(tmp_path) == ([], ["AB", "CD", "E"])


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers can share a closure")
def test_workers_give_the_same_in_order(tmp_path):
    assert write(tmp_path, workers=2)[1] == ["AB", "CD", "E"]
    assert map_in_workers(abs, range(0, -9, -1), 2) == list(range(9))


@pytest.mark.parametrize("pattern", ["000002*", ".000002*"])
@pytest.mark.parametrize("content", ["", "C", "XX"])
def test_a_shard_is_made_again_if_it_or_its_receipt_is_damaged(tmp_path, pattern, content):
    write(tmp_path)
    next(tmp_path.glob(pattern)).write_text(content)
    assert write(tmp_path) == (["cd"], ["AB", "CD", "E"])


def test_stale_shards_are_replaced_but_other_files_are_refused(tmp_path):
    write(tmp_path)
    assert write(tmp_path, "abx") == (["x"], ["AB", "X"])
    assert write(tmp_path, "abx", "second") == (["ab", "x"], ["AB", "X"])
    (tmp_path / "mine.spacy").write_text("mine")
    with pytest.raises(CCGError, match=r"mine\.spacy is no shard"):
        write(tmp_path)
    assert (tmp_path / "mine.spacy").read_text() == "mine"


def test_a_second_run_into_the_folder_is_refused_and_harms_nothing(tmp_path):
    def make(batch):
        with pytest.raises(CCGError, match="another run is writing"):
            write(tmp_path)
        return b"whole"

    map_to_shards(make, "a", tmp_path, "")
    assert [path.read_text() for path in tmp_path.glob("*.spacy")] == ["whole"]


def test_a_model_that_changed_under_its_name_is_refused(run, tmp_path):
    nlp, line = spacy.blank("en"), "parse input -f auto --shards out --model model"
    nlp.to_disk(tmp_path / "model")
    assert run(line, "Cats sleep.")[2] == run(line, "Cats sleep.")[2] == 0
    nlp.tokenizer.add_special_case("Cats", [{"ORTH": "Cat"}, {"ORTH": "s"}])
    nlp.to_disk(tmp_path / "model")
    assert "with this model" in run(line, "Cats sleep.")[2]


def test_a_pipelines_checksum_is_the_same_in_another_process():
    code = (
        "from spacy_ccg.jobs.pipelines import *\n"
        "for name in (None, 'en_core_web_sm'): print(pipeline_checksum(parsing_pipeline(name)))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    found = subprocess.check_output([sys.executable, "-c", code], text=True, env=environment)
    own = [pipeline_checksum(parsing_pipeline(name)) for name in (None, "en_core_web_sm")]
    assert found.split() == own and own[0] != own[1]
