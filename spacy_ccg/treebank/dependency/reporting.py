"""Brings reported speech and run-on clauses to one shape, whichever clause the source made head."""

from spacy_ccg.lang.en import WORDS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.graph import SUBJECTS, Vertex
from spacy_ccg.treebank.functions import Tag


def arrange_quotations(top: Vertex) -> None:
    """A reporting verb heads a quotation before it, and is an aside in one around it."""
    for vertex in list(top.walk()):
        head = vertex.head
        if head is None or head is top:
            continue
        if vertex.label == "ccomp" and vertex.span()[0] < head.position:
            _quotation_before(vertex, head)
        elif vertex.label == "parataxis" and _reports(vertex) and not vertex.find("ccomp", "xcomp"):
            start, end = head.span()
            if vertex.span()[1] == end and head.label == "root":
                vertex.take_place_of(head, "ccomp")
                head.tags.add(Tag.FRONTED)
            elif vertex.span()[0] > start:
                _make_aside(vertex)
        elif vertex.label == "parataxis" and _follows_fragment(vertex, head):
            vertex.take_place_of(head, "dislocated")


def _follows_fragment(clause: Vertex, head: Vertex) -> bool:
    """In "thanks, it works", the clause should head what is no clause."""
    is_fragment = head.label == "root" and not head.is_verbal and not head.find("conj")
    return is_fragment and head.position < clause.position and bool(clause.find(*SUBJECTS))


def _reports(verb: Vertex) -> bool:
    return verb.lemma in WORDS["reporting"] and bool(verb.find(*SUBJECTS)) and not verb.find("mark")


def _quotation_before(quotation: Vertex, verb: Vertex) -> None:
    if quotation.span()[1] > verb.position:
        is_split = quotation.position < verb.position or any(
            subject.position < verb.position for subject in quotation.find(*SUBJECTS)
        )
        if is_split and _reports(verb) and verb.label in ("root", "conj", "ccomp"):
            quotation.take_place_of(verb, "parataxis")
            _make_aside(verb)
    elif (_reports(verb) or not quotation.is_verbal) and verb.find("ccomp")[-1] is quotation:
        quotation.tags.add(Tag.FRONTED)
    else:
        # ClearNLP calls the first of two run-on clauses a complement of the second.
        quotation.take_place_of(verb, "parataxis")
        for child in list(verb.children):
            if child.position < quotation.position:
                child.attach(quotation)


def _make_aside(verb: Vertex) -> None:
    verb.label = "aside"
    last = max(
        [verb.position, *(child.span()[1] for child in verb.find(*SUBJECTS, "dobj", "dative"))]
    )
    Vertex(Tree("S"), last + 0.5, "ccomp").attach(verb)
