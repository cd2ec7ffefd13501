"""Floors, on samples, for the figures of benchmarks/downstream.py."""

from downstream import bare_captions, clean_formulas, sentence_diagrams

from spacy_ccg.workflow.corpora.outside import news_lines


def test_ccg2lambda_leaves_no_lambda_or_punctuation_in_most_formulas(nlp, data):
    assert clean_formulas(nlp, news_lines(data)[::50]) >= 0.8


def test_lambeq_gets_a_sentence_for_most_captions_without_articles(nlp, data):
    assert sentence_diagrams(nlp, bare_captions(data)[::5]) >= 0.9


def test_lambeq_gets_a_sentence_for_words_that_could_be_nouns_but_not_for_a_plain_phrase(nlp):
    texts = ["chef tastes meal", "man debugs program", "dog bites man", "woman cooks"]
    assert sentence_diagrams(nlp, texts) >= 0.75
    assert sentence_diagrams(nlp, ["the red car", "a very old house", "the capital of Peru"]) < 0.5
