from samples import derive, pair_of, tokens_of

from spacy_ccg.treebank.contradictions import claims, contradictions

CLAUSE = tokens_of("Farmers/NNS/2/nsubj water/VBP/0/root plants/NNS/2/obj")


def test_a_derivation_that_follows_its_tree_has_no_contradiction():
    assert [claim.role for claim in claims(CLAUSE)] == ["clause", "subject", "object"]
    clause = derive("(S (NP-SBJ (NNS Farmers)) (VP (VBP water) (NP (NNS plants))))")
    assert contradictions(CLAUSE, clause) == []


def test_a_clause_read_as_a_compound_contradicts_each_claim():
    compound = derive("(NP (NNS Farmers) (NN water) (NNS plants))")
    assert [claim.describe(CLAUSE) for claim in contradictions(CLAUSE, compound)] == [
        "'water' is the verb of a main clause",
        "'Farmers' is the subject of 'water'",
        "'plants' is the object of 'water'",
    ]


def test_an_object_read_as_an_adjunct_is_a_contradiction():
    adjunct = derive("(S (NP-SBJ (NNS Farmers)) (VP (VBP water) (NP-TMP (NNS plants))))")
    assert [claim.role for claim in contradictions(CLAUSE, adjunct)] == ["object"]


def test_a_relative_pronoun_need_not_be_the_object_itself():
    relative = pair_of("cats/NNS/0/root that/WDT/4/obj Kyle/NNP/4/nsubj saw/VBD/1/acl:relcl")
    assert contradictions(*relative) == []
