"""Prepositional, adjectival and adverbial phrases."""

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import PP
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, CLAUSES, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.constructions.clauses import small_clause_parts
from spacy_ccg.treebank.constructions.core import (
    ADJECTIVAL,
    Use,
    analyse,
    argument,
    bare,
    builds,
    fragment,
    headed,
)
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Phrase, Role

_PREPOSITIONAL = PREPOSITIONS | {"VBG", "VBN", "RP", "SYM", "CC", "FW"}
_PHRASES = CLAUSES | {"NP", "PP", "VP", "ADJP", "ADVP", "UCP", "FRAG", "NML", "QP", "PRN"}


@builds("PP", "WHPP")
def prepositional_phrase(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """ "in Paris", "because of Kyle", "with Kyle asleep", "two days after it"."""
    if degree := degree_phrase(tree.words()):
        return degree.acting_as(Role.HEAD)
    content = tree.content
    words = [child for child in content if child.label not in _PHRASES]
    heads = [w for w in words if w.label in _PREPOSITIONAL or w.lower in WORDS["prepositional"]]
    head = next(iter(heads or words), None)
    if head is None or (content[0].label == "PP" and not content[0].is_adverbial):
        return fragment(tree, use, governor)
    at = tree.children.index(head)
    before, after = tree.children[:at], tree.children[at + 1 :]
    following = [child for child in after if not child.is_mark]
    if len(following) > 1 and following[0].label in PREPOSITIONS:
        start = after.index(following[0])
        after[start:] = following[:] = [Tree("PP", after[start:])]
    arguments = {}
    objects = [c for c in following if c.label not in ADVERBS | {"ADVP", "PRN", "INTJ"}]
    for complement in (objects or following)[:1]:
        parts = small_clause_parts(complement.untagged(Tag.ADV, Tag.TMP, Tag.LOC))
        after[after.index(complement) : after.index(complement) + 1] = parts
        arguments = {p: argument(p) for p in parts if not p.is_mark and not p.is_adverbial}
    if head.lower in WORDS["change"]:
        arguments |= {part: argument(part) for part in _amount_and_base(after)}
    if before and before[-1].label == "NP" and use is not Use.BARE:
        arguments[before[-1]] = argument(before[-1])
    phrase = headed([*before, head, *after], head, bare(head), arguments.get)
    phrase.category = PP
    # A passive strands its preposition: "was referred to".
    return phrase.binding_gap() if Tag.OP in tree.tags else phrase


def _amount_and_base(after: list[Tree]) -> list[Tree]:
    """What follows the adverb in "up 2 % from May"."""
    if not after or after[0].label != "NP" or all(w.label != "CD" for w in after[0].words()):
        return []
    return after[:2] if after[1:2] and after[1].label == "PP" else after[:1]


def degree_phrase(words: list[Tree]) -> Phrase | None:
    """ "at least" and "more than", before a number."""
    if len(words) != 2 or words[0].position is None:
        return None
    first, second = words
    if first.lower == "at" and second.label in ("JJS", "RBS"):
        parts = [Phrase(position=first.position), bare(second, Category(r"S[asup]\NP"))]
    elif second.lower == "than" and first.label in ("JJR", "RBR"):
        parts = [bare(first, ADJECTIVAL), Phrase(position=second.position)]
    else:
        return None
    return Phrase(ADJECTIVAL, parts, role=Role.ADJUNCT)


@builds("ADJP", "ADVP", "WHADJP", "WHADVP")
def adjectival_phrase(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """ "very fond of cats", "five years old", "two days ago", "easy to please"."""
    if degree := degree_phrase(tree.words()):
        return degree.acting_as(Role.HEAD)
    head = _adjectival_head(tree)
    at = tree.children.index(head)
    takes_complements = head.label not in ("ADJP", "ADVP")

    def dependent(child: Tree) -> Phrase | None:
        if tree.children.index(child) < at:
            is_amount = child.label == "NML" and child.words()[0].label in ("CD", "DT")
            is_noun = child.label == "NP" or is_amount
            is_measure = is_noun and use is not Use.BARE and takes_complements
            return argument(child) if is_measure else bare(child)
        if any(part.is_gap for part in (child, *child.children)):
            return argument(child)
        if head.lower in WORDS["change"] and child in _amount_and_base(tree.children[at + 1 :]):
            return argument(child)
        is_plain = not child.is_adverbial and not child.is_bracketed and takes_complements
        if not is_plain or child.label not in CLAUSES | {"PP", "NP"}:
            return None
        compares = child.words()[0].lower in ("than", "as")
        return None if compares and child.label != "NP" else argument(child)

    phrase = headed(tree.children, head, analyse(head, Use.BARE), dependent)
    phrase.category = ADJECTIVAL
    if use is Use.ADJUNCT and tree.label == "ADJP":
        return phrase.changing_type(is_optional=True)
    return phrase


def _adjectival_head(tree: Tree) -> Tree:
    content = [child for child in tree.content if not child.is_bracketed] or tree.content
    lexical = ADJECTIVES | VERBS if tree.label == "ADJP" else ADVERBS | PREPOSITIONS | {"RP"}
    # Words after a complement belong to that complement's side, and so does "enough".
    end = next((i for i, c in enumerate(content) if i and c.label in CLAUSES | {"PP"}), None)
    candidates = [child for child in content[:end] if child.lower != "enough"] or content
    for labels in (lexical, {tree.label}):
        if found := [c for c in candidates if c.label in labels and not c.is_adverbial]:
            return found[-1] if labels is lexical else found[0]
    return candidates[-1]
