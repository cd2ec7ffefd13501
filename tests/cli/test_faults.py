"""Odd input gives the right result or a message, and loses nothing."""

import json
import subprocess
import sys

import pytest
from samples import CONLLU

from spacy_ccg import CCGError
from spacy_ccg.jobs.pipelines import configure

WORDS = r"-f '%w \n'"
SEES = (
    r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNP NNP Kim N>) ) (<T S[dcl]\NP 0 2> "
    r"(<L (S[dcl]\NP)/NP VBZ VBZ sees (S[dcl]\NP)/NP>) (<T NP 0 1> (<L N NNS NNS cats N>) ) ) )"
)
GOLD = f"ID=1\n{SEES}\nID=2\n{SEES}\n"


def report(run, tmp_path, predicted, gold=GOLD):
    (tmp_path / "gold").write_text(gold)
    output, _, status = run("evaluate gold input --json", predicted)
    return json.loads(output) if status == 0 else status


def test_a_folder_follows_links_once_and_names_what_it_skips(run, tmp_path):
    for folder, name in (("in", "a.conllx"), ("elsewhere", "b.conllup")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(CONLLU)
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    (tmp_path / "in/notes.txt").write_text("Not trees")
    output, errors, _ = run(f"convert in {WORDS}")
    assert output == "Kyle sees cats .\nThey do n't sleep\n" * 2 and "skipped notes.txt" in errors


def test_an_earlier_output_is_never_read_as_text(run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text("Cats sleep")
    assert [run("parse in -f auto -o in/out.auto")[2] for _ in range(2)] == [0, 0]
    assert run(f"parse in {WORDS}")[0] == "Cats sleep\n"
    assert "would be read as input" in run("parse in -o in/out.txt")[2]


@pytest.mark.parametrize("line", ["parse - -o x < x", "parse x >> x"])
def test_a_redirected_input_is_not_overwritten(tmp_path, line):
    (tmp_path / "x").write_text("Cats sleep.")
    command = f"'{sys.executable}' -m spacy_ccg {line}"
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert "is the input" in result.stderr and (tmp_path / "x").read_text() == "Cats sleep."


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_a_file_that_the_shell_appends_to_keeps_its_content(tmp_path):
    (tmp_path / "gold.auto").write_text(GOLD)
    (tmp_path / "log").write_text("earlier\n")
    command = f"'{sys.executable}' -m spacy_ccg search cats gold.auto -c -o /dev/stdout >> log"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "log").read_text() == "earlier\n2\n"


def test_a_plain_run_reports_only_its_count():
    command = sys.executable, "-m", "spacy_ccg", "parse"
    done = subprocess.run(command, input="Cats sleep.", capture_output=True, text=True, check=True)
    assert done.stderr == "1 sentence, 0 in fragments (without a complete derivation).\n"


@pytest.mark.parametrize("bad", [b"\xe9", b"\0"])
def test_a_bad_byte_is_reported_and_every_record_is_written(run, tmp_path, bad):
    _, errors, status = run(f"parse input -i tokens {WORDS} -o out", b"a\ncaf" + bad + b"\nb\n")
    assert "input, line 2: not UTF-8" in errors and status
    assert (tmp_path / "out").read_text() == "a\ncaf\ufffd\nb\n"


def test_an_unknown_sentence_name_loses_no_output(run, tmp_path):
    (tmp_path / "spans").write_text("third 1 2\nfourth 1 2\n")
    _, errors, status = run("convert input -f auto --constraints spans -o out", CONLLU)
    assert "spans, line 2: there is no sentence 'fourth'" in errors and status
    assert (tmp_path / "out").read_text().count("ID=") == 2


@pytest.mark.parametrize("text", ["a\rb\nc\n", "a b\r\r\nc", "a b\rc\r"])
def test_a_cr_ends_a_line_only_in_a_file_without_line_feeds(run, text):
    assert run(f"parse input -i tokens {WORDS}", text)[0] == "a b\nc\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(run, encoding):
    assert "UTF-16" in run("convert input", CONLLU.encode(encoding))[2]


@pytest.mark.parametrize(
    "failure", ["(<L NP XX XX FAILED NP>)", "(<L NP POS POS FAILED NP>)", "(<L NP NN NN fail N>)"]
)
def test_another_parsers_failure_is_a_sentence_without_a_parse(run, tmp_path, failure):
    predicted = f"ID=1, log probability=-inf\n{failure}\nID=2\n{SEES}\n"
    found = report(run, tmp_path, predicted)
    assert (found["coverage"], found["supertag_accuracy"]) == (50, 50)
    assert (found["labelled"]["precision"], found["labelled"]["recall"]) == (100, 50)
    assert run("diff gold input", predicted)[0].startswith("Sentence 1: Kim sees cats\n+ no parse")
    assert run("convert input -f lambeq", predicted)[0].startswith("null\n{")


@pytest.mark.parametrize("layout", ["{preface}\n{one}", "{preface}{one}\n", "{one}\n\n\n"])
def test_a_lone_blank_line_in_deps_is_a_sentence_without_a_parse(run, tmp_path, layout):
    preface, blank, one = run("convert input -f deps", SEES)[0].partition("\n\n")
    found = report(run, tmp_path, layout.format(preface=preface + blank, one=one))
    assert (found["sentences"], found["coverage"], found["labelled"]["recall"]) == (2, 50, 50)
    assert "lone blank line at input, line 5" in report(run, tmp_path, f"{one}\n{one}")


def test_deps_has_what_candcs_evaluation_needs(run):
    assert run("convert input -f deps", SEES)[0].splitlines() == [
        "# this file was generated by the following command(s):",
        "#   spacy-ccg",
        "",
        r"sees_2 ((S[dcl]\NP)/NP) 1 Kim_1 0",
        r"sees_2 ((S[dcl]\NP)/NP) 2 cats_3 0",
        r"<c> Kim|NNP|N sees|VBZ|(S[dcl]\NP)/NP cats|NNS|N",
        "",
    ]


@pytest.mark.parametrize("name", ["auto", "supertags", "deps", "parg"])
def test_another_word_is_a_difference(run, tmp_path, name):
    other = run(f"convert input -f {name}", GOLD.replace("sees", "eats", 1))[0]
    assert "sentence 1 has different words" in report(run, tmp_path, other)
    output, _, status = run("diff gold input", other)
    assert "- word        sees_2\n+ word        eats_2\n\n1 of 2" in output and status == 1


def test_escapes_are_no_difference_and_a_typo_is_a_warning(run, tmp_path):
    (tmp_path / "gold").write_text("1\\/2|CD|N/N -LRB-|X|LRB ``|X|LRB measure|NN|N\n")
    _, errors, status = run("evaluate gold input", '1/2|CD|N/N (|X|LRB "|X|LRB meazure|NN|N\n')
    assert errors == "warning: sentence 1: 'measure' is taken for 'meazure'\n" and status == 0


@pytest.mark.parametrize("text", [SEES, SEES.replace("VBZ", "XX").replace("NNS", "XX")])
def test_derivations_without_lemmas_get_them_for_their_meaning(run, text):
    formula = run("convert input -f fol", text)[0]
    assert "v_see(" in formula and "n_cat(" in formula


def test_fragments_are_marked_in_supertags_and_counted(run, tmp_path):
    output, errors, _ = run("parse input -i lines -f supertags --max-length 2", "Go\nI saw cats")
    assert [line.endswith(" # fragments") for line in output.splitlines()] == [False, True]
    assert errors.startswith("2 sentences, 1 in fragments")
    assert report(run, tmp_path, output, gold=output)["coverage"] == 50
    assert run(rf"parse input -i '%w|%p|%? \n' {WORDS}", output)[0] == "Go\nI saw cats\n"


def test_a_lone_surrogate_spoils_only_its_record(run):
    stored = run("convert input -f json", GOLD)[0].replace('"Kim"', r'"\ud800"', 1)
    output, errors, _ = run(f"convert input {WORDS}", stored)
    assert output == "\nKim sees cats\n" and "line 1: it holds a lone surrogate" in errors


@pytest.mark.parametrize("value", [2, None])
def test_a_misspelt_setting_is_refused(nlp, value):
    with pytest.raises(CCGError, match=r"unknown setting 'n_best'.*max_length.*nbest"):
        configure(nlp, n_best=value)


def test_running_text_is_numbered_on_after_records_that_were_counted_beforehand(run, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"content": "Go."}\n' * 200)
    output = run("parse bad.jsonl input -f json", "Cats sleep.")[0]
    assert [json.loads(line)["id"] for line in output.splitlines()[-2:]] == ["200", "201"]


def test_a_dash_for_the_output_is_no_file_in_the_input_folder(run):
    assert run(f"parse . {WORDS} -o -", "Cats sleep")[::2] == ("Cats sleep\n", 0)


@pytest.mark.parametrize("between", [None, "json", "spacy"])
def test_trees_without_lemmas_get_them_for_their_meaning(run, between):
    text = CONLLU.replace("\tsee\t", "\t_\t").replace("\tcat\t", "\t_\t")
    text = text.replace("Kyle\tKyle", "Kyle\t_").replace(".\t.\tPUNCT", ".\t_\tPUNCT")
    if between:
        run(f"convert input -f {between} -o out.{between}", text)
    formula = run(f"convert {f'out.{between}' if between else 'input'} -f fol", text)[0]
    assert "v_see(" in formula and "n_cat(" in formula
