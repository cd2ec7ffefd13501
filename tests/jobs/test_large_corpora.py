"""Real processes, some of which the tests kill."""

import gzip
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil
import pytest
from samples import CONLLU

from spacy_ccg.jobs.workers import spare_cores

TEXT = "".join(f"Kim has {n} cats. They sleep all day in box {n}.\n\n" for n in range(1300))
SHARDED = "-f auto --shards out --shard-words 1 --workers 2"
# With chunks this small, a short text fills more than one window of shards.
PROGRAM = (
    "from spacy_ccg import cli; from spacy_ccg.jobs import job; job._MOST_WORDS = 400; cli.main()"
)


def start(line, folder, **options):
    command = [sys.executable, "-c", PROGRAM, *line.split()]
    with (folder / "input").open() as text:
        return psutil.Popen(command, cwd=folder, text=True, **{"stdin": text, **options})


def wait_for(find, run):
    """Only for what must come, and stay, for as long as the run's input is held open."""
    while not (found := find()):
        assert run.poll() is None
        time.sleep(0.01)
    return found


def held_open(line, folder, text, **options):
    """A run that has read the text, and cannot end until its input is closed."""
    run = start(line, folder, stdin=subprocess.PIPE, **options)
    run.stdin.write(text)
    run.stdin.flush()
    return run


def joined(folder):
    return "".join(path.read_text() for path in sorted(folder.glob("[0-9]*")))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    (folder / "input").write_text(TEXT)
    output, _ = start("parse - -f auto", folder, stdout=subprocess.PIPE).communicate()
    assert output.count("ID=") == 2600 and "ID=2600 " in output
    return output


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "input").write_text(TEXT)
    return tmp_path


def test_two_workers_number_running_text_as_one_does(plain, folder):
    assert start("parse - -f auto --workers 2 -o out.gz", folder).wait() == 0
    assert gzip.decompress((folder / "out.gz").read_bytes()).decode() == plain


def test_a_killed_run_leaves_no_workers_and_resumes_with_nothing_lost_or_doubled(plain, folder):
    run, out = held_open(f"parse - {SHARDED}", folder, TEXT), folder / "out"
    finished = wait_for(lambda: list(out.glob("000001*")), run)[0]
    workers, written = run.children(), finished.stat().st_mtime_ns
    run.kill()
    run.wait()
    while any(worker.is_running() and worker.status() != "zombie" for worker in workers):
        time.sleep(0.01)
    assert len(workers) == 2 and not (out / "_SUCCESS").exists()
    assert start(f"parse - {SHARDED}", folder).wait() == 0
    assert joined(out) == plain and finished.stat().st_mtime_ns == written
    assert (out / "_SUCCESS").exists() and not list(out.glob(".*.part"))


def test_a_killed_worker_ends_a_plain_run_with_a_message_and_no_output(folder):
    run = held_open("parse - --workers 2 -o out", folder, TEXT[:3000], stderr=subprocess.PIPE)
    for worker in wait_for(lambda: len(found := run.children()) == 2 and found, run):
        worker.kill()
    assert run.communicate(TEXT[:3000])[1].startswith("error: a worker process was killed")
    assert [path.name for path in folder.iterdir()] == ["input"]


def test_a_terminated_run_leaves_no_unfinished_file(folder):
    run = held_open("parse - -o out", folder, "Cats sleep.\n")
    wait_for(lambda: list(folder.glob(".*.part")), run)
    run.terminate()
    assert run.wait() == 143 and [path.name for path in folder.iterdir()] == ["input"]


def test_ray_gives_the_same_records_though_a_worker_is_killed(plain, folder):
    pytest.importorskip("ray.data")
    environment = os.environ | {"RAY_ADDRESS": "local", "RAY_USAGE_STATS_ENABLED": "0"}
    script = [sys.executable, Path(__file__).with_name("dying_worker.py")]
    line = f"parse - {SHARDED} --ray".split()
    subprocess.run([*script, *line], cwd=folder, env=environment, input=TEXT.encode(), check=True)
    assert joined(folder / "out") == plain and not list(folder.glob("out/.*.part"))
    assert (folder / "listening").read_text() == "127.0.0.1"


