"""The extensions, built with AddressSanitizer, on numbers that no model would give."""

import os
import shutil
import subprocess
import sys
import sysconfig

import pytest
from samples import ROOT

from spacy_ccg.models.integer import kernels

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("g++"), reason="needs GCC on Linux"
)

DECODER = """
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
KERNELS = """
import numpy as np
from {name} import Affine, elu, gelu, lstm, tree_lstm

random, finite = np.random.default_rng(0), set()

def numbers(*shape, odd=0):
    array = random.normal(size=shape).astype(np.float32)
    array[random.random(shape) < odd] = random.choice([np.nan, np.inf, 1e38, 1e-44])
    return array

def layer(inputs, outputs):
    return Affine(numbers(outputs, inputs), numbers(outputs))

for _ in range(150):
    size, odd = random.integers(1, 70), random.choice([0, 0.01])
    lengths = random.integers(0, 5, random.integers(0, 110))
    words = lengths.sum()
    known = layer(size + 3, 8 * size)(numbers(words, size + 3, odd=odd))
    states = np.empty((words, 2 * size), np.float32)
    gates, rows = known[:, : 4 * size].copy(), random.permutation(words)
    lstm(layer(size, 4 * size), gates, rows, lengths, random.integers(2), states[:, size:])
    layers = layer(size, 3 * size), layer(size, size), layer(size, 4 * size)
    depths = np.sort(random.integers(0, 4, words))
    found = tree_lstm(*layers, known, random.permutation(words), rows, depths)
    elu(found.reshape(-1)), gelu(found.reshape(-1))
    finite.add(bool(np.isfinite(found).all()))
    assert odd or np.isfinite(states[:, size:]).all()
print(True in finite)
"""


def run_sanitised(source, driver, folder, *flags):
    def output(*command, **options):
        return subprocess.check_output(command, cwd=folder, text=True, **options).strip()

    output(sys.executable, "-m", "cython", "--cplus", source, "-o", "source.cpp")
    flags += ("-O0", "-shared", "-fPIC", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS")
    flags += ("-fno-sanitize-recover=all", f"-I{sysconfig.get_path('include')}")
    output("g++", *flags, "source.cpp", "-o", f"{source.stem}.so")
    libraries = (output("g++", f"-print-file-name=lib{name}.so") for name in ("asan", "stdc++"))
    checked = {"LD_PRELOAD": " ".join(libraries), "ASAN_OPTIONS": "detect_leaks=0"}
    environment = os.environ | checked | {"PYTHONMALLOC": "malloc"}
    return output(sys.executable, "-c", driver, env=environment)


def test_the_decoder_touches_no_stray_memory_on_nan_infinities_or_empty_input(tmp_path):
    assert run_sanitised(ROOT / "spacy_ccg/decoding/_astar.pyx", DECODER, tmp_path) == "[0, 1, 2]"


@pytest.mark.skipif(kernels() is None, reason="the integer layers need x86 with AVX2")
def test_the_kernels_touch_no_stray_memory_at_any_size(tmp_path):
    name = kernels().__name__.rpartition(".")[2]
    source, driver = ROOT / f"spacy_ccg/models/{name}.pyx", KERNELS.format(name=name)
    assert run_sanitised(source, driver, tmp_path, "-march=native") == "True"
