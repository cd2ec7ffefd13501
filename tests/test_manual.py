"""The manual's examples run, and print what it says. Those that train or download are left out."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from samples import CONLLU, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def code(page, language):
    return "".join(re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL))


def commands(page):
    lines = code(page, "sh").splitlines()
    return [
        line
        for line in lines
        if line.startswith("spacy-ccg") and not re.search("serve|work/", line)
    ]


def name(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if code(page, "python")], ids=name)
def test_the_python_examples_print_what_the_manual_says(page, capsys):
    exec(code(page, "python"), {})
    said = re.findall(r"^# (.*)", code(page, "python"), re.MULTILINE)
    assert said and capsys.readouterr().out.splitlines() == said


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name)
def test_the_commands_run(page, tmp_path):
    (tmp_path / "corpus").mkdir()
    for text in ("article.txt", "corpus/part.txt"):
        (tmp_path / text).write_text("Kyle sees cats.")
    (tmp_path / "posts.jsonl").write_text('{"id": "a7", "text": "Kyle sees cats."}')
    (tmp_path / "treebank.conllu").write_text(CONLLU)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        ["sh", "-ec", "\n".join(commands(page))], cwd=tmp_path, env=os.environ | path, check=True
    )


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)]*)\)", page.read_text()):
        text = (page.parent / (target or page.name)).read_text(errors="replace")
        titles = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
        assert anchor in {"", *(re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles)}


def test_the_examples_for_contributors_are_in_their_files():
    page = (ROOT / "docs/contributing.md").read_text()
    examples = re.findall(r"From\s`(\S+)`:\n\n```\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```") / 2
    assert [path for path, text in examples if text not in (ROOT / path).read_text()] == []
