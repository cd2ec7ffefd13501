import numpy as np
from spacy.tokens import Span

from spacy_ccg.pipeline.entities import BEGINS, INSIDE, OUTSIDE, best_entities, with_entities


def test_an_entitys_words_vote_on_its_type_and_none_crosses_a_sentence():
    # Outside; the first word of type 0, and of type 1; a later word of each.
    shares = [[0, 6, 4, 0, 0], [0, 0, 0, 1, 9], [9, 0, 0, 1, 0], [0, 0, 0, 9, 1], [0, 0, 0, 9, 1]]
    types, iob = best_entities(np.log(np.array(shares) / 10 + 1e-9), [0, 4])
    assert types.tolist() == [1, 1, -1, 0, 0]
    assert iob.tolist() == [BEGINS, INSIDE, OUTSIDE, BEGINS, BEGINS]


def test_given_entities_win_and_a_line_break_joins_the_entity_around_it():
    given = np.array([(0, 0), (7, BEGINS), (0, 0), (0, 0), (0, 0), (0, 0)], np.uint64)
    found = np.array(
        [(8, BEGINS), (8, INSIDE), (9, BEGINS), (0, 0), (9, INSIDE), (0, 0)], np.uint64
    )
    assert with_entities(given, found).tolist() == [
        [0, OUTSIDE], [7, BEGINS], [9, BEGINS], [9, INSIDE], [9, INSIDE], [0, OUTSIDE]
    ]  # fmt: skip


def test_the_pipeline_keeps_a_docs_own_entities(nlp):
    doc = nlp.make_doc("Kyle visited New York.")
    doc.ents = [Span(doc, 3, 4, "HOUSE")]
    assert ("York", "HOUSE") in [(span.text, span.label_) for span in nlp(doc).ents]
