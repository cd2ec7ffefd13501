"""Projects UD and ClearNLP dependency trees to Penn-style brackets with gaps."""

from collections.abc import Sequence

from spacy_ccg.formats.tokens import Token
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.extraction import extract
from spacy_ccg.treebank.dependency.graph import build_graph, make_projective
from spacy_ccg.treebank.dependency.projection import project
from spacy_ccg.treebank.dependency.reporting import arrange_quotations
from spacy_ccg.treebank.dependency.universal import from_universal, is_universal


def project_sentence(tokens: Sequence[Token]) -> tuple[Tree, list[Tree]]:
    """The brackets, which leave punctuation out, and all the words."""
    top, words = build_graph(tokens)
    if is_universal(tokens):
        from_universal(top)
    arrange_quotations(top)
    extract(top)
    make_projective(top)
    is_question = any(word.word == "?" for word in words[-2:])
    return Tree("TOP", [project(root, is_question) for root in top.children]), words
