"""Origins, JSON Lines and DocBins."""

import json
from importlib.metadata import version

import pytest
import spacy
import typer
from samples import CONLLU, PAIRS, ROOT
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_ccg import formats
from spacy_ccg.cli import app
from spacy_ccg.formats.entry import Entry
from spacy_ccg.training.pairs import write_named_pairs

TEXT = "\ufeff  The café\r\n  is  shut. Dogs\tbark.\r\n\r\n\r\nKim saw 𠮷田.  \r\n"
OBJECTS = '{"id": "a b", "text": "It rains.\\n\\n  It pours."}\n\n{"id": 7, "text": "Go."}\n'


def records(run, line, content=""):
    return [json.loads(text) for text in run(f"{line} -f json", content)[0].splitlines()]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("text", [(1, "The café\n  is  shut."), (2, "Dogs\tbark."), (5, "Kim saw 𠮷田.")]),
        ("lines", [(1, "The café"), (2, "is  shut. Dogs\tbark."), (5, "Kim saw 𠮷田.")]),
    ],
)
def test_offsets_lead_back_to_the_sentence(run, tmp_path, layout, expected):
    origins = [record["origin"] for record in records(run, f"parse input -i {layout}", TEXT)]
    text = (tmp_path / origins[0]["file"]).read_text(encoding="utf-8-sig")
    assert [(o["line"], text[o["start"] : o["end"]]) for o in origins] == expected


def test_offsets_hold_through_a_paragraph_that_is_cut_up(run):
    text = "".join(f"Kim has  {n} horses.\n" for n in range(700))
    for record in records(run, "parse input", text):
        start, end = record["origin"]["start"], record["origin"]["end"]
        assert "".join(text[start:end].split()) == "".join(record["words"])
    assert end == len(text) - 1


def test_json_lines_keep_their_ids(run, tmp_path):
    (tmp_path / "in.jsonl").write_text(OBJECTS)
    assert [(r["id"], *r["origin"].values()) for r in records(run, "parse in.jsonl")] == [
        ("a b-1", "in.jsonl", 1, 0, 9, "a b"),
        ("a b-2", "in.jsonl", 1, 13, 22, "a b"),
        ("7-1", "in.jsonl", 3, 0, 3, "7"),
    ]


@pytest.mark.parametrize(
    "bad",
    ["{", "[]", '{"text": 1}', '{"id": true, "text": "Go"}', '{"text": "\\ud800"}', "9" * 5000],
)
def test_a_bad_json_line_keeps_its_record(run, bad):
    output, errors, status = run(r"parse input -i jsonl -f '%w \n'", f'{bad}\n{{"text": "Go"}}')
    assert output == "\nGo\n" and "input, line 1: " in errors and status


@pytest.mark.parametrize("name", ["auto", "json", "spacy"])
def test_an_origin_survives_a_change_of_format(run, name):
    run(f"parse input -i jsonl -f {name} -o out.{name}", OBJECTS)
    direct = records(run, "parse input -i jsonl", OBJECTS)
    assert [r["origin"] for r in records(run, f"convert out.{name}")] == [
        r["origin"] for r in direct
    ]


@pytest.mark.parametrize("name", ["xml", "jigg_xml", "conllu"])
def test_other_formats_give_the_origin_of_a_tree(run, name):
    output = run(f"convert input -f {name}", CONLLU)[0].replace(" = ", "=").replace('"', "")
    assert all(f"origin_{field}" in output for field in ("file=input", "line=8", "id=second"))


def test_a_docbin_holds_the_docs_as_they_were_parsed(run, tmp_path):
    line = "parse input --model en_core_web_sm --nbest 2"
    text = "I saw the man in Paris. It rained.\n\nGo."
    run(f"{line} -o out.spacy", text)
    first, second = DocBin().from_disk(tmp_path / "out.spacy").get_docs(Vocab())
    assert (first.ents[0].label_, len(first._.ccg), second.text) == ("GPE", 2, "Go.")
    assert records(run, "convert out.spacy") == records(run, line, text)


