"""Rewrites Universal Dependencies as ClearNLP has them: prepositions and copulas are heads."""

from collections.abc import Sequence

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, PREPOSITIONS, VERBS, WH_WORDS
from spacy_ccg.treebank.dependency.graph import Vertex
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Unconvertible

_LABELS = {
    "obj": "dobj",
    "iobj": "dative",
    "acl:relcl": "relcl",
    "advcl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "nsubj:outer": "outer",
    "csubj:outer": "outer",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "obl:agent": "agent",
    "discourse": "intj",
    "goeswith": "flat",
    "mwe": "fixed",
    "name": "flat",
}
_CLAUSAL = ("nsubj", "csubj", "expl", "aux", "mark", "advcl", "intj", "parataxis", "vocative")


def is_universal(tokens: Sequence[Token]) -> bool:
    """Whether the labels are UD's. Where no label tells, the two schemes agree anyway."""
    clear = {"prep", "pobj", "attr", "acomp", "ROOT", "relcl", "poss", "npadvmod", "prt", "pcomp"}
    return not any(token.label in clear for token in tokens)


def from_universal(top: Vertex) -> None:
    """Rewrite the tree in place."""
    vertices = list(top.walk())
    for vertex in vertices:
        if vertex.label == "remnant":
            raise Unconvertible("gapping in the first version of UD")
        if vertex.label == "advcl:relcl" and vertex.head and vertex.head.find("expl"):
            # A cleft, "it is Kyle who sleeps", goes the way of extraposition.
            vertex.label = "csubj"
        vertex.label = _LABELS.get(vertex.label, vertex.label.split(":")[0])
        if vertex.label == "mark" and vertex.tag == "TO" and not vertex.children:
            vertex.label = "aux"
    for vertex in vertices:
        head = vertex.head
        joins = vertex.label == "cc" and head is not None and head.label == "conj"
        if joins and head and head.head and vertex.position < head.position:
            vertex.attach(head.head)
    for vertex in vertices:
        if vertex.head is not None:
            _promote_copula(vertex)
    for vertex in vertices:
        _promote_prepositions(vertex)
    for vertex in vertices:
        _relabel(vertex)


def _promote_copula(predicate: Vertex) -> None:
    """ "Kyle is a cat": the clause's dependents go to "is", and the noun's stay."""
    for copula in predicate.find("cop"):
        # "the fact is that it works": the predicate is a clause with a subject of its own.
        is_clause = bool(predicate.find("outer")) or len(predicate.find("cop")) > 1
        label = "acomp" if predicate.tag in ADJECTIVES else "attr"
        copula.take_place_of(predicate, "ccomp" if is_clause else label)
        for child in list(predicate.children):
            if _belongs_to_clause(child, predicate, copula, is_clause):
                child.attach(copula, "nsubj" if child.label == "outer" else None)


def _belongs_to_clause(child: Vertex, predicate: Vertex, copula: Vertex, is_clause: bool) -> bool:
    if (child.position < copula.position) != (predicate.position < copula.position):
        return child.label != "case"
    if is_clause or (child.label == "obl" and _gives_amount(predicate, child)):
        return False
    if child.label == "cc":
        later = [c for c in (*predicate.children, *copula.children) if c.label == "conj"]
        later = sorted((c for c in later if c.position > child.position), key=lambda c: c.position)
        return not later or _belongs_to_clause(later[0], predicate, copula, is_clause)
    if child.label == "conj":
        return child.tag in VERBS or bool(child.find("cop", "nsubj", "aux", "expl"))
    if child.label in ("obl", "advcl", "ccomp") and predicate.tag in ADJECTIVES:
        marks = [mark.leaf.lower for mark in child.find("case", "mark", "aux")]
        return child.label == "advcl" and not {"to", "than", "of", "as"} & set(marks)
    if child.label == "advmod":
        is_first = not any(
            copula.position < v.position < child.position for v in predicate.children
        )
        if child.lemma in ("not", "never", "also", "still", "always", "now", "often", "actually"):
            return is_first
        return child.position > predicate.position or predicate.tag not in ADJECTIVES | ADVERBS
    return child.label in (*_CLAUSAL, "obl", "outer", "dislocated")


def _gives_amount(predicate: Vertex, child: Vertex) -> bool:
    """Whether this is the amount or the base in "is up 2 % from May"."""
    if predicate.leaf.lower not in WORDS["change"] or child not in predicate.after[:2]:
        return False
    amount = predicate.after[0]
    return not amount.find("case") and any(word.tag == "CD" for word in amount.walk())


def _promote_prepositions(word: Vertex) -> None:
    """ "in Paris", "after leaving": the preposition takes the word's place."""
    markers = [child for child in word.find("case") if child.tag != "POS"]
    is_gerund = (word.find("aux") or [word])[0].tag == "VBG" and not word.find("nsubj")
    if is_gerund or (word.tag not in VERBS and not word.find("nsubj", "aux")):
        markers += [child for child in word.find("mark") if child.tag in PREPOSITIONS]
    if word.label == "poss":
        return
    for marker in sorted(markers, key=lambda vertex: vertex.position):
        label = word.label
        marker.take_place_of(word, "pcomp" if word.tag in VERBS else "pobj")
        if label in ("obl", "nmod", "advcl", "acl"):
            marker.label = "prep"
        if marker.position > word.position:
            continue
        parallel = [
            c
            for c in word.find("conj")
            if c.find("case", "mark") or (c.tag in VERBS and not is_gerund)
        ]
        for child in list(word.children):
            in_parallel = (
                bool(parallel)
                and child.label in ("cc", "conj")
                and (child.position >= parallel[0].position or _next_conjunct(child) is parallel[0])
            )
            if child.position < marker.position or in_parallel:
                child.attach(marker)


def _next_conjunct(vertex: Vertex) -> Vertex | None:
    assert vertex.head is not None
    return next((c for c in vertex.head.find("conj") if c.position >= vertex.position), None)


def _relabel(vertex: Vertex) -> None:
    head = vertex.head
    if head is None:
        return
    if vertex.label in ("obl", "nmod") and vertex.tag in PREPOSITIONS:
        vertex.label = "prep"
    elif vertex.label == "obl" or (vertex.label == "nmod" and vertex.position > head.position):
        vertex.label = "npadvmod"
    elif vertex.label == "xcomp" and not vertex.is_verbal:
        vertex.label = "oprd"
    elif vertex.label == "outer":
        vertex.label = "dislocated"
    elif vertex.label == "expl" and vertex.leaf.lower != "there":
        vertex.tags.add(Tag.EXPL)
        if vertex.position > head.position and head.find("nsubj"):
            vertex.label = "dobj"
        for clause in head.find("csubj"):
            clause.label = "ccomp"
    elif vertex.label == "expl":
        for pivot in head.find("nsubj"):
            pivot.label = "attr"
    elif vertex.label == "relcl" and head.head is not None and _is_free_relative(head, vertex):
        # UD hangs "what Kyle saw" from "what"; here the verb heads, as in other wh-clauses.
        vertex.take_place_of(head, "free")
        vertex.tags.add(Tag.NOM)
        for child in list(head.children):
            if child.position > vertex.position:
                child.attach(vertex)
        if vertex.label == "advmod":
            vertex.label = "advcl"


def _is_free_relative(head: Vertex, clause: Vertex) -> bool:
    if head.is_verbal or any(child.tag in WH_WORDS for child in clause.children):
        return False
    return head.tag in WH_WORDS or any(child.tag in WH_WORDS for child in head.find("det"))
