import gc
import weakref

import pytest
from nltk.sem import Expression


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
def test_roles_reach_their_referents(nlp, text, verb, expected):
    assert described(nlp(text)._.ccg.drs, verb) == expected


def test_a_donkey_pronoun_has_universal_force(nlp):
    ccg = nlp("Every farmer who owns a donkey feeds it.")._.ccg
    (conditional,) = ccg.drs.conditions
    assert roles(ccg.drs, "feed")["patient"] is said(ccg.drs, "donkey").referents[0]
    assert said(ccg.drs, "donkey").referents[0] in conditional.boxes[0].referents
    assert ccg.fol.startswith("(all x1 x2 e1.") and not Expression.fromstring(ccg.fol).free()


def test_a_referent_under_negation_is_no_antecedent(nlp):
    drs = nlp("No farmer owns a donkey. It brays.")._.ccg.drs
    assert roles(drs, "bray")["agent"] is not said(drs, "donkey").referents[0]
    assert not drs.free_referents()


def test_a_presupposition_rises_only_as_far_as_its_referents_allow(nlp):
    drs = nlp("Every farmer loves his wife and the king.")._.ccg.drs
    outermost = {condition.symbol for condition in drs.conditions}
    assert "king" in outermost and "wife" not in outermost


def test_a_description_is_bound_only_to_what_it_describes(nlp):
    drs = nlp("A black cat came. A white cat came. The black cat slept.")._.ccg.drs
    assert roles(drs, "sleep")["agent"] is roles(drs, "black")["theme"]


def test_conditions_point_to_the_tokens_of_the_doc(nlp):
    doc = nlp("Cats sleep.  Mike  Tyson has twenty-one dogs.")
    drs = doc._.ccg[1].drs
    assert [doc[i].text for i in said(drs, "mike~tyson").tokens] == ["Mike", "Tyson"]
    assert [doc[i].text for i in said(drs, "21").tokens] == ["twenty", "-", "one"]


def test_nested_conjunctions_do_not_multiply_without_bound(nlp):
    things = "cats, dogs, hens, cows, pigs, ants, bees and owls"
    drs = nlp(f"The {things} showed the {things} to the {things}.")._.ccg.drs
    assert len(list(drs.walk())) < 400 and not drs.free_referents()


def test_a_notebook_shows_words_as_text(nlp):
    html = nlp("Tom likes a<script>b.")._.ccg.drs._repr_html_()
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
