"""What the page asks of the server, without a browser."""

import json

import pytest
from browsing import T
from pydantic_core import to_json
from samples import CONLLU, PAIRS
from spacy.training import Example

import spacy_ccg
from spacy_ccg import CCGError, formats
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.origins import Origin
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.jobs.pipelines import configure
from spacy_ccg.models.inputs import is_parsed
from spacy_ccg.pipeline import accurate, prediction
from spacy_ccg.server.editor.meaning import Passage, draw
from spacy_ccg.server.editor.opening import Source, open_source
from spacy_ccg.server.editor.readings import Correction, Lookup, correct, look_up
from spacy_ccg.server.editor.state import Download, Label, accept, write
from spacy_ccg.server.service import Service
from spacy_ccg.training.pairs import pair_doc

ENTRIES = completed([Entry(f"gold-{n}", [pair.derivation]) for n, pair in enumerate(PAIRS)])


@pytest.fixture(scope="module")
def service():
    return Service()


def opened(service, text, by_line=False):
    return open_source(service, Source(text=text, by_line=by_line))


def corrected(service, sentence, *labels):
    constraints = [Label(start=start, end=end, category=name) for start, end, name in labels]
    offer = correct(service, Correction(sentence=sentence, constraints=constraints, nbest=5))
    return offer.readings[offer.chosen].derivation


def written(sentences, format):
    return write(None, Download(sentences=sentences, format=format))


@pytest.mark.parametrize("format", ["conllu", "json", "drs", "auto"])
def test_uncorrected_text_is_written_as_the_library_writes_it(service, nlp, format):
    text = "Kyle doesn't see cats. They sleep."
    assert written(opened(service, text), format) == nlp(text)._.ccg.to(format)


def test_derivations_without_lemmas_mean_the_same_as_with_them(service):
    sentences = opened(service, formats.render("auto", ENTRIES[:1]))
    assert written(sentences, "fol") == formats.render("fol", ENTRIES[:1])
    assert b"see(" in to_json(draw(None, Passage(derivations=[sentences[0].derivation])))


@pytest.mark.parametrize("format", ["json", "auto"])
def test_derivations_come_out_as_they_went_in(service, format):
    text = formats.render(format, [own._replace(origin=Origin("a.txt", 7)) for own in ENTRIES])
    assert written(opened(service, text), format) == text


@pytest.mark.parametrize("text", [CONLLU, formats.render("auto", ENTRIES), "Cats\nsleep.\n\nGo"])
@pytest.mark.parametrize("end", ["\r\n", "\r", " \n"])
def test_a_file_as_people_save_it_opens_like_a_clean_one(service, text, end):
    assert opened(service, f"\ufeff{end}{text.replace(chr(10), end)}") == opened(service, text)


def test_a_paragraph_is_a_passage_unless_each_line_is_a_sentence(service):
    text = "Cats sleep. Dogs\nbark.\n\nGo."
    assert [own.is_continued for own in opened(service, text)] == [True, False, False]
    assert [len(own.tokens) for own in opened(service, text, by_line=True)] == [4, 2, 2]


def test_what_only_looks_like_english_is_not_parsed_as_english(service):
    assert "tab-separated" in opened(service, CONLLU.replace("\t", " "))[0].derivation
    with pytest.raises(CCGError, match="supertags, which has no trees"):
        opened(service, formats.render("supertags", ENTRIES))
    assert opened(service, "1 of the 5 men had 3 cats and dogs")[0].words[0] == "1"


def test_a_broken_tree_keeps_its_place_and_can_be_parsed_from_its_words(service):
    crossing = CONLLU.replace("nsubj\t_\t_", "nsubj\t_\tCCGSpan=2", 1)
    first, second = opened(service, crossing.replace("root\t_\t_", "root\t_\tCCGSpan=3", 1))
    assert "constraints cross" in first.derivation and second.is_converted
    assert json.loads(corrected(service, first, (1, 3, r"S\NP")))["status"] == "complete"


def test_supertags_on_every_word_of_a_tree_leave_room_for_corrections(service):
    first, _ = opened(service, written(opened(service, CONLLU), "conllu"))
    assert first.given == first.derivation and not first.constraints
    first, _ = opened(service, CONLLU.replace("nsubj\t_\t_", "nsubj\t_\tCCG=N", 1))
    assert first.constraints == [Label(start=0, end=1, category="N", is_leaf=True)]


def test_a_files_derivation_stays_unless_a_correction_rules_it_out(service):
    (parsed,) = opened(service, T)
    unlikely = look_up(service, Lookup(sentence=parsed, nbest=15)).readings[-1].derivation
    (sentence,) = opened(service, unlikely)
    assert sentence.confidence < parsed.confidence
    last_word = (7, 8, json.loads(unlikely)["supertags"][7])
    assert corrected(service, sentence, last_word) == unlikely == corrected(service, sentence)


