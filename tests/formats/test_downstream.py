"""Derivations as ccg2lambda, Boxer and LangPro get them."""

import pytest

from spacy_ccg.formats import auto
from spacy_ccg.formats.downstream import adapted
from spacy_ccg.formats.entry import nest
from spacy_ccg.formats.tokens import Token


def tree(text):
    """`{NP {N cats} }`. A hyphen has the tag HYPH."""
    stack = [[]]
    for part in text.split():
        if part.startswith("{"):
            stack.append([part[1:]])
            continue
        if part != "}":
            tag = "HYPH" if part == "-}" else "NN"
            (category,), word = stack.pop(), part[:-1]
            stack[-1].append(f"(<L {category} {tag} {tag} {word} {category}>)")
        else:
            category, *children = stack.pop()
            stack[-1].append(f"(<T {category} 0 {len(children)}> {' '.join(children)} )")
    return next(auto.read([(1, stack[0][0])], ""))


def spelled(derivation):
    return nest(
        derivation.made_nodes,
        lambda leaf: f"{{{leaf.category} {derivation.words[leaf.start]}}}",
        lambda node, inside: f"{{{node.category} {inside} }}",
    )[0]


SAID = r"{S[dcl]/S[dcl] {S/(S\NP) {NP she} } {(S[dcl]\NP)/S[dcl] said} }"
HYPHENATED = "{N {N/N {N/N 22} {: -} } {N {N/N page} {N book} } }"


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (HYPHENATED, "{N {N/N 22-page} {N book} }"),
        (
            r"{N/N {N {N/N New} {N {N York} {: -} } } {(N/N)\N based} }",
            r"{N/N {N New} {(N/N)\N York-based} }",
        ),
        (
            "{N {N/N {N/N old} {, ,} } {N {N/N grey} {N dog} } }",
            "{N {N/N old} {N {, ,} {N {N/N grey} {N dog} } } }",
        ),
        (
            r"{S[dcl]\NP {(S[dcl]\NP)/S {(S[dcl]\NP)/S said} {, ,} } {S {LRB “} {S Go} } }",
            r"{S[dcl]\NP {(S[dcl]\NP)/S said} {S {, ,} {S {LQU “} {S Go} } } }",
        ),
        (
            r"{NP {NP it} {NP\NP {(NP\NP)/NP –} {NP that} } }",
            r"{NP {NP it} {NP[conj] {, –} {NP that} } }",
        ),
        (
            rf"{{S[dcl]\NP {{(S\NP)/(S\NP) {SAID} }} {{S[dcl]\NP rose}} }}",
            rf"{{S[dcl]\NP {{S/S {SAID} }} {{S[dcl]\NP rose}} }}",
        ),
        (
            "{S {S/S {NP {NP/N that} {N day} } } {S isn’t} }",
            "{S {S/S {(S/S)/N that} {N day} } {S isn't} }",
        ),
    ],
)
def test_a_derivation_is_rewritten(given, expected):
    assert spelled(*adapted(tree(given))) == expected


def test_a_hyphen_between_spaces_stays_a_word():
    entry = tree(HYPHENATED)
    tokens = [Token(word, "", "", "", 0, "") for word in entry.derivations[0].words]
    assert len(adapted(entry._replace(tokens=lambda: tokens))[0].words) == 4
