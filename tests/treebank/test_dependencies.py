import pytest
from samples import links, pair_of

# The same sentence as a UD tree and as a ClearNLP tree, and dependencies that must hold.
CASES = {
    "relative across control": (
        "cats/NNS/0/root that/WDT/6/obj Kyle/NNP/4/nsubj wants/VBZ/1/acl:relcl to/TO/6/mark"
        " see/VB/4/xcomp",
        "cats/NNS/0/ROOT that/WDT/6/dobj Kyle/NNP/4/nsubj wants/VBZ/1/relcl to/TO/6/aux"
        " see/VB/4/xcomp",
        {"see 1 Kyle", "see 2 cats"},
    ),
    "relative without a pronoun": (
        "cats/NNS/0/root Kyle/NNP/3/nsubj saw/VBD/1/acl:relcl",
        "cats/NNS/0/ROOT Kyle/NNP/3/nsubj saw/VBD/1/relcl",
        {"saw 2 cats"},
    ),
    "copula and preposition": (
        "Kyle/NNP/4/nsubj is/VBZ/4/cop in/IN/4/case Paris/NNP/0/root",
        "Kyle/NNP/2/nsubj is/VBZ/0/ROOT in/IN/2/prep Paris/NNP/3/pobj",
        {"is 1 Kyle", "is 2 in", "in 1 Paris"},
    ),
    "passive": (
        "Cats/NNS/3/nsubj:pass were/VBD/3/aux:pass fed/VBN/0/root by/IN/5/case Ann/NNP/3/obl:agent",
        "Cats/NNS/3/nsubjpass were/VBD/3/auxpass fed/VBN/0/ROOT by/IN/3/agent Ann/NNP/4/pobj",
        {"fed 1 Cats", "by 2 fed"},
    ),
    "object question": (
        "What/WP/4/obj did/VBD/4/aux Kyle/NNP/4/nsubj see/VB/0/root ?/./4/punct",
        "What/WP/4/dobj did/VBD/4/aux Kyle/NNP/4/nsubj see/VB/0/ROOT ?/./4/punct",
        {"see 1 Kyle", "see 2 What"},
    ),
    "stranded preposition, with crossing arcs": (
        "Who/WP/4/obl did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/root to/IN/1/case ?/./4/punct",
        "Who/WP/5/pobj did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/ROOT to/IN/4/prep ?/./4/punct",
        {"to 1 Who"},
    ),
    "coordination": (
        "Cats/NNS/2/nsubj eat/VBP/0/root and/CC/4/cc sleep/VBP/2/conj",
        "Cats/NNS/2/nsubj eat/VBP/0/ROOT and/CC/2/cc sleep/VBP/2/conj",
        {"eat 1 Cats", "sleep 1 Cats"},
    ),
    "speech before its verb": (
        "It/PRP/2/nsubj rains/VBZ/5/ccomp ,/,/2/punct Kyle/NNP/5/nsubj said/VBD/0/root",
        "It/PRP/2/nsubj rains/VBZ/5/ccomp ,/,/5/punct Kyle/NNP/5/nsubj said/VBD/0/ROOT",
        {"said 1 rains", "said 2 Kyle"},
    ),
    "percentage": (
        "Sales/NNS/2/nsubj rose/VBD/0/root 5/CD/4/nummod %/NN/2/obl:unmarked",
        "Sales/NNS/2/nsubj rose/VBD/0/ROOT 5/CD/4/nummod %/NN/2/npadvmod",
        {"% 2 rose"},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_both_schemes_give_one_derivation(name):
    universal, clear, expected = CASES[name]
    derivation = pair_of(universal).derivation
    assert derivation.root == pair_of(clear).derivation.root
    assert expected <= links(derivation)


def test_what_the_speaker_took_back_is_cut_out():
    derivation = pair_of("we/PRP/2/reparandum I/PRP/3/nsubj agree/VBP/0/root").derivation
    assert derivation.words == ("I", "agree")
