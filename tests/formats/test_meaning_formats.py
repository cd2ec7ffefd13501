"""The meaning of real news, read by the programs that each format is for."""

import os
import shutil
import subprocess

import pytest
from lxml import etree
from nltk.sem import Expression
from nltk.sem.boxer import Boxer, NltkDrtBoxerDrsInterpreter
from well_formed import faults

from spacy_ccg import formats
from spacy_ccg.formats import clauses
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc
from spacy_ccg.semantics.sbn import notation
from spacy_ccg.workflow.corpora.outside import news_lines

STRIDE = int(os.environ.get("SPACY_CCG_NEWS_STRIDE", "10"))
ODD = ["a<b>&\"'", "(x)", "\\", "a b", "猫", "50%", "%", "[x", "all", "x", "e1", "').", '"']


@pytest.fixture(scope="module")
def docs(nlp, data):
    news = [sentence_doc(nlp, line) for line in news_lines(data)[::STRIDE]]
    odd = [plain_doc(nlp.vocab, ["I", "like", "the", word, "."]) for word in ODD]
    return list(nlp.pipe(news + odd))


def written(docs, name):
    return formats.render(name, (doc._.ccg.entry(str(n)) for n, doc in enumerate(docs, 1)))


def test_nltk_reads_each_formula_as_closed(docs):
    assert not any(doc._.ccg.drs.free_referents() for doc in docs)
    lines = written(docs, "fol").splitlines()
    assert len(lines) == len(docs)
    assert not any(Expression.fromstring(line).free() for line in lines)


@pytest.mark.skipif(not shutil.which("eprover"), reason="needs the E prover")
def test_e_reads_the_tptp(docs):
    command = ["eprover", "--prune"]
    done = subprocess.run(command, input=written(docs, "tptp"), text=True, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.count("fof(") == len(docs)


def test_nltk_reads_the_prolog_as_boxers(docs):
    reader = Boxer.__new__(Boxer)
    reader._boxer_drs_interpreter = NltkDrtBoxerDrsInterpreter()
    found = reader._parse_to_drs_dict(written(docs, "drs_prolog").encode(), False)
    sizes = [len(drs.refs) for drs in found.values()]
    assert all(n >= len(doc._.ccg.drs.referents) for n, doc in zip(sizes, docs, strict=True))


@pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog")
@pytest.mark.parametrize("name", ["drs_prolog", "drs_flat"])
def test_swi_prolog_reads_every_term_and_word(docs, name, tmp_path):
    (tmp_path / "drs.pl").write_text(written(docs, name), encoding="utf-8")
    goal = "aggregate_all(count, (sem(_, Words, _), member(_, Words)), N), print(N), halt"
    done = subprocess.run(
        ["swipl", "-g", goal, tmp_path / "drs.pl"], capture_output=True, text=True
    )
    assert (done.stderr, int(done.stdout)) == ("", sum(not t.is_space for d in docs for t in d))


def test_the_xml_has_every_condition(docs):
    root = etree.fromstring(written(docs, "drs_xml").encode())
    counts = [len(text.findall(".//cond")) for text in root]
    assert counts == [len(list(doc._.ccg.drs.walk())) for doc in docs]


def test_the_clauses_are_read_back_and_well_formed(docs):
    found = list(clauses.read(enumerate(written(docs, "clauses").split("\n")), "text"))
    assert found == [[(c.box, c.operator, *c.arguments) for c in d._.ccg.clauses] for d in docs]
    assert {
        doc.text: faults(drs) for doc, drs in zip(docs, found, strict=True) if faults(drs)
    } == {}


def test_a_doc_has_one_drs(nlp):
    ccg = nlp("Tom came. He sat down.")._.ccg
    assert ccg.to("fol") == ccg.fol + "\n"
    assert ccg.to("clauses").count(" CONTINUATION ") == 1


def test_the_sbn_is_well_formed(docs):
    lines = written(docs, "sbn").splitlines()
    assert len(lines) == len(docs)
    for line in lines:
        notation.check(notation.parse(line))
