"""The words that a premise and a hypothesis share are parsed alike."""

from dataclasses import replace

from stored_parses import built, sentences

from spacy_ccg.pipeline.premises import pose
from spacy_ccg.semantics.readings import Reading, Readings, shared_nodes, tagged_like

VP, MOD = r"S[dcl]\NP", r"(S\NP)\(S\NP)"
KIM, SAW = ("NP", "Kim NNP N"), f"saw VBD ({VP})/NP"
DOG, PARK = (("NP", "a DT NP[nb]/N", f"{noun} NN N") for noun in ("dog", "park"))
ON_NOUN = built(("S[dcl]", KIM, (VP, SAW, ("NP", DOG, (r"NP\NP", r"in IN (NP\NP)/NP", PARK)))))
SEEING = VP, (VP, SAW, DOG), (MOD, f"in IN ({MOD})/NP", PARK)
ON_VERB = built(("S[dcl]", KIM, SEEING))
LONGER = built(("S[dcl]", KIM, (VP, SEEING, f"yesterday RB {MOD}")))


def test_a_parse_is_given_up_for_agreement_only_if_the_other_is_likely_enough():
    readings = Readings()
    assert readings.disagree(LONGER, ON_NOUN) and not readings.disagree(LONGER, ON_VERB)
    for cost, chosen in ((1, ON_VERB), (50, ON_NOUN)):
        others = [Reading(ON_NOUN), Reading(ON_VERB, cost)]
        assert readings.closest([Reading(LONGER)], others, False)[1] is chosen


def test_only_the_phrases_whose_words_both_have_are_shared():
    spans = {(start, node.end - node.start) for node, start in shared_nodes(LONGER, ON_NOUN)}
    assert (1, 6) in spans and max(start + size for start, size in spans) == 7


def test_a_word_with_one_category_gets_one_tag_and_lemma():
    source = replace(LONGER, lemmas=("Kim", "see", *LONGER.words[2:]))
    target = replace(ON_VERB, lemmas=ON_VERB.words, tags=("NNP", "VBP", *ON_VERB.tags[2:]))
    found = tagged_like(source, target)
    assert (found.tags[1], found.lemmas[1]) == ("VBD", "see")


def test_the_same_words_keep_the_two_derivations_that_they_were_given():
    assert pose(sentences(ON_VERB), sentences(ON_NOUN), False, ()).entailment().verdict == "unknown"
