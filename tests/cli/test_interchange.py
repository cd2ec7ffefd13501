import json

import pytest
from samples import CONLLU

from spacy_ccg.formats.readers import READERS

CANDC = r"'%w|%l|%p|%c|%n|%s \n'"


def content(text):
    return sorted(line for line in text.splitlines() if line and line[0] != "#")


def test_the_barnum_sentence_gives_what_candc_prints(run, data):
    if not (data / "reference/formats").exists():
        pytest.skip("C&C's own output is not among the downloads")
    theirs = {
        name: (data / f"reference/formats/candc.{name}.txt").read_text() for name in ("deps", "grs")
    }
    sentence = theirs["grs"].partition("<c> ")[2]
    assert content(run(f"parse input -i {CANDC} -f grs", sentence)[0]) == content(theirs["grs"])
    ours = run(f"parse input -i {CANDC} -f deps", sentence)[0]
    one, other = (
        next(READERS["deps"](enumerate(t.splitlines()), "")) for t in (ours, theirs["deps"])
    )
    assert (one.words, one.supertags) == (other.words, other.supertags)
    assert sorted(one.dependencies) == sorted(other.dependencies)
    # The same chunks come from the derivation when the input has none.
    derived = run(r"parse input -i '%w|%?|%p|%?|%?|%s \n' -f '%c \n'", sentence)[0]
    assert derived.split() == [word.split("|")[3] for word in sentence.split()]


def test_given_fields_are_used_and_unknown_ones_pass_through(run):
    line = r"parse input -i '%w|%p|%s|%0 \n' -f '%0|%w|%p|%l|%n|%s|%9 \n'"
    assert (
        run(line, "the|DT|NP[nb]/N|a flies|NNS|_|b\n")[0]
        == "a|the|DT|the|O|NP[nb]/N|_ b|flies|NNS|fly|O|N|_\n"
    )


@pytest.mark.parametrize(
    ("bad", "cause"), [("Dogs bark|N", "is not in the format"), ("Dogs|N/", "bad category")]
)
def test_a_line_that_breaks_its_format_keeps_its_record(run, bad, cause):
    output, errors, status = run(r"parse input -i '%w|%s \n' -f json", f"\n{bad}\nCats|N\n")
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["fragments", "complete"]
    assert "input, line 2" in errors and cause in errors and status


def test_tag_lists_more_categories_under_a_smaller_beta(run):
    narrow, wide = (
        run(f"tag input --beta {beta}", "Time flies. It rains.")[0] for beta in (1, 1e-5)
    )
    assert [row.split("\t")[2] for row in narrow.split("\n\n")[0].splitlines()] == ["1"] * 3
    word, _, count, *listed = wide.splitlines()[1].split("\t")
    assert (
        word == "flies" and len(listed) == 2 * int(count) > 2 and {"N", r"S[dcl]\NP"} <= set(listed)
    )


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("--budget 1", "work budget"),
        ("--max-length 2", "max_length"),
        ("--root PP --beta 1", "no derivation"),
    ],
)
@pytest.mark.parametrize(("command", "text"), [("parse", "Kyle sees cats."), ("convert", CONLLU)])
def test_search_options_reach_the_decoder(run, command, text, option, reason):
    assert (
        reason
        in json.loads(run(f"{command} input -f json {option}", text)[0].splitlines()[0])["reason"]
    )


def test_the_penalties_lower_the_score(run):
    def score(option):
        line = rf"parse input -i '%w|%s \n' -f json {option}"
        return json.loads(run(line, text)[0])["score"]

    # Few adjective phrases change their type.
    text = r"I|NP saw|(S[dcl]\NP)/NP someone|NP asleep|S[adj]\NP"
    assert score("--unary-penalty 0.2") < score("") < score("--rarity-penalty 0")


@pytest.mark.parametrize("source", ["auto", "json"])
def test_convert_changes_the_format_of_derivations(run, source):
    stored = run(f"convert input -f {source}", CONLLU)[0]
    assert run("convert input -f ptb", stored) == run("convert input -f ptb", CONLLU)
    output, errors, status = run("convert input -f ptb", stored.replace("S[b]", "S["))
    assert [line.split()[0] for line in output.splitlines()] == ["(ROOT", "(FRAGMENTS"]
    assert "bad category" in errors and status


def test_conllu_output_keeps_the_input_tree(run):
    rows = [line.split("\t") for line in run("convert input -f conllu", CONLLU)[0].splitlines()]
    assert [row for row in rows if len(row) > 1][2] == [
        "3",
        "cats",
        "cat",
        "NOUN",
        "NNS",
        "_",
        "2",
        "obj",
        "_",
        "CCG=N|SpaceAfter=No",
    ]


def test_diff_shows_what_changed(run):
    for name, preposition in (("one", r"(NP\NP)/NP"), ("two", r"((S\NP)\(S\NP))/NP")):
        text = f"Cats|_ sleep|_\nI|_ saw|_ Kyle|_ with|{preposition} Ann|_\n"
        run(rf"parse input -i '%w|%s \n' -f auto -o {name}", text)
    output, _, status = run("diff one two")
    assert output.startswith("Sentence 2: I saw Kyle with Ann\n- supertag    with_4 (NP\\NP)/NP\n")
    assert "- dependency  with_4 (NP\\NP)/NP 1 Kyle_3\n" in output
    assert "- phrase      NP: Kyle with Ann\n" in output and status == 1
    assert run("diff one one")[::2] == ("0 of 2 sentences differ.\n", 0)
