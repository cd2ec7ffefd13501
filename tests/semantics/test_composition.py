"""Derivations are given here, so no model is involved."""

import pytest
from samples import CONSTRUCTIONS, derive
from stored_parses import built, drs_of

from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.semantics import interpret

TRANSITIVE = r"(S[dcl]\NP)/NP"


def meaning(spec):
    return drs_of(built(spec))


def test_type_raising_and_composition_do_not_change_the_meaning():
    subject, verb, thing = "Somebody NN NP", f"praises VBZ {TRANSITIVE}", "everybody NN NP"
    applied = meaning(("S[dcl]", subject, (r"S[dcl]\NP", verb, thing)))
    raised = meaning(("S[dcl]", ("S[dcl]/NP", (r"S/(S\NP)", subject), verb), thing))
    assert applied == raised
    assert repr(applied) == (
        "[x1 | person(x1), [x2 | person(x2)] ⇒ "
        "[e1 | praises(e1), agent(e1, x1), patient(e1, x2), present(e1)]]"
    )


def test_a_copied_phrase_shares_no_referent_with_its_copy():
    both = ("NP", "he PRP NP", ("NP[conj]", "and CC conj", "she PRP NP"))
    drs = meaning(("S[dcl]", both, (r"S[dcl]\NP", f"ate VBD {TRANSITIVE}", ("NP", "figs NNS N"))))
    figs = [c.referents[0] for c in drs.conditions if c.symbol == "figs"]
    assert len(set(figs)) == 2


def test_every_category_and_change_of_type_of_the_grammar_has_a_meaning(nlp):
    grammar = nlp.get_pipe("ccg_parser").grammar
    specs = [f"w {tag} {c}" for c in grammar.supertags for tag in ("NN", "VB", "IN", "WP", "JJ")]
    specs += [
        (result, *(f"w IN {category}" for category in inputs))
        for rule, result, inputs in grammar.instances
        if rule in ("lex", "tr", "tc")
    ]
    specs += [f"w NN {category}" for category in ("N/PP", "PR", r"((S\NP)/PR)/NP", "NP/(N/PP)")]
    assert len(specs) > 3000
    found = {spec: meaning(spec) for spec in specs}
    assert [spec for spec, drs in found.items() if drs.reason or drs.free_referents()] == []


@pytest.mark.parametrize("rows", CONSTRUCTIONS, ids=lambda rows: rows[0])
def test_each_construction_of_the_treebank_gives_a_proper_drs(rows):
    derivation = derive(rows[1])
    drs = interpret([(derivation, range(len(derivation.words)))])
    assert drs.conditions and not drs.reason and not drs.free_referents()


def test_a_derivation_too_deep_to_compose_gives_its_pieces_and_the_reason():
    words = ("big",) * 2000 + ("cats",)
    node = Node.leaf(Category("N"), 2000)
    for position in reversed(range(2000)):
        leaf = Node.leaf(Category("N/N"), position)
        node = Node.over(node.category, Rule.FORWARD_APPLICATION, leaf, node)
    drs = interpret([(Derivation(words, node), range(2001))])
    assert "nested too deeply" in drs.reason
    assert {token for c in drs.walk() for token in c.tokens} == set(range(2001))


def test_categories_that_do_not_fit_their_rule_give_the_pieces_and_the_reason():
    leaves = Node.leaf(Category("NP"), 0), Node.leaf(Category("PP"), 1)
    root = Node.over(Category("S[dcl]"), Rule.BACKWARD_APPLICATION, *leaves)
    assert "do not fit" in drs_of(Derivation(("Kim", "there"), root)).reason
