"""What `import spacy_ccg` does, in a fresh interpreter."""

import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
from samples import ROOT


def python(folder, *arguments, path=ROOT):
    environment = os.environ | {"PYTHONPATH": str(path)}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, text=True, capture_output=True
    )
    return done.stdout.strip() or done.stderr.strip().splitlines()[-1]


@pytest.mark.parametrize("imports", ["spacy_ccg, spacy", "spacy, spacy_ccg"])
def test_any_script_gets_the_attributes_and_load_in_either_order(imports, tmp_path):
    script = tmp_path / "spacy-ccg.py"
    script.write_text(
        f"import {imports}\nprint(spacy.tokens.Doc.has_extension('ccg'), spacy_ccg.load.__name__)"
    )
    assert python(tmp_path, script) == "True load"


def test_the_command_starts_without_spacy_or_pytorch(tmp_path):
    program = "import sys, spacy_ccg.cli; print({'spacy', 'torch'} & set(sys.modules))"
    assert python(tmp_path, "-c", program) == "set()"


def test_a_clone_borrows_the_installed_decoder_only_if_its_source_is_the_same(tmp_path):
    built = (f"*{suffix}" for suffix in EXTENSION_SUFFIXES)
    ignored = shutil.ignore_patterns("bundled", "*.c", "*.cpp", *built)
    clone = shutil.copytree(ROOT / "spacy_ccg", tmp_path / "spacy_ccg", ignore=ignored)
    program = (
        "from spacy_ccg.decoding import _astar, decoder; print(decoder.__file__, _astar.FOUND)"
    )
    assert python(tmp_path, "-c", program) == f"{clone / 'decoding/decoder.py'} 0"
    (clone / "decoding/_astar.pyx").write_text("# changed")
    assert "has not been compiled. In that clone, run" in python(tmp_path, "-c", program)