def test_derivations_without_docs_become_shards_that_every_command_reads(run):
    run("convert input -f auto -o gold", CONLLU)
    assert run("convert gold -f spacy --shards out")[2] == 0
    assert json.loads(run("evaluate gold out --json")[0])["labelled"]["f1"] == 100
    assert run("diff out gold")[2] == 0 and run("search --count sleep out")[0] == "1\n"


def test_the_docbins_of_spacy_apply_and_of_the_workflow_keep_their_derivations(run, nlp, tmp_path):
    doc = nlp("Kyle sees cats.\n\nThey sleep.")
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "applied.spacy")
    assert run("convert applied.spacy -f supertags")[::2] == (doc._.ccg.to("supertags"), 0)
    assert run(r"parse applied.spacy -f '%w \n'")[0] == "Kyle sees cats .\nThey sleep .\n"
    write_named_pairs([("mine", PAIRS[3])], tmp_path / "gold.spacy")
    (kept,) = records(run, "convert gold.spacy")
    assert (kept["id"], kept["supertags"]) == ("mine", PAIRS[3].derivation.supertags)
    assert records(run, "convert gold.spacy --max-length 1")[0]["status"] == "fragments"


def test_a_filter_by_confidence_keeps_the_numbers_of_the_rest(run):
    stored = records(run, "parse input", "It rains. It pours.\n\nIt snows.")
    assert all(0 < r["confidence"] <= 1 and len(r["supertag_confidences"]) == 3 for r in stored)
    text = "\n".join(
        json.dumps(r | {"confidence": c}) for r, c in zip(stored, (0.9, 0.2, 0.5), strict=True)
    )
    kept = records(run, "convert input --min-confidence 0.5", text)
    assert [(r["id"], r["confidence"]) for r in kept] == [("1", 0.9), ("3", 0.5)]
    output, errors, _ = run("parse input --min-confidence 1 -f fol", "It rains.")
    assert output == "" and "Left out for low confidence: 1." in errors
    without = run("convert input -f auto", text)[0]
    assert "has no confidence" in run("convert input --min-confidence 0.5", without)[2]


def test_the_version_is_printed(run):
    assert run("--version") == (f"spacy-ccg {version('spacy-ccg')}\n", "", 0)


def test_every_option_has_help():
    commands = typer.main.get_command(app).commands
    lacking = [(n, p.name) for n, c in commands.items() for p in c.params if not p.help]
    assert len(commands) > 5 and not lacking


@pytest.mark.parametrize(
    ("given", "kept"),
    [(["I-PER", "O", "B-ORG", "O"], ["I-PER", "O", "I-ORG", "O"]), (["PER", "O", "O", "O"], [])],
)
def test_entities_in_iob_tags_survive_the_way_from_json_to_a_docbin(run, given, kept):
    first = records(run, "convert input", CONLLU)[0]
    run("convert input -o out.spacy", json.dumps(first | {"entities": given}))
    assert records(run, "convert out.spacy")[0]["entities"] == kept


def test_a_docbin_from_an_auto_file_trains_with_spacy(run, tmp_path):
    failure = "ID=failed\n(<L NP XX XX FAILED NP>)\n"
    pieces = run("convert input -f auto --max-length 2", CONLLU)[0]
    trees = formats.render("auto", [Entry("", [pair.derivation]) for pair in PAIRS])
    assert run("convert input -o train.spacy", trees + failure + pieces)[2] == 0
    overrides = {
        **dict.fromkeys(("paths.train", "paths.dev"), "train.spacy"),
        **dict.fromkeys(("training.max_steps", "training.eval_frequency"), 2),
        "components.ccg_parser.model.@architectures": "spacy_ccg.Parser.v1",
        "components.ccg_parser.model.width": 16,
        "initialize.components.ccg_parser.min_count": 1,
    }
    config = spacy.util.load_config(ROOT / "configs/parser.cfg")
    config.merge(spacy.util.dot_to_dict(overrides)).to_disk(tmp_path / "small.cfg")
    train(tmp_path / "small.cfg", tmp_path / "trained")
    nlp = spacy.load(tmp_path / "trained/model-last")
    expected = {tag for pair in PAIRS for tag in pair.derivation.supertags}
    assert nlp.meta["performance"]["ccg_parser_loss"] > 0
    assert expected <= set(nlp.pipe_labels["ccg_parser"])
