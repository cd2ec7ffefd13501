"""The tutorial's pictures are what the treebank builder makes of these trees."""

import re

from samples import ROOT, derive

from spacy_ccg import formats
from spacy_ccg.formats.entry import Entry

PICTURED = [
    "(S (NP-SBJ (DT The) (NN cat)) (VP (VBZ sees) (NP (NNS dogs))))",
    "(NP (NP (NNS cats)) (VP (VBN seen) (NP (-NONE- *)) (ADVP (RB there))))",
    "(NP (NP (NNS cats)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNP Kim)) (VP (VBZ sees)"
    " (NP (-NONE- *T*-1))))))",
    "(S (NP-SBJ (PRP It)) (VP (VBZ is) (RB not) (ADJP-PRD (JJ old))))",
    "(S (NP-SBJ (PRP They)) (VP (VP (VBP eat)) (CC and) (VP (VBP sleep))) (. .))",
]


def picture(brackets):
    text = formats.render("deriv", [Entry("1", [derive(brackets)])])
    return text.partition("\n")[2].rstrip()


def test_each_picture_is_a_derivation_of_our_grammar():
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert re.findall("```text\n(.*?)\n```", page, re.DOTALL) == [*map(picture, PICTURED)]
