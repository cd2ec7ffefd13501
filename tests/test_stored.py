"""What earlier releases stored opens whole. `store_release.py` adds a release's folder."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_ccg import formats
from spacy_ccg.formats import jsonl
from spacy_ccg.formats.lines import read_lines

RELEASES = sorted(path for path in (Path(__file__).parent / "stored").iterdir() if path.is_dir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def expected(release):
    """All but the format's version, which may move on."""
    return without_versions((release / "sentences.jsonl").read_text(encoding="utf-8"))


def without_versions(text):
    return [{**json.loads(line), "version": None} for line in text.splitlines()]


def test_a_json_file_is_read_whole(release):
    entries = jsonl.read(read_lines(release / "sentences.jsonl"), "stored")
    assert without_versions(formats.render("json", entries)) == expected(release)


def test_a_docbin_keeps_its_n_best_its_fragments_and_its_candidates(release):
    (doc,) = DocBin().from_disk(release / "docs.spacy").get_docs(spacy.blank("en").vocab)
    assert without_versions(doc._.ccg.to("json")) == expected(release)
    assert [ccg.status for ccg in doc._.ccg] == ["complete", "fragments"]
    assert len(doc._.ccg[0].alternatives) == 2 and 0.5 < doc[0]._.ccg.candidates[0].probability <= 1


def test_a_pipeline_parses_and_converts_as_it_did(release):
    nlp = spacy.load(release / "pipeline")
    doc = nlp("Kyle sees cats.", disable=["ccg_converter"])
    assert doc._.ccg.to("supertags") == "Kyle|NNP|N sees|VBZ|(S[dcl]\\NP)/NP cats|NNS|N .|.|.\n"
    assert [token.lemma_ for token in doc] == ["Kyle", "sees", "cats", "."]
    for token, label in zip(doc, ("nsubj", "root", "obj", "punct"), strict=True):
        token.head, token.dep_ = doc[1], label
    before, doc.user_data = doc._.ccg.supertags, {}
    assert nlp.get_pipe("ccg_converter")(doc)._.ccg.supertags == before
