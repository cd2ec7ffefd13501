import json
import re
import shutil
import subprocess
import sys

import pytest
from samples import CONLLU, ROOT
from spacy.tokens import DocBin

from spacy_ccg import formats

LINES = "Cats sleep.\n\n?!\n\nIt rains. It pours.\n"
ORIGINS = re.compile(r'"origin": {.*?}, |# origin_.*\n| origin_\w+=[\w"]+')


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(
    ("layout", "last"),
    [
        ("text", ["It", "pours", "."]),
        ("lines", ["It", "rains", ".", "It", "pours", "."]),
        ("tokens", ["It", "rains.", "It", "pours."]),
    ],
)
def test_each_layout_gives_its_own_records(run, layout, last):
    found = records(run(f"parse input --input-format {layout} --format json", LINES)[0])
    assert (len(found), found[-1]["words"]) == (4 if layout == "text" else 3, last)


@pytest.mark.parametrize("name", formats.WRITERS)
def test_the_command_writes_what_the_library_does(run, nlp, name):
    expected = nlp("Kyle sees cats.")._.ccg.to(name)
    output, _, status = run(f"parse input --format {name}", "Kyle sees cats.\n")
    assert (ORIGINS.sub("", output), status) == (expected, 0)


def test_standard_input_and_two_workers_keep_the_order():
    lines = [f"I have {count} cats" for count in range(1100)]
    command = [sys.executable, "-m", "spacy_ccg", "parse", "-i", "tokens", "-f", "json"]
    output = subprocess.check_output(
        [*command, "--workers", "2"], input="\n".join(lines), text=True
    )
    assert [" ".join(record["words"]) for record in records(output)] == lines


def test_nbest_gives_alternatives(run):
    (record,) = records(run("parse input -f json --nbest 2", "I saw the man in the park.")[0])
    assert len(record["alternatives"]) == 1


def test_a_model_with_a_dependency_parser_gets_the_converter(run, converting_nlp):
    expected = converting_nlp("Kyle sees cats.")._.ccg.to("auto")
    output = run("parse input -f auto --model en_core_web_sm", "Kyle sees cats.")[0]
    assert ORIGINS.sub("", output) == expected


@pytest.mark.parametrize(
    ("line", "text"), [("parse input -i lines", LINES), ("convert input", CONLLU)]
)
def test_a_file_as_people_save_it_gives_the_same_result(run, line, text):
    saved = "\ufeff\n" + text.rstrip().replace("\n", " \r\n")
    assert run(line, saved) == run(line, text)


def test_conllu_keeps_its_ids(run):
    found = records(run("convert input -f json", CONLLU)[0])
    assert [(r["id"], r["root"]["category"]) for r in found] == [
        ("first", "S[dcl]"),
        ("second", "S[dcl]"),
    ]


def test_a_docbin_is_converted(run, converting_nlp, tmp_path):
    doc = converting_nlp("Kyle sees cats. They sleep.")
    DocBin(docs=[doc]).to_disk(tmp_path / "in.spacy")
    assert run("convert in.spacy -f supertags")[0] == doc._.ccg.to("supertags")


def test_a_bad_tree_is_reported_and_keeps_its_place(run):
    output, errors, status = run("convert input -f json", CONLLU.replace("\t2\tobj", "\t7\tobj"))
    assert [record["status"] for record in records(output)] == ["fragments", "complete"]
    assert "input, line 4: head 7 is past the last word" in errors and status


def test_a_failed_run_leaves_the_old_output_alone(run, tmp_path):
    (tmp_path / "out").write_text("old")
    status = run("parse input --output out", "Cats sleep.".encode("utf-16"))[2]
    assert "input, line 1: this is UTF-16 text" in status
    assert [path.read_text() for path in tmp_path.glob("out*")] == ["old"]


def test_the_input_is_never_overwritten(run):
    assert "is the input" in run("parse input --output input", LINES)[2]


def test_evaluate_scores_any_readable_format_against_another(run):
    run("convert input -f auto -o gold", CONLLU)
    run("convert input -f deps -o found", CONLLU)
    report = json.loads(run("evaluate gold found --json")[0])
    assert (report["sentences"], report["labelled"]["f1"]) == (2, 100)


def test_evaluate_refuses_other_sentences(run, tmp_path):
    (tmp_path / "gold").write_text("Cats|NNS|N sleep|VBP|S[dcl]\\NP\n")
    assert "different words" in run("evaluate gold input", "Dogs|NNS|N bark|VBP|N\n")[2]
    assert "gold ends after 1" in run("evaluate gold input", "Cats|NNS|N sleep|VBP|N\n" * 2)[2]


def test_evaluate_gives_depccgs_published_geometry_score(run, data, tmp_path):
    (tmp_path / "geo").symlink_to(data / "paper/geometry")
    line = "evaluate geo/geo-dev.auto geo/geo-dev.depccg_default.auto"
    assert json.loads(run(f"{line} --json")[0])["labelled"]["f1"] == pytest.approx(66.15, abs=1.5)
    assert "PP attached to a noun" in run(line)[0] and "Confusions" in run(line)[0]


def test_constraints_come_from_a_file_and_from_misc(run, tmp_path):
    (tmp_path / "spans").write_text("# A comment\nsecond\t1\t1\tN\nsecond 1 4 S[dcl]\n")
    text = CONLLU.replace("nsubj\t_\t_", "nsubj\t_\tCCG=NP|CCGSpan=3:S[dcl]+2", 1)
    first, second = records(run("convert input -f json --constraints spans", text)[0])
    assert first["supertags"][0] == "NP" and first["root"]["children"][0]["children"][0]["end"] == 2
    assert (second["status"], second["supertags"][0]) == ("complete", "N")


@pytest.mark.parametrize(
    ("spans", "message", "statuses"),
    [
        ("first 1 2\nfirst 2 3", "input, line 2: sentence first: these constraints cross", "fc"),
        ("\nsecond 1 9 NP", "spans, line 2: word 9 is past the last word", "cf"),
        ("third 1 2 NP", "spans, line 1: there is no sentence 'third'", "cc"),
        ("first 2 1 NP", "spans, line 1: words 2 to 1 are no span", ""),
        ("first NP", "spans, line 1: expected 'SENTENCE FIRST LAST", ""),
    ],
)
def test_a_bad_constraint_is_named_and_spoils_only_its_sentence(
    run, tmp_path, spans, message, statuses
):
    (tmp_path / "spans").write_text(spans)
    output, errors, status = run("convert input -f json --constraints spans", CONLLU)
    assert message in errors + status
    assert "".join(record["status"][0] for record in records(output)) == statuses


@pytest.mark.parametrize(
    "name",
    [
        "ccg_parser/weights.safetensors",
        "ccg_parser/model.json",
        "meta.json",
        "tokenizer",
        "config.cfg",
    ],
)
def test_a_truncated_model_is_named_and_nothing_is_written(run, tmp_path, name):
    path = shutil.copytree(ROOT / "tests/stored/0.2.0/pipeline", tmp_path / "mine") / name
    path.write_bytes(path.read_bytes()[:50])
    output, _, status = run("parse input --model mine -f xml", "Cats sleep.")
    assert output == "" and status.startswith("error: cannot load") and "mine" in status
    assert name.split("/")[-1] in status


def test_evaluate_reads_a_pipe(run, tmp_path):
    output = run("convert input -f auto", CONLLU)[0]
    (tmp_path / "gold").write_text(output)
    command = [sys.executable, "-m", "spacy_ccg", "evaluate", "gold", "-", "--json"]
    assert json.loads(subprocess.check_output(command, input=output, text=True))["sentences"] == 2
