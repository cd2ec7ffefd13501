"""Clauses that a complementiser or a wh-phrase introduces."""

from dataclasses import replace

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import NP, PP, N
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import CLAUSES, NOUNS, PREPOSITIONS, WH_WORDS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.constructions.clauses import form_of, small_clause_parts
from spacy_ccg.treebank.constructions.core import (
    ADJECTIVAL,
    DECLARATIVE,
    Use,
    analyse,
    argument,
    bare,
    builds,
    fragment,
    headed,
)
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Phrase, Role, Unconvertible

_EMBEDDED = {"that": "S[em]", "for": "S[for]", "whether": "S[qem]", "if": "S[qem]"}
_NOUN_MODIFIER = Category(r"NP\NP")


@builds("SBAR", "SBARQ")
def introduced_clause(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """Any SBAR or direct wh-question."""
    content = tree.content
    bodies = [c for c in content if c.label in CLAUSES | {"FRAG", "VP"} and not c.is_adverbial]
    filler = next((child for child in content if child.label.startswith("WH")), None)
    marker = next((c for c in content if c.label in PREPOSITIONS | {"DT", "WDT"}), None)
    introducer = filler or marker or (content[0] if content[0].position is not None else None)
    if introducer is not None:
        bodies = [body for body in bodies if content.index(body) > content.index(introducer)]
    if not bodies:
        return fragment(tree, use, governor)
    if filler is not None:
        phrase = wh_clause(tree, filler, bodies[0], use)
    elif introducer is not None:
        phrase = marked_clause(tree, introducer, bodies[0])
    elif Tag.OP not in tree.tags:
        return headed(tree.children, bodies[0], analyse(bodies[0], use))
    else:
        phrase = headed(tree.children, bodies[0], argument(bodies[0]))
    is_comparison = introducer is not None and introducer.lower not in _EMBEDDED
    if Tag.OP in tree.tags and filler is None and not is_comparison:
        # A zero relative, "cats Kyle saw", or tough movement, "easy to please".
        phrase = phrase.binding_gap()
        return phrase.changing_type() if use is Use.ADJUNCT else phrase
    return phrase


def marked_clause(tree: Tree, marker: Tree, body: Tree) -> Phrase:
    """ "that Kyle sleeps", "because it rains", "so that it works", "for Kyle to go"."""
    at, end = tree.children.index(marker), tree.children.index(body)
    between = [child for child in tree.children[at + 1 : end] if not child.is_mark]
    if between and between[0].label in PREPOSITIONS:
        inner = tree.children.index(between[0])
        body = Tree("SBAR", tree.children[inner : end + 1])
        tree = replace(tree, children=[*tree.children[:inner], body, *tree.children[end + 1 :]])
        end = inner
    parts = small_clause_parts(body) if marker.lower in ("for", "with") else [body]
    arguments = {
        part: argument(part, marker if part is body else None)
        for part in parts
        if not part.is_mark and not part.is_adverbial
    }
    if Tag.OP in tree.tags and marker.lower not in _EMBEDDED and body in arguments:
        # "more than Kyle ate"
        arguments[body] = arguments[body].binding_gap().acting_as(Role.ARGUMENT)
    if marker.lower in ("as", "even") and between and between[0].lower in ("if", "though"):
        arguments[body].category = Category("S[poss]")
    arguments.update({noun: bare(noun, N) for noun in between if noun.label in NOUNS})
    siblings = [*tree.children[:end], *parts, *tree.children[end + 1 :]]
    phrase = headed(siblings, marker, bare(marker), arguments.get)
    phrase.category = Category(_EMBEDDED.get(marker.words()[0].lower, PP))
    if phrase.category == "S[em]" and body in arguments and form_of(arguments[body]) == "b":
        phrase.category = Category("S[bem]")
    return phrase


def wh_clause(tree: Tree, filler: Tree, body: Tree, use: Use) -> Phrase:
    """Relatives, free relatives and questions: the wh-word heads, and takes the gapped clause."""
    seeking = argument(body).binding_gap().acting_as(Role.ARGUMENT)
    is_relative = use is not Use.ARGUMENT and tree.label == "SBAR"
    head = wh_phrase(filler, is_relative)
    phrase = headed(tree.children, filler, head, lambda child: seeking if child is body else None)
    if filler.words()[0].lower == "the":
        phrase.category = DECLARATIVE  # "the more he sleeps"
        return phrase
    if tree.label == "SBARQ":
        phrase.category = Category("S[wq]")
        return phrase.changing_type() if use is Use.ADJUNCT else phrase
    phrase.category = NP if Tag.NOM in tree.tags else Category("S[qem]")
    return phrase


def wh_phrase(filler: Tree, is_relative: bool) -> Phrase:
    """ "who", "which cats", "how many cats", "how old"."""
    words = filler.words()
    wh = next((word for word in words if word.label in WH_WORDS), None)
    if len(words) == 1:
        return bare(words[0])
    if wh is None or any(word.label == "CC" for word in words[:2]):
        return bare(filler)
    if words[0].label == "RB" and wh is words[1]:
        # "exactly what"
        rest = wh_phrase(filler.replacing(words[0]), is_relative)
        return Phrase(None, [bare(words[0]), rest.acting_as(Role.HEAD)])
    if wh is not words[0]:
        return pied_piping(filler, wh, is_relative)
    parts = [Phrase(position=wh.position)]
    counts = wh.lower == "how" and words[1].lower in WORDS["quantity"]
    counts |= (
        wh.lower == "the"
        and words[1].lower in WORDS["comparative_quantity"]
        and all(word.label in NOUNS | {"JJ"} for word in words[2:])
        and words[-1].label not in ("RBR", "JJ")
    )
    filler = filler.replacing(wh)
    if counts and len(words) > 2 and words[2].label not in PREPOSITIONS:
        filler = filler.replacing(words[1])
        parts += [bare(words[1], Category("NP/N")), bare(_nominal(filler), N)]
    elif counts:
        parts.append(bare(_nominal(filler), NP))
    elif wh.label == "WRB":
        parts.append(bare(Tree("ADJP", filler.children), ADJECTIVAL))
    elif words[1].label in PREPOSITIONS | {"RB"}:
        parts.append(bare(Tree("FRAG", filler.children), _NOUN_MODIFIER))
    else:
        parts.append(bare(_nominal(filler), N))
    return Phrase(None, parts)


def _nominal(tree: Tree) -> Tree:
    return _without_wh_labels(Tree("NP", tree.children, coordinated=tree.coordinated))


def _without_wh_labels(tree: Tree) -> Tree:
    if not tree.children:
        return tree
    children = [_without_wh_labels(child) for child in tree.children]
    return replace(tree, label=tree.label.removeprefix("WH"), children=children)


def pied_piping(filler: Tree, wh: Tree, is_relative: bool) -> Phrase:
    """ "in which", "some of whom": in a relative the wh-word takes what stands before it."""
    parents = filler.parents()
    inner = wh
    while parents[inner] is not filler and parents[inner].words()[0] is wh:
        inner = parents[inner]
    if inner.words()[-1] is not filler.words()[-1]:
        raise Unconvertible("wh-word in the middle of its phrase")
    head = wh_phrase(inner, is_relative).acting_as(Role.HEAD)
    is_prepositional = filler.label == "WHPP"
    if is_relative or not is_prepositional:
        gapped = filler.replacing(inner, Tree("NP"))
        rest = Tree("PP", gapped.children) if is_prepositional else _nominal(gapped)
        piped = analyse(rest, Use.ARGUMENT)
        piped.category = _NOUN_MODIFIER if is_prepositional else NP
        return Phrase(None, [piped.binding_gap().acting_as(Role.ARGUMENT), head])
    # In a question the preposition heads, and takes the wh-phrase in its usual category.
    rest = Tree("PP", filler.replacing(inner).children)
    asked = Phrase(Category("S[wq]/(S[q]/NP)"), [head], role=Role.ARGUMENT)
    return Phrase(None, [analyse(rest, Use.BARE), asked])
