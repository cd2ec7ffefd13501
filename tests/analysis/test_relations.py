import pytest
from samples import CONSTRUCTIONS, derive

from spacy_ccg.analysis.chunks import chunks
from spacy_ccg.analysis.relations import relations

BRACKETS = {name: brackets for name, brackets, _, _ in CONSTRUCTIONS}


def spelled(derivation):
    words = derivation.words
    parts = (
        [words[p] if isinstance(p, int) else p for p in r if p is not None]
        for r in relations(derivation)
    )
    return set(map(" ".join, parts))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "relative across control",
            "det cats the, cmod cats wants that, ncsubj wants Kyle, "
            "xcomp wants see to, ncsubj see Kyle, dobj see cats",
        ),
        ("passive", "aux fed were, ncsubj fed Cats obj, passive fed, ncmod fed by, dobj by Kyle"),
        (
            "reduced relative",
            "xmod cats seen, ncsubj seen cats obj, passive seen, ncmod seen there",
        ),
        ("object question", "det cats Which, aux see does, ncsubj see Kyle, dobj see cats"),
        (
            "embedded yes/no question",
            "ncsubj wonder I, ccomp wonder rains whether, ncsubj rains it",
        ),
        ("gerund subject", "xsubj helps Sleeping"),
        ("small clause", "ncsubj finds Kyle, dobj finds cats, xcomp finds odd"),
        ("prepositional complement", "ncsubj depends It, iobj depends on, dobj on Kyle"),
        ("particle", "ncsubj picked Kyle, dobj picked cats, ncmod picked up prt"),
        ("possessive", "ncmod cat Kyle poss"),
        ("parenthetical", "ta cats pets bracket, det pets the"),
        ("apposition", "ncsubj sleeps Kyle, ncsubj sleeps cat, det cat a, ta Kyle cat comma"),
        ("purpose clause", "ncsubj left Kyle, ncsubj rest Kyle, xmod left rest to"),
        (
            "noun coordination",
            "ncsubj sleep Cats, ncsubj sleep rats, ncsubj sleep dogs, "
            "conj and Cats, conj and rats, conj and dogs",
        ),
    ],
)
def test_a_construction_has_exactly_its_relations(name, expected):
    assert spelled(derive(BRACKETS[name])) == set(expected.split(", "))


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        (
            "(S (SBAR-SBJ (IN That) (S (NP-SBJ (PRP it)) (VP (VBZ rains)))) (VP (VBZ helps)))",
            {"csubj helps rains That", "ncsubj rains it"},
        ),
        (
            "(S (NP-SBJ (PRP I)) (VP (VBD left) (PP-PRP (IN because) (IN of) (NP (PRP it)))))",
            {"ncsubj left I", "pmod left because", "pcomp because of", "dobj of it"},
        ),
    ],
)
def test_clausal_subjects_and_stacked_prepositions(brackets, expected):
    assert spelled(derive(brackets)) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("perfect with negation", "I-NP I-VP I-VP I-VP I-NP"),
        ("possessive", "I-NP B-NP I-NP"),
        ("hyphenated modifier", "I-NP I-NP I-NP I-NP I-NP"),
        ("object control", "I-NP I-VP I-NP I-VP I-VP"),
        ("comparative", "I-NP I-VP I-ADJP I-PP I-NP"),
        ("reduced relative", "I-NP I-VP I-ADVP"),
        ("noun coordination", "I-NP O I-NP O I-NP I-VP"),
    ],
)
def test_chunks_are_flat_phrases(name, expected):
    assert " ".join(chunks(derive(BRACKETS[name]))) == expected
