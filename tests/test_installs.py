"""Each kind of package goes into a clean environment, and does the main job there offline."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from samples import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX environments")

DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
# The extra `accurate` holds the other tests to the oldest PyTorch, so these take the newest.
OLDEST = [re.sub(r">=([^,]*).*", r"==\1", line) for line in DECLARED if "torch" not in line]
OFFLINE = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("the job must not use the network")

sys.addaudithook(refuse)
"""
JOB = """
from importlib.resources import files
import spacy
from spacy.tokens import Doc

nlp = spacy.blank("en")
nlp.add_pipe("ccg_converter")
tree = {"tags": ["NNP", "VBZ", "NNS"], "heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
doc = nlp(Doc(nlp.vocab, ["Kyle", "sees", "cats"], **tree))
package = files("spacy_ccg")
assert "site-packages" in str(package) and doc._.ccg[0].category == "S[dcl]"
assert (package / "py.typed").is_file() and (package / "server/page/page.js").is_file()
"""


def call(folder, *command, **options):
    # The flags shorten the three builds.
    environment = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
    environment |= dict.fromkeys(("CFLAGS", "CXXFLAGS"), "-O0 -g0") | options.pop("env", {})
    done = subprocess.run(
        command, cwd=folder, env=environment, text=True, capture_output=True, **options
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def install(environment, *requirements):
    pip = environment / "bin/python", "-m", "pip", "install", "--quiet", "--no-compile"
    call(environment, *pip, *requirements)


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """The wheel is built from the sdist."""
    folder = tmp_path_factory.mktemp("dist")
    call(folder, sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return {"wheel": next(folder.glob("*.whl")), "sdist": next(folder.glob("*.tar.gz"))}


@pytest.fixture(scope="module")
def with_pytorch(tmp_path_factory):
    """The newest PyTorch is installed once, and the environment is copied."""
    folder = tmp_path_factory.mktemp("base")
    call(folder, sys.executable, "-m", "venv", folder)
    install(folder, "torch")
    return folder


@pytest.fixture
def environment(with_pytorch, tmp_path):
    folder = shutil.copytree(with_pytorch, tmp_path / "env", symlinks=True, copy_function=os.link)
    (tmp_path / "sitecustomize.py").write_text(OFFLINE)
    return folder


def check_the_main_job(environment):
    offline = {"PYTHONPATH": str(environment.parent), "PYTHONDONTWRITEBYTECODE": ""}
    command = environment / "bin/spacy-ccg", "parse", "--format", "clauses"
    output = call(environment, *command, input="Tom sleeps.", env=offline)
    assert 'Name x1 "tom"' in output and 'sleep "v.01"' in output
    call(environment, environment / "bin/python", "-c", JOB, env=offline)


def test_the_sdist_installs(environment, packages):
    install(environment, packages["sdist"])
    check_the_main_job(environment)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_the_last_commit_installs_from_git(environment):
    install(environment, f"git+{ROOT.as_uri()}")
    check_the_main_job(environment)


def test_the_wheel_installs_and_works_with_the_oldest_dependencies(environment, packages):
    install(environment, packages["wheel"], *OLDEST, "pytest", "hypothesis")
    check_the_main_job(environment)
    # Python in a clone imports the clone's source, which has no compiled extensions.
    call(environment, "tar", "-xf", packages["sdist"], "-C", environment.parent)
    clone = next(environment.parent.glob("spacy_ccg-*"))
    program = "import spacy_ccg as s; print(s.__file__, s.load()('It rains.')._.ccg[0].category)"
    output = call(clone, environment / "bin/python", "-c", program)
    assert output == f"{clone / 'spacy_ccg/__init__.py'} S[dcl]\n"
    tests = shutil.copytree(ROOT / "tests", environment.parent / "copy/tests")
    chosen = "test_stored.py", "pipeline/test_training.py", "jobs/test_memory.py"
    command = (
        environment / "bin/python",
        "-m",
        "pytest",
        "-k",
        "stored or learns or (vocabulary and not small)",
    )
    assert " passed" in call(tests, *command, *chosen, env={"PYTHONPATH": str(tests)})
