"""The decoder, built with AddressSanitizer, on scores that no model would give."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from samples import ROOT

DRIVER = """
import numpy as np
from _astar import FOUND, Search

random, outcomes = np.random.default_rng(0), set()
for _ in range(1500):
    tags, length = random.integers(1, 40), random.integers(0, 14)
    rules = random.integers([0, -1, 0], tags + 3, (random.integers(0, 400), 3)).astype(np.int32)
    search = Search(tags + 3, tags, rules, random.random(len(rules)), range(0, tags, 2))
    scores = [-random.exponential(3, (length, n)).astype(np.float32) for n in (tags, length)]
    for array in scores:
        odd = random.random(array.shape) < random.choice([0, 0.1, 1])
        array[odd] = random.choice([np.nan, np.inf, -np.inf, 0, 1e38], odd.sum())
    spans = random.integers(-1, 9, (random.choice([0, 0, 3]), 4)).tolist()
    nbest, budget = random.choice([1, 1, 5]), random.choice([1, 3000, 200_000])
    try:
        outcome, found = search.run(*scores, (0.01, 0), nbest, budget, spans)
    except ValueError:
        assert length == 0 or spans
        continue
    outcomes.add(outcome)
    assert all(sum(step < tags for step in steps) == length for _, steps in found)
print(sorted(outcomes))
"""


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("g++"), reason="needs GCC on Linux")
def test_random_scores_nan_infinities_and_empty_input_touch_no_stray_memory(tmp_path):
    def output(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options).strip()

    shutil.copy(ROOT / "spacy_ccg/decoding/_astar.pyx", tmp_path)
    output(sys.executable, "-m", "cython", "--cplus", "_astar.pyx")
    flags = "-O0 -g -shared -fPIC -fsanitize=address,undefined -fno-sanitize-recover=all"
    include = f"-I{sysconfig.get_path('include')}"
    output("g++", *flags.split(), "-D_GLIBCXX_ASSERTIONS", include, "_astar.cpp", "-o", "_astar.so")
    libraries = (output("g++", f"-print-file-name=lib{name}.so") for name in ("asan", "stdc++"))
    checked = {"LD_PRELOAD": " ".join(libraries), "ASAN_OPTIONS": "detect_leaks=0"}
    environment = os.environ | checked | {"PYTHONMALLOC": "malloc"}
    assert output(sys.executable, "-c", DRIVER, env=environment) == "[0, 1, 2]"
