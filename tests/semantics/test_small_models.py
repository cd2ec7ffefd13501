from hypothesis import given
from hypothesis import strategies as st

from spacy_ccg.semantics import prover
from spacy_ccg.semantics.formulas import Formula, atom, exists, forall
from spacy_ccg.semantics.small_models import has_small_model

NAMES, NONE = st.sampled_from("xy"), st.just(())
FORMULAS = st.recursive(
    st.builds(atom, st.sampled_from("pqr"), NAMES, NAMES),
    lambda inner: (
        st.builds(Formula, st.sampled_from(["and", "or", "implies"]), st.tuples(inner, inner), NONE)
        | st.builds(Formula, st.just("not"), st.tuples(inner), NONE)
        | st.builds(exists, st.tuples(NAMES), inner)
        | st.builds(forall, st.tuples(NAMES), inner, inner)
    ),
    max_leaves=4,
)


def z3_conflict(formulas):
    search = prover.Prover("xy", prover.Deadline(60))
    # These have no model with one thing in it, so Z3 is asked; and they contradict nothing else.
    others = [atom("other", "x"), exists("y", Formula("not", (atom("other", "y"),)))]
    return search.conflict(search.add([*formulas, *others]))


@given(st.lists(FORMULAS, max_size=4))
def test_z3_finds_no_contradiction_where_there_is_a_small_model(formulas):
    assert not (has_small_model(formulas) and z3_conflict(formulas))


def test_a_chain_of_rules_is_followed_to_its_contradiction():
    chain = [forall("x", atom(one, "x"), atom(other, "x")) for one, other in ("qr", "pq")]
    given = [*chain, atom("p", "a")]
    assert has_small_model([*given, Formula("not", (atom("s", "a"),))])
    assert not has_small_model([*given, Formula("not", (atom("r", "a"),))])
    assert not has_small_model([Formula("not", (atom("=", "a", "a"),))])
