"""Floors for the bundled weights, on text that they were not trained on."""

from itertools import islice

import pytest
import spacy

import spacy_ccg
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.training.scoring import score_tokens
from spacy_ccg.workflow.corpora.outside import OUTSIDE, news_lines
from spacy_ccg.workflow.corpora.sources import craft_dependencies
from spacy_ccg.workflow.measuring.dependencies import attachment_scores
from spacy_ccg.workflow.measuring.relations import score_relations


@pytest.mark.parametrize(
    ("name", "least"), [("biomedical", 92.5), ("questions", 91), ("fracas", 95)]
)
def test_the_bundled_parsers_supertags_match_outside_gold(nlp, data, name, least):
    assert score_tokens(nlp, OUTSIDE[name](data))["supertag_accuracy"] >= least


def test_our_subjects_and_objects_match_puds(data):
    scores = score_relations(data / "ud/pud/en_pud-ud-test.conllu")
    assert min(matches.f1 for matches in scores.values()) > 0.8


def test_raw_news_gets_complete_derivations_that_obey_the_grammar_and_have_a_meaning(either, data):
    grammar = next(pipe.grammar for _, pipe in either.pipeline if hasattr(pipe, "grammar"))
    docs = either.pipe(read_docs(either, enumerate(news_lines(data)[::4]), LINES))
    sentences = [sentence for doc in docs for sentence in doc._.ccg]
    complete = [sentence for sentence in sentences if sentence.status == "complete"]
    assert len(sentences) == 500 and len(complete) >= 0.99 * len(sentences)
    assert [node for ccg in complete for node in grammar.violations(ccg.root)] == []
    assert {ccg.category for ccg in complete} <= set(grammar.roots)
    assert sum(ccg.drs.reason is None for ccg in complete) >= 0.99 * len(complete)


def test_the_trees_of_biomedical_text_are_better_than_en_core_web_sms(data):
    trees = list(islice(craft_dependencies(data, "test"), 0, 2000, 10))
    ours, other = spacy_ccg.load(), spacy.load("en_core_web_sm", exclude=["ner"])
    ours.add_pipe("ccg_dependencies")
    assert attachment_scores(ours, trees)[1] > attachment_scores(other, trees)[1] + 0.03