def test_readings_that_the_first_beta_prunes_are_offered_too():
    sure = Service()
    configure(sure.parser, betas=[1, 1e-7])
    (sentence,) = opened(sure, T)
    assert len(look_up(sure, Lookup(sentence=sentence, nbest=5)).readings) == 5
    assert sure.parser.get_pipe("ccg_parser").search.betas == (1, 1e-7)


def test_a_correction_that_leaves_only_fragments_is_refused(service):
    (sentence,), starved = opened(service, T), Service()
    configure(starved.parser, budget=1)
    with pytest.raises(CCGError, match="no derivation was found with “the man” as NP"):
        corrected(starved, sentence, (2, 4, "NP"))


def test_a_link_cannot_show_one_thing_and_download_another(service):
    sentence, other = opened(service, formats.render("json", ENTRIES[:2]))
    forged = json.dumps(json.loads(sentence.derivation) | {"dependencies": []})
    assert accept(None, sentence.model_copy(update={"derivation": forged})) == sentence
    with pytest.raises(CCGError, match="not of its sentence's words"):
        accept(None, sentence.model_copy(update={"derivation": other.derivation}))


def test_the_deepest_sentence_that_the_parser_takes_has_a_drs_and_a_download(service):
    subject, said = "(<L NP PRP PRP we NP>)", r"(<L (S[dcl]\NP)/S[dcl] VBD VBD said X>)"
    tree = rf"(<T S[dcl] 1 2> {subject} (<L S[dcl]\NP VBD VBD left X>) )"
    for _ in range(199):
        tree = rf"(<T S[dcl] 1 2> {subject} (<T S[dcl]\NP 0 2> {said} {tree} ) )"
    (sentence,) = opened(service, tree)
    assert to_json(draw(None, Passage(derivations=[sentence.derivation]))).count(b"say(") == 199
    assert written([sentence], "auto").count("said") == 199


def test_overruling_a_picked_reading_gives_a_likely_one_and_not_merely_a_near_one(service):
    (fresh,) = opened(service, T)
    for label, opposite in (((2, 7, "NP"), (1, 4, "")), ((1, 4, ""), (2, 7, "NP"))):
        picked = corrected(service, fresh, opposite)
        sentence = fresh.model_copy(update={"derivation": picked, "picked": picked})
        assert corrected(service, sentence, label) == corrected(service, fresh, label)


@pytest.mark.parametrize("label", [(0, 1, "NP"), (1, 2, "X")])
def test_a_files_derivation_gives_way_to_a_label_that_it_only_resembles(service, label):
    leaves = r"(<L NP[expl] PRP PRP It X>) (<L S[dcl]\NP[expl] VBZ VBZ rains X>)"
    (sentence,) = opened(service, f"(<T S[dcl] 1 2> {leaves} )")
    assert (
        json.loads(corrected(service, sentence, label))["supertags"][label[0]]
        != (json.loads(sentence.derivation)["supertags"][label[0]])
    )


@pytest.mark.parametrize(("text", "is_mended"), [(T, True), (CONLLU, False)])
def test_a_correction_trusts_the_tree_as_the_first_reading_did(monkeypatch, text, is_mended):
    seen = []
    monkeypatch.setattr(
        prediction, "is_parsed", lambda doc: seen.append(is_parsed(doc)) or seen[-1]
    )
    small = Service("en_core_web_sm")
    seen.clear()
    corrected(small, opened(small, text)[0], (0, 1, "NP"))
    assert len(seen) > 1 and set(seen) == {is_mended}


@pytest.mark.skipif(not accurate.is_installed(), reason="en_core_web_trf is not installed")
def test_a_converter_that_reads_a_transformer_takes_corrections_and_conllu(monkeypatch):
    tiny = {"weights": None, "model": {"width": 16, "affix_rows": 32}}
    nlp = spacy_ccg.load("accurate", config={"components": {"ccg_converter": tiny}})
    docs = nlp.get_pipe("transformer").pipe(pair_doc(nlp.vocab, pair) for pair in PAIRS)
    examples = [Example(doc, doc) for doc in docs]
    nlp.get_pipe("ccg_converter").initialize(lambda: examples, nlp=nlp)
    monkeypatch.setattr("spacy_ccg.server.service.parsing_pipeline", lambda name: nlp)
    large = Service("accurate")
    (sentence,) = opened(large, "Kyle sees cats.")
    assert json.loads(corrected(large, sentence, (2, 3, "N")))["supertags"][2] == "N"
    assert opened(large, CONLLU) == opened(Service(), CONLLU)
