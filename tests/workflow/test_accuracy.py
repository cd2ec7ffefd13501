import pytest
from samples import PAIRS, derive

from spacy_ccg import CCGError
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.workflow.accuracy import check_overlap, score_tokens
from spacy_ccg.workflow.outside import OUTSIDE, news_lines
from spacy_ccg.workflow.pairs import Pair, write_pairs
from spacy_ccg.workflow.relations import score_relations


@pytest.mark.parametrize(
    ("name", "least"), [("biomedical", 92.5), ("questions", 91), ("fracas", 95)]
)
def test_the_bundled_parsers_supertags_match_outside_gold(nlp, data, name, least):
    assert score_tokens(nlp, OUTSIDE[name](data))["supertag_accuracy"] >= least


@pytest.mark.parametrize("name", ["nlp", "converting_nlp"])
def test_raw_news_gets_complete_derivations_that_obey_the_grammar(data, name, request):
    pipeline = request.getfixturevalue(name)
    grammar = next(pipe.grammar for _, pipe in pipeline.pipeline if hasattr(pipe, "grammar"))
    docs = pipeline.pipe(read_docs(pipeline, enumerate(news_lines(data)), LINES))
    sentences = [sentence for doc in docs for sentence in doc._.ccg]
    complete = [sentence.root for sentence in sentences if sentence.status == "complete"]
    assert len(sentences) == 1997 and len(complete) >= 0.99 * len(sentences)
    assert [node for root in complete for node in grammar.violations(root)] == []
    assert {root.category for root in complete} <= set(grammar.roots)


def test_a_test_sentence_in_the_training_data_is_caught(data, tmp_path):
    path = tmp_path / "parser/train/some.spacy"
    write_pairs(PAIRS, path)
    check_overlap(data, tmp_path)
    words = [word.upper() for word in OUTSIDE["questions"](data)[0].words if word.isalnum()]
    copy = derive(f"(NP {' '.join(f'(NN {word})' for word in words)})")
    tokens = [PAIRS[0].tokens[0]._replace(form=w, head=i) for i, w in enumerate(words)]
    write_pairs([Pair(tokens, copy)], path)
    with pytest.raises(CCGError, match="holds a test sentence"):
        check_overlap(data, tmp_path)


def test_our_subjects_and_objects_match_puds(data):
    scores = score_relations(data / "ud/pud/en_pud-ud-test.conllu")
    assert min(matches.f1 for matches in scores.values()) > 0.8
