import pytest

from spacy_ccg import CCGError
from spacy_ccg.pipeline.premises import pose
from spacy_ccg.semantics import prover, theory
from spacy_ccg.semantics.wordnet import bundled_wordnet

# The verdict alone, and then for one scene.
PROBLEMS = """\
Tom bought a violin. | Tom bought an instrument. | yes yes
Tom bought an instrument. | Tom bought a violin. | unknown unknown
Tom bought a sofa. | Tom bought a couch. | yes yes
Tom did not see an animal. | Tom did not see a horse. | yes yes
Tom did not see a horse. | Tom did not see an animal. | unknown unknown
Tom believes that Mary bought a violin. | Tom believes that Mary bought an instrument. | yes yes
Tom bought a credit card. | Tom bought a card. | yes yes
Tom met a guy. | Tom met a cat. | unknown unknown
The king is alive. | The king is dead. | no no
The king was alive. | The king is dead. | unknown
Tom has a black and white car. | Tom has a car. | yes yes
Tom is a parent. | Tom is a child. | unknown unknown
The driver is a woman. | The driver is a man. | no no
A farmer is sleeping. | A farmer is not sleeping. | unknown no
A farmer is sleeping. | A person is not sleeping. | unknown no
A black horse is sleeping. | A white horse is sleeping. | unknown unknown
A farmer is sleeping. | A tall farmer is not sleeping. | unknown unknown
A tall farmer is sleeping. | A farmer is not sleeping. | unknown no
A farmer is sleeping. | A horse is not sleeping. | unknown unknown
A farmer is sleeping. | Every farmer is sleeping. | unknown unknown
A herd of goats is sleeping. | Goats are sleeping. | unknown yes
A farmer in a coat is sleeping. | A farmer is wearing a coat. | unknown yes
A farmer in a coat is sleeping. | A farmer dressed in a coat is sleeping. | unknown yes
A farmer in a barn is sleeping. | A farmer is wearing a barn. | unknown unknown
There is no farmer in a coat feeding a goat. | A farmer in a coat is feeding a goat. | - no
"""


def entails(nlp, premises, hypothesis, **settings):
    return nlp(premises)._.ccg.entails(nlp(hypothesis), **settings)


@pytest.mark.parametrize("line", PROBLEMS.splitlines())
def test_verdicts_with_wordnet_and_in_one_scene(nlp, line):
    *texts, verdicts = line.split(" | ")
    for same_situation, verdict in zip((False, True), verdicts.split(), strict=False):
        if verdict != "-":
            assert entails(nlp, *texts, same_situation=same_situation).verdict == verdict


def test_an_answer_lists_what_its_proof_used(nlp):
    text = "Every animal sleeps. Mary bought a violin. Felix is a horse."
    answer = entails(nlp, text, "Felix sleeps.")
    assert answer.premises == (0, 2) and "a horse is an animal" in answer.axioms
    assert not any("violin" in axiom for axiom in answer.axioms)


@pytest.mark.parametrize(
    ("premises", "hypothesis", "suggestion"),
    [
        ("Tom bought a banjo.", "Tom bought a toy.", "a banjo is a toy"),
        ("Tom did not buy a toy.", "Tom did not buy a banjo.", "a banjo is a toy"),
        ("Every toy is broken. Tom has a banjo.", "A banjo is broken.", "a banjo is a toy"),
        ("Tom laughed.", "Tom slept.", "to laugh is to sleep"),
        ("Tom bought a banjo.", "Tom sold a toy.", None),
        ("Tom bought a banjo. No banjo is a toy.", "Tom bought a toy.", None),
    ],
)
def test_an_open_answer_offers_the_relation_that_settles_it(nlp, premises, hypothesis, suggestion):
    answer = entails(nlp, premises, hypothesis)
    assert (answer.verdict, answer.suggestion) == ("unknown", suggestion)
    if suggestion:
        assert suggestion in entails(nlp, premises, hypothesis, axioms=[suggestion]).axioms


def test_axioms_may_be_docs_sentences_or_relations(nlp):
    rule = "Every banjo is a toy."
    for axioms in ([nlp(rule)], [rule], rule, ["banjo is a toy"], ["A banjo is a toy."]):
        answer = entails(nlp, "Tom bought a banjo.", "Tom bought a toy.", axioms=axioms)
        assert answer and answer.premises == (0,) and "toy" in answer.axioms[0]
    assert entails(nlp, "Every pilot sleeps.", "Tom sleeps.", axioms=["Tom is a pilot"])


@pytest.mark.parametrize("axiom", ["", "all x.(n_cat(x) -> n_pet(x))", 3])
def test_a_bad_axiom_is_refused(nlp, axiom):
    with pytest.raises(CCGError):
        entails(nlp, "Tom sleeps.", "Tom sleeps.", axioms=[axiom])


def test_a_phrase_is_read_as_a_sentence_if_it_can_be(nlp):
    from spacy_ccg.formats import auto

    tree = (
        "(<T NP 0 2> (<L NP/N DT DT The NP/N>) (<T N 0 2> (<L N/N NN NN dog N/N>) "
        "(<L N NNS NNS barks N>) ) )"
    )
    [entry] = auto.read(enumerate(["ID=1", tree]), "test")
    premise = [(entry.derivations[0], range(3))]
    assert pose(premise, nlp("An animal barks.")._.ccg._text(), False, ()).entailment()


def test_the_time_limit_covers_reading_the_premises(nlp, monkeypatch):
    """On this clock, each sentence takes a second."""
    read, extend = [], theory.Discourse.extend
    monkeypatch.setattr(theory.Discourse, "extend", lambda *a: read.append(1) or extend(*a))
    monkeypatch.setattr(prover, "monotonic", lambda: len(read))
    answer = entails(nlp, "Tom saw a cat. " * 1000, "Tom saw a cat.", seconds=5)
    assert "time limit" in answer.reason and len(read) == 5


def test_a_problem_can_be_asked_twice(nlp):
    problem = nlp("Tom sleeps soundly.")._.ccg.problem(nlp("Tom sleeps."))
    assert problem.entailment() and problem.entailment()


def test_wordnet_has_senses_in_order_and_none_for_other_words():
    wordnet = bundled_wordnet()
    [dog, *_], [animal] = wordnet.senses("dog", "n"), wordnet.senses("animal", "n")
    assert dog.frequency == 42 and animal.synset in wordnet.ancestors(dog.synset)
    assert wordnet.senses("dog", "r") == wordnet.senses("\U0010ffff", "n") == ()
