import shlex
import sys

import pytest

from spacy_ccg.cli import main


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
