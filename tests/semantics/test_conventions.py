"""Treebanks differ on what is a complement and how modifiers nest. The meaning must not."""

import pytest
from stored_parses import answer, built, drs_of

from spacy_ccg.semantics.fingerprints import fingerprint
from spacy_ccg.semantics.logic import to_formula

VP, ADJ, MOD, NN = r"S[dcl]\NP", r"S[adj]\NP", r"(S\NP)\(S\NP)", "(N/N)/(N/N)"
KIM, LEE, ROME = (("NP", f"{name} NNP N") for name in ("Kim", "Lee", "Rome"))


def np(determiner, noun):
    return "NP", f"{determiner} DT NP[nb]/N", f"{noun} NN N"


def clause(phrase, subject=KIM):
    return built(("S[dcl]", subject, phrase))


def said(derivation):
    return fingerprint(to_formula(drs_of(derivation)), ())


def negated(phrase):
    auxiliary = rf"({VP})/(S[b]\NP)"
    return VP, (auxiliary, f"did VBD {auxiliary}", f"not RB {MOD}"), phrase


PLACES = [ROME, np("a", "town"), np("every", "town"), np("no", "town")]


@pytest.mark.parametrize("preposition", ["to", "without", "barring"])
@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("thing", [None, np("a", "book"), np("every", "book"), np("no", "book")])
def test_a_prepositional_phrase_means_the_same_as_complement_and_adjunct(preposition, place, thing):
    def verb(category):
        return (category, f"sent VBD ({category})/NP", thing) if thing else f"sent VBD {category}"

    complement = VP, verb(f"({VP})/PP"), ("PP", f"{preposition} IN PP/NP", place)
    adjunct = VP, verb(VP), (MOD, f"{preposition} IN ({MOD})/NP", place)
    subject = np("every", "pilot")
    assert said(clause(complement, subject)) == said(clause(adjunct, subject))


def test_an_adverb_means_the_same_as_complement_and_adjunct():
    complement = clause((VP, f"stayed VBD ({VP})/({ADJ})", f"here RB {ADJ}"))
    adjunct = clause((VP, f"stayed VBD {VP}", f"here RB {MOD}"))
    assert said(complement) == said(adjunct)


def test_a_particle_means_the_same_as_complement_and_adjunct():
    complement = clause((VP, f"turned VBD ({VP})/({ADJ})", f"around RB {ADJ}"))
    assert answer(complement, clause((VP, f"turned VBD {VP}", f"around RB {MOD}")))


def fell(amount, as_adjunct):
    if as_adjunct:
        extent = MOD, f"{amount} CD ({MOD})/({MOD})", f"% NN {MOD}"
        return clause((VP, f"fall VBP {VP}", extent))
    return clause((VP, f"fall VBP ({VP})/NP", ("NP", ("N", f"{amount} CD N/N", "% NN N"))))


def test_an_extent_is_one_exact_measure_as_object_and_adjunct():
    assert said(fell(3, as_adjunct=True)) == said(fell(3, as_adjunct=False))
    assert answer(fell(3, as_adjunct=True), fell(2, as_adjunct=True)).verdict == "unknown"


def test_only_means_the_same_before_a_noun_and_a_noun_phrase():
    left = f"left VBD {VP}"
    outside = clause(left, ("NP", "Only RB NP/NP", KIM))
    assert said(outside) == said(clause(left, ("NP", ("N", "Only RB N/N", "Kim NNP N"))))
    assert answer(outside, clause(left, LEE)).verdict == "no"


def has(*modifiers):
    noun = "N", ("N/N", *modifiers) if modifiers[1:] else modifiers[0], "stake NN N"
    return clause((VP, f"has VBZ ({VP})/NP", ("NP", "a DT NP[nb]/N", noun)))


def test_a_measure_before_a_noun_measures_its_unit():
    four = has(f"4 CD {NN}", "% NN N/N")
    assert "%(x3), compound(x2, x3), |x3| = 4" in repr(drs_of(four))
    assert answer(four, has(f"3 CD {NN}", "% NN N/N")).verdict == "unknown"


def test_a_two_word_adjective_is_one_word():
    north = has(f"North JJ {NN}", "Korean JJ N/N")
    assert answer(north, has("Korean JJ N/N")).verdict == "unknown"
    assert answer(north, has(f"North NNP {NN}", "Korean JJ N/N"))


def test_a_firm_with_an_ampersand_is_one_name():
    firm = "NP", ("N", "Hale NNP N/N", ("N", "& CC N/N", "Co. NNP N"))
    assert repr(drs_of(clause(f"left VBD {VP}", firm))).startswith("[x1 e1 | named(x1, hale~&~co.)")


def test_else_after_a_change_of_type_is_no_hedge():
    someone = "NP", "someone NN NP", (r"NP\NP", f"else RB {ADJ}")
    assert answer(clause(f"left VBD {VP}", someone), clause(f"left VBD {VP}", "someone NN NP"))


def test_each_argument_cluster_has_its_own_event():
    two, one = f"(({VP})/NP)/NP", f"({VP})/NP"
    cluster = rf"({VP})\({two})"

    def pair(person, thing):
        return cluster, (rf"({one})\({two})", person), (rf"({VP})\({one})", np("a", thing))

    def gave(person, thing):
        return clause((VP, (one, f"gave VBD {two}", person), np("a", thing)))

    both = cluster, pair(LEE, "pen"), (f"{cluster}[conj]", "and CC conj", pair(ROME, "book"))
    premise = clause((VP, f"gave VBD {two}", both))
    assert answer(premise, gave(LEE, "pen")) and answer(premise, gave(ROME, "book"))
    assert answer(premise, gave(LEE, "book")).verdict == "unknown"


def test_the_second_half_of_gapping_is_not_asserted():
    takes = f"({MOD})/NP"
    rest = MOD, (takes, f"and CC ({takes})/NP", LEE), np("a", "dog")
    first = VP, f"likes VBZ ({VP})/NP", np("a", "cat")
    gapped = clause((VP, first, rest))
    assert answer(gapped, clause(first))
    assert [word.form for word in drs_of(gapped).unanalysed] == ["and"]


def test_a_condition_means_the_same_above_and_below_not():
    condition = MOD, f"if IN ({MOD})/S[dcl]", ("S[dcl]", LEE, f"sang VBD {VP}")
    low = negated((r"S[b]\NP", r"dance VB S[b]\NP", condition))
    high = VP, negated(r"dance VB S[b]\NP"), condition
    assert said(clause(low)) == said(clause(high))
