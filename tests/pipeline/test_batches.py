"""No component's output for a text depends on the other texts of its batch."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

TEXTS = [
    "",
    " \n",
    "Yes",
    "The dog barks",
    "The dog barks",
    "Who did Kyle talk to? Nobody knows.",
    "“Prices,” she said, “will rise” 🙂",
    "Ana left Paris, smiling, and didn 't return.",
    "The dog that barked all night, annoying Lee, was given to a farmer in Wales (who wanted it).",
    "Whether or not it rains, the old, grey cats that Kyle wants to see sleep, and dogs eat.",
    "?!",
]


def output(doc):
    tokens = [(t.tag_, t.pos_, t.lemma_, t.is_sent_start, t.head.i, t.dep_) for t in doc]
    return tokens, [(ccg.root, ccg.reason) for ccg in doc._.ccg]


@pytest.mark.parametrize("integers", [True, False])
def test_a_text_gets_the_same_analysis_in_any_batch(either, integers, monkeypatch):
    component = next(pipe for _, pipe in either.pipeline if hasattr(pipe, "integers"))
    monkeypatch.setattr(component, "integers", integers)
    alone = {text: either(text) for text in TEXTS}

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from(TEXTS), min_size=2, max_size=8), st.integers(2, 8))
    def check(texts, size):
        for text, doc in zip(texts, either.pipe(texts, batch_size=size), strict=True):
            assert output(doc) == output(alone[text])
            scores = [ccg.score for ccg in alone[text]._.ccg]
            assert [ccg.score for ccg in doc._.ccg] == pytest.approx(scores, abs=1e-3)

    check()
