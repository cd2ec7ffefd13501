import gc
import weakref
from dataclasses import replace

import pytest
from nltk.sem import Expression
from stored_parses import built, drs_of

from spacy_ccg.semantics.formulas import NLTK
from spacy_ccg.semantics.logic import to_formula


def said(drs, symbol):
    return next(c for c in drs.walk() if c.symbol == symbol)


def roles(drs, verb):
    event = said(drs, verb).referents[0]
    found = (c for c in drs.walk() if c.kind == "relation" and c.referents[0] is event)
    return {c.symbol: c.referents[1] for c in found}


def described(drs, verb):
    return {role: referent.word.lemma for role, referent in roles(drs, verb).items()}


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        (
            "But Mr. Barnum called that a worst-case scenario.",
            "call",
            {"agent": "barnum", "recipient": "that", "theme": "scenario"},
        ),
        ("The letter was written by Ann.", "write", {"patient": "letter", "agent": "ann"}),
        ("Ann promised Tom to leave.", "leave", {"agent": "ann"}),
        ("Ann persuaded Tom to leave.", "leave", {"agent": "tom"}),
        ("The book that Tom read is red.", "read", {"agent": "tom", "patient": "book"}),
        ("Tom bought a bike. He rides it.", "ride", {"agent": "tom", "patient": "bike"}),
        ("Tom met a woman. She smiled.", "smile", {"agent": "woman"}),
        ("Mary hurt herself.", "hurt", {"agent": "mary", "patient": "mary"}),
        ("Mary hurt her.", "hurt", {"agent": "mary", "patient": "her"}),
        ("Tom has a dog. Ann has a dog. His dog barks.", "bark", {"agent": "dog"}),
        ("Mike Tyson won. Tyson smiled.", "smile", {"agent": "mike~tyson"}),
        ("If a man is tired, he sleeps.", "sleep", {"agent": "man"}),
    ],
)
def test_roles_reach_their_referents(text, verb, expected):
    assert described(drs_of(text), verb) == expected


def test_a_donkey_pronoun_has_universal_force():
    drs = drs_of("Every farmer who owns a donkey feeds it.")
    (conditional,) = drs.conditions
    assert roles(drs, "feed")["patient"] is said(drs, "donkey").referents[0]
    assert said(drs, "donkey").referents[0] in conditional.boxes[0].referents
    formula = NLTK.spell(to_formula(drs))
    assert formula.startswith("(all x1 x2 e1.") and not Expression.fromstring(formula).free()


def test_a_referent_under_negation_is_no_antecedent():
    drs = drs_of("No farmer owns a donkey. It brays.")
    assert roles(drs, "bray")["agent"] is not said(drs, "donkey").referents[0]
    assert not drs.free_referents()


def test_a_presupposition_rises_only_as_far_as_its_referents_allow():
    drs = drs_of("Every farmer loves his wife and the king.")
    outermost = {condition.symbol for condition in drs.conditions}
    assert "king" in outermost and "wife" not in outermost


def test_a_description_is_bound_only_to_what_it_describes():
    drs = drs_of("A black cat came. A white cat came. The black cat slept.")
    assert roles(drs, "sleep")["agent"] is roles(drs, "black")["theme"]


def test_conditions_point_to_the_tokens_of_the_doc(nlp):
    doc = nlp("Cats sleep.  The  dogs bark.")
    assert [doc[i].text for i in said(doc._.ccg[1].drs, "dog").tokens] == ["dogs"]


def test_a_word_of_several_tokens_points_to_them_all():
    drs = drs_of("Mike Tyson has twenty-one dogs.")
    assert (said(drs, "mike~tyson").tokens, said(drs, "21").tokens) == ((0, 1), (3, 4, 5))


def test_a_name_has_its_entity_tag_as_its_detail():
    left = built(("S[dcl]", ("NP", "Kim NNP N"), r"left VBD S[dcl]\NP"))
    assert said(drs_of(replace(left, entities=("B-PER", "O"))), "kim").detail == "PER"


def test_a_title_is_said_of_its_bearer():
    assert repr(drs_of("Mr. Barnum left.")).startswith("[x1 e1 | named(x1, barnum), title(x1, mr)")


def test_the_worded_drs_has_nothing_implied_and_no_hedge():
    assert repr(drs_of("Only Kim passed.").as_worded()) == repr(drs_of("Kim passed."))
    assert not any(c.boxes for c in drs_of("Lee seemingly won.").as_worded().conditions)


def test_nested_conjunctions_do_not_multiply_without_bound():
    things = "cats, dogs, hens, cows, pigs, ants, bees and owls"
    drs = drs_of(f"The {things} showed the {things} to the {things}.")
    assert len(list(drs.walk())) < 400 and not drs.free_referents()


def test_a_notebook_shows_words_as_text():
    html = drs_of("Tom likes a<script>b.")._repr_html_()
    assert "like(e1)" in html and "<script" not in html


def test_a_drs_is_kept_until_what_it_rests_on_changes_and_never_keeps_its_doc_alive(nlp):
    doc = nlp("Cats sleep.")
    assert doc._.ccg.drs is doc._.ccg.drs
    doc[0].lemma_ = "feline"
    assert "feline(x1)" in repr(doc._.ccg.drs)
    alive = weakref.ref(doc)
    del doc
    gc.collect()
    assert alive() is None


PARIS = built(("NP", ("NP", "Paris NNP N"), ("NP[conj]", ", , ,", ("NP", "France NNP N"))))


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (PARIS, "in(x1, x2)", " = "),
        ("Rome fell, he said.", "male(x1)", "named(x1"),
        ("There was no time to sleep.", "agent(e1, x2)", "agent(e1, x1)"),
        ("The June 11 report was short.", "month(", "06("),
        ("Kim saw the end of it.", "thing(", "of(x2, x2)"),
    ],
)
def test_a_phrase_is_not_taken_for_its_neighbour(text, said, unsaid):
    found = repr(drs_of(text))
    assert said in found and unsaid not in found
