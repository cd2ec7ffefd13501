"""The prepositional phrases and adverbs that may be complements of their verb: "leads to Rome".

Few sources mark these, so a classifier that has learned from MASC decides for the others.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import CLAUSES, NOUNS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import COMPLEMENT, Tag


class Candidate(NamedTuple):
    """A phrase after a verb, as a classifier sees it. Words are in lower case.

    Attributes:
        marker: The preposition or the adverb.
        noun: The head of the preposition's object, with `noun_tag`; both are empty for an adverb.
        frame: What stands between the verb and the phrase, such as "NP PRT". A passive has "PSS".
        previous: The last noun between them, or else the last word.
    """

    verb: str
    marker: str
    noun: str
    noun_tag: str
    frame: str
    previous: str


# Says whether a phrase is a complement.
Classifier = Callable[[Candidate], bool]


def candidates(root: Tree) -> Iterator[tuple[Candidate, Tree]]:
    """Each phrase that follows a verb other than "be", with no comma between them."""
    parents = root.parents()
    for node in root.walk():
        verb = next((child for child in node.children if child.label in VERBS), None)
        if node.label != "VP" or verb is None or verb.is_gap or node.coordinated:
            continue
        previous = form = verb.words()[-1].lower
        frame = ["PSS"] if _is_passive(verb, node, parents) else []
        for child in _dependents(node.children[node.children.index(verb) + 1 :]):
            if child.word == "," or child.label == "VP" or form in WORDS["be"]:
                break
            words = [word for word in child.words() if not word.is_mark]
            if child.label in ("PP", "ADVP") and words and Tag.PRD not in child.tags:
                marker = words[0 if child.label == "PP" else -1].lower
                has_object = child.label == "PP" and child.content
                noun = _head_word(child.content[-1]) if has_object else None
                noun_form, noun_tag = (noun.lower, noun.label) if noun else ("", "")
                yield Candidate(form, marker, noun_form, noun_tag, " ".join(frame), previous), child
            if not child.is_mark:
                frame.append(_kind(child))
                previous = head.lower if (head := _head_word(child)) else previous


def _dependents(children: list[Tree]) -> Iterator[Tree]:
    """Of coordinated argument clusters, the first stands for all."""
    for child in children:
        yield from child.content[0].children if child.label == "CLUSTER" else [child]


def _is_passive(verb: Tree, phrase: Tree, parents: dict[Tree, Tree]) -> bool:
    while phrase in parents and parents[phrase].label in ("VP", "SQ"):
        phrase = parents[phrase]
        if auxiliary := next((c for c in phrase.children if c.label in VERBS), None):
            return verb.label == "VBN" and auxiliary.lower not in WORDS["have"]
    return verb.label == "VBN"


def _kind(tree: Tree) -> str:
    if tree.label in ("RP", "PRT"):
        return "PRT"
    if tree.label == "NP":
        return "ADVP" if tree.is_adverbial else "NP"
    return "S" if tree.label in CLAUSES else "PP" if tree.label == "PP" else "ADVP"


def _head_word(tree: Tree) -> Tree | None:
    while (content := tree.content) and content[0].label in ("NP", "PP"):
        tree = content[0]
    words = [word for word in tree.words() if not word.is_mark]
    if not words:
        return None
    if tree.label in CLAUSES | {"VP"}:
        return words[0]
    return next((word for word in reversed(words) if word.label in NOUNS), words[-1])


def settle_complements(sentence: Bracketing) -> None:
    """Decide as CCGbank does where MASC wavers.

    A place or a direction is an adjunct, unless something is put there: "lives with Kim", "rose to
    ten". A role is a complement: "sees it as a risk".
    """
    for candidate, phrase in candidates(sentence.root):
        if phrase.label != "PP":
            continue
        if not {"NP", "PSS"} & set(candidate.frame.split()):
            if candidate.verb in WORDS["motion"] and candidate.marker in (
                "to",
                "toward",
                "towards",
            ):
                phrase.tags.add(Tag.DIR)
            if phrase.tags & {Tag.LOC, Tag.DIR}:
                phrase.tags -= COMPLEMENT
        is_role = candidate.marker == "as" and candidate.noun not in WORDS["adverbial_after_as"]
        if is_role and candidate.frame in ("", "NP", "PSS", "PP", "PSS PP") and not phrase.tags:
            phrase.tags.add(Tag.CLR)


def tagging_complements(is_complement: Classifier) -> Callable[[Bracketing], None]:
    """The pass that tags a classifier's complements. A source's own tags have the last word."""

    def tag_complements(sentence: Bracketing) -> None:
        for candidate, phrase in candidates(sentence.root):
            if not phrase.tags - {Tag.ADV, Tag.OP, Tag.GAPPED} and is_complement(candidate):
                phrase.tags.add(Tag.CLR)
        for node in sentence.root.walk():
            if node.label == "CLUSTER" and node.coordinated:
                first, *others = (c for c in node.content if c.label == "CLUSTER")
                for other in others:
                    for remnant, model in zip(other.content, first.content, strict=False):
                        remnant.tags = set(model.tags)

    return tag_complements
