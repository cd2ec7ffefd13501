import os
import shlex
import sys
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import settings

import spacy_ccg
from spacy_ccg.cli import main
from spacy_ccg.workflow.corpora.unpack import unpack

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
torch.set_num_threads(1)

_ROOT = Path(__file__).parents[1]
# The folders that may hold the outside data: as .tar.xz archives, or from `spacy project assets`.
_GIVEN = os.environ.get("SPACY_CCG_ARCHIVES")
_PLACES = [Path(_GIVEN)] if _GIVEN else [_ROOT.parent / "shared/data", _ROOT / "assets"]
_SOURCES = "paper reference text pmb craft ud gum masc3 domains meaning".split()


def pytest_collection_modifyitems(items):
    """The installs take longest, so they start first and the other worker does the rest."""
    items.sort(key=lambda item: item.path.name != "test_installs.py")


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The outside test sets, unpacked."""
    archives = next((place for place in _PLACES if any(place.glob("paper.tar.*"))), None)
    if archives is None:
        pytest.skip(f"the outside data is not in {_PLACES[-1]}; run 'spacy project assets'")
    folder = tmp_path_factory.mktemp("data")
    unpack(archives, folder, only=_SOURCES)
    return folder


@pytest.fixture(scope="session")
def nlp():
    return spacy_ccg.load()


@pytest.fixture(scope="session")
def converting_nlp():
    pipeline = spacy.load("en_core_web_sm")
    pipeline.add_pipe("ccg_converter")
    return pipeline


@pytest.fixture(params=["nlp", "converting_nlp"])
def either(request):
    """The parser, and then the converter."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command on a file named `input`. Gives its output, its errors and its exit status."""

    def command(line, content=""):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "input").write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "argv", ["spacy-ccg", *shlex.split(line)])
        with pytest.raises(SystemExit) as status:
            main()
        return *capsys.readouterr(), status.value.code

    return command