@pytest.mark.parametrize(
    ("options", "size", "uses_workers"),
    [("", 9000, True), ("", 900, False), ("--workers 1", 9000, False)],
)
def test_only_a_large_input_gets_workers_unasked(run, monkeypatch, options, size, uses_workers):
    expected, submitted = run("parse input -f json --workers 1", TEXT[:size]), []
    submit = ProcessPoolExecutor.submit
    monkeypatch.setattr(ProcessPoolExecutor, "submit", lambda *a: submitted.append(a) or submit(*a))
    monkeypatch.setattr("spacy_ccg.cli.running.spare_cores", lambda: 2)
    monkeypatch.setattr("spacy_ccg.cli.running._WORDS_ALONE", 300)
    assert run(f"parse input -f json {options}", TEXT[:size]) == expected
    assert bool(submitted) == uses_workers


@pytest.mark.parametrize(
    ("cpus", "quota", "threads", "expected"),
    [(64, "max 100000", "", 8), (3, "", "", 3), (64, "150000 100000", "", 2), (64, "", "1", 1)],
)
def test_the_spare_cores_keep_every_limit(monkeypatch, tmp_path, cpus, quota, threads, expected):
    (tmp_path / "cpu.max").write_text(quota)
    monkeypatch.setattr("spacy_ccg.jobs.workers._CPU_QUOTA", tmp_path / "cpu.max")
    monkeypatch.setattr(os, "process_cpu_count", lambda: cpus)
    monkeypatch.setenv("OMP_NUM_THREADS", threads)
    assert spare_cores() == expected


def test_files_folders_and_gzip_are_read_in_order(run, tmp_path):
    (tmp_path / "texts/sub").mkdir(parents=True)
    (tmp_path / "texts/a.txt").write_text("Ants run")
    (tmp_path / "texts/.hidden").write_text("Not this")
    (tmp_path / "texts/sub/b.txt.gz").write_bytes(gzip.compress(b"Bees fly\n"))
    assert (
        run(r"parse texts input -f '%w \n'", "Cats sleep")[0] == "Ants run\nBees fly\nCats sleep\n"
    )


def test_a_folder_of_trees_may_hold_other_files(run, tmp_path):
    (tmp_path / "trees.conllu").write_text(CONLLU)
    assert run("convert . -f ptb", "A README")[0] == run("convert input -f ptb", CONLLU)[0] != ""


def test_a_cut_off_gzip_file_is_refused(run, tmp_path):
    (tmp_path / "in.gz").write_bytes(gzip.compress(b"Cats sleep.\n")[:-9])
    assert "not a whole gzip file" in run("parse in.gz -o out")[2]
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("change", ["-f json", "-f auto --nbest 2", "-f auto input"])
def test_shards_of_another_job_are_never_mixed_in_or_removed(run, tmp_path, change):
    run("parse input -f auto --shards out", "Cats sleep.")
    before = sorted((tmp_path / "out").iterdir())
    assert "use an empty folder" in run(f"parse input --shards out {change}", "Cats sleep.")[2]
    assert sorted((tmp_path / "out").iterdir()) == before


def test_a_resumed_run_reports_the_faults_of_finished_shards(run):
    broken = CONLLU.replace("\t2\tobj", "\t7\tobj")
    first = run("convert input --shards out", broken)
    assert "line 4" in first[1] and run("convert input --shards out", broken) == first


@pytest.mark.parametrize("line", ["parse input -f json", "convert trees.auto -f json"])
def test_workers_that_are_spawned_as_on_macos_give_the_same(run, monkeypatch, line):
    run("convert input -f auto -o trees.auto", CONLLU * 60)
    expected, context = run(line, TEXT[:3000]), multiprocessing.get_context("spawn")
    for module in ("workers", "stream"):
        monkeypatch.setattr(f"spacy_ccg.jobs.{module}.CONTEXT", context)
    assert run(f"{line} --workers 2", TEXT[:3000]) == expected
