import random
from itertools import islice

import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from samples import PAIRS, links, pair_of

from spacy_ccg import CCGError
from spacy_ccg.grammar import Grammar
from spacy_ccg.training import augment, trainer
from spacy_ccg.training.lessons import lessons_of
from spacy_ccg.training.styles import restyle
from spacy_ccg.training.trainer import Course, Schedule, Trainer

SMALL = {"@architectures": "spacy_ccg.Parser.v1", "width": 32, "affix_rows": 64}
NEGATED = pair_of("The/DT/2/det cat/NN/5/nsubj has/VBZ/5/aux n't/RB/5/advmod left/VBN/0/root")


def start(pairs=PAIRS, steps=8):
    nlp = spacy.blank("en")
    parser = nlp.add_pipe("ccg_parser", config={"model": SMALL})
    lessons = lessons_of(parser, pairs)
    torch.manual_seed(0)
    parser.start_afresh([lesson.gold for lesson in lessons], [], 1, None)
    schedule = Schedule(steps, 0.02, batch_words=30, warmup=1, dropout=0.05, muon=True)
    return nlp, Trainer(nlp, parser, [Course(lessons, 1, restyle)], schedule)


def test_a_stopped_run_ends_with_the_same_weights_as_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_CHECKPOINT_STEPS", 3)
    runs = [start()[1] for _ in range(3)]
    list(runs[0].run())
    list(islice(runs[1].run_resumably(tmp_path / "checkpoint"), 4))
    assert len(list(runs[2].run_resumably(tmp_path / "checkpoint"))) == 5
    assert runs[2].component.to_bytes() == runs[0].component.to_bytes()
    with pytest.raises(CCGError, match="other data or settings"):
        start(steps=9)[1].run_resumably(tmp_path / "checkpoint")


def test_a_parser_learns_the_entities_that_its_corpus_has():
    def named(token):
        return token._replace(entity="B-PERSON" if token.tag == "NNP" else "O")

    pairs = [pair._replace(tokens=list(map(named, pair.tokens))) for pair in PAIRS]
    nlp, run = start(pairs, steps=80)
    list(run.run())
    text = " ".join(
        next(pair for pair in PAIRS if "Kyle" in pair.derivation.words).derivation.words
    )
    assert not nlp(text).ents
    run.component.entities = True
    assert [(span.text, span.label_) for span in nlp(text).ents] == [("Kyle", "PERSON")]


@given(st.sampled_from([*PAIRS, NEGATED]), st.integers(0, 10000))
def test_a_restyled_sentence_is_a_sound_derivation_of_its_own_words(pair, seed):
    tokens, derivation = restyle(pair, random.Random(seed))
    assert derivation.words == tuple(token.form for token in tokens)
    assert [leaf.start for leaf in derivation.root.leaves()] == list(range(len(tokens)))
    assert not Grammar.from_trees([derivation.root]).violations(derivation.root)


def test_variants_keep_the_analysis():
    broken = {
        augment.break_contractions(NEGATED, random.Random(seed)).derivation for seed in range(9)
    }
    assert {" ".join(own.words[2:]) for own in broken} == {"hasn 't left", "hasn ' t left"}
    assert all("left 1 cat" in links(own) for own in broken)
    assert augment.join_negations(NEGATED).derivation.words[2] == "hasn't"
    assert augment.as_headline(NEGATED).derivation.words[:2] == ("Cat", "has")
    cited = augment.with_citation(PAIRS[0], random.Random(0)).derivation
    emoji = augment.with_emoji(NEGATED, random.Random(0)).derivation
    assert links(cited) == links(PAIRS[0].derivation) and links(emoji) == links(NEGATED.derivation)
