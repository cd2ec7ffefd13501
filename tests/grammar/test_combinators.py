import pytest

from spacy_ccg.grammar import Category, Rule
from spacy_ccg.grammar.category import Conjunct, functor
from spacy_ccg.grammar.combinators import combine, infer_rule

_COMMA = "A comma that licenses a change of type is no combinator: models learn it from a treebank."
_BRACKET = "We make the opening bracket the head of an aside, as in the biomedical gold."
EXCEPTIONS = {
    r", S[dcl]/S[dcl] (S\NP)/(S\NP)": _COMMA,
    r", S[ng]\NP (S\NP)\(S\NP)": _COMMA,
    r", S[pss]\NP (S\NP)\(S\NP)": _COMMA,
    r"LRB N N\N": _BRACKET,
    r"LRB NP NP\NP": _BRACKET,
    r"LRB NP\NP (NP\NP)\(NP\NP)": _BRACKET,
    r"LRB S[dcl] S[dcl]\S[dcl]": _BRACKET,
    r"conj NP\NP NP\NP": "This drops a conjunction that has no first conjunct; it joins nothing.",
}


@pytest.mark.parametrize(
    ("left", "right", "rule", "result"),
    [
        (r"(S[dcl]\NP)/NP", "NP", "fa", r"S[dcl]\NP"),
        ("NP", r"S[dcl]\NP", "ba", "S[dcl]"),
        ("NP[nb]/N", "N", "fa", "NP"),
        (r"S[b]\NP", r"(S\NP)\(S\NP)", "ba", r"S[b]\NP"),
        (r"S/(S\NP)", r"(S[dcl]\NP)/NP", "fc", "S[dcl]/NP"),
        (r"S[dcl]\NP", r"S\S", "bc", r"S[dcl]\NP"),
        (r"(S[dcl]\NP)/NP", r"(S\NP)\(S\NP)", "bx", r"(S[dcl]\NP)/NP"),
        ("S/S", r"S[dcl]\NP", "fx", r"S[dcl]\NP"),
        (r"(S[dcl]\NP)/(S[b]\NP)", r"((S[b]\NP)/PP)/NP", "gfc", r"((S[dcl]\NP)/PP)/NP"),
        (r"((S[b]\NP)/PP)/NP", r"(S\NP)\(S\NP)", "gbx", r"((S[b]\NP)/PP)/NP"),
        ("conj", "NP", "conj", "NP[conj]"),
        ("NP", "NP[conj]", "coord", "NP"),
        ("LQU", "S[dcl]", "lp", "S[dcl]"),
        ("S[dcl]", ".", "rp", "S[dcl]"),
    ],
)
def test_a_rule_gives_its_result(left, right, rule, result):
    assert (rule, result) in combine(Category(left), Category(right))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (r"(S[dcl]\NP)/(S[b]\NP)", r"S[ng]\NP"),
        ("NP[thr]", r"S[dcl]\NP[expl]"),
        ("NP", "NP/N"),
        ("NP[nb]/N", r"NP\NP"),
        ("PP", "NP[conj]"),
    ],
)
def test_clashing_features_and_wrong_orders_do_not_combine(left, right):
    assert combine(Category(left), Category(right)) == ()


def test_a_node_that_no_combinator_explains_is_a_change_of_type():
    assert infer_rule(Category(r"S/(S\NP)"), Category("NP")) is Rule.TYPE_RAISING
    assert infer_rule(Category("NP"), Category("N")) is Rule.UNARY_CHANGE
    assert infer_rule(*map(Category, ("S/S", ",", "NP"))) is Rule.BINARY_CHANGE


def test_depccgs_rule_cases_hold_but_for_the_explained_exceptions(data):
    def spelled(category):
        # depccg writes X[conj] as X\X, and keeps [nb] on phrases.
        if isinstance(category, Conjunct):
            category = functor(category.base, "\\", category.base)
        return category.replace("[nb]", "")

    cases = (data / "reference/depccg/tests/grammar/rules.txt").read_text().splitlines()
    failed = set()
    for case in cases:
        left, right, expected = map(Category, case.split())
        if spelled(expected) not in [spelled(result) for _, result in combine(left, right)]:
            failed.add(case)
    assert len(cases) >= 775
    assert failed == set(EXCEPTIONS)
