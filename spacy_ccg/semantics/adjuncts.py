"""Gives an "if" or a "because" after the verb its scope over the whole clause.

A parser attaches it to the nearest verb, which would put it under the "not" of "will not dance if
Lee sings" and the "no one" of "no one dances if Lee sings".
"""

from typing import NamedTuple

from spacy_ccg.grammar import Node
from spacy_ccg.semantics.evaluation import Meaning
from spacy_ccg.semantics.noun_phrases import expletive
from spacy_ccg.semantics.words import ADVERB, CLASSES, PRONOUN, PRONOUNS, QUIET, Word

_CLASSES = "conditional", "connective", "other_conditional"


class Adjoined(NamedTuple):
    """A verb phrase and its adjunct, which is applied once the subject is there.

    Attributes:
        needs_subject: Whether the adjunct has a pronoun that the subject may bind.
    """

    phrase: Meaning
    adjunct: Meaning
    needs_subject: bool

    def __call__(self, subject: Meaning) -> Meaning:
        if self.needs_subject:
            return self.adjunct(self.phrase)(subject)
        return self.adjunct(lambda _: self.phrase(subject))(expletive)


def applied(function: Meaning, argument: Meaning, node: Node, words: list[Word]) -> Meaning:
    """Apply a function whose result is a verb phrase."""
    left, right = node.children
    if right.category.shape == r"(S\NP)\(S\NP)":
        clause = [word for word in words[right.start : right.end] if word.kind not in QUIET]
        if clause and _is_conjunction(clause[0]):
            is_negative = any(
                word.form in CLASSES["negative_subject"] for word in words[: left.start]
            )
            return Adjoined(argument, function, any(map(_may_be_bound, clause)) and not is_negative)
    elif type(argument) is Adjoined and left.category.shape == r"(S\NP)/(S\NP)":
        own = words[left.start : left.end]
        if all(w.kind in (ADVERB, *QUIET) or w.lemma in CLASSES["elliptical"] for w in own):
            return argument._replace(phrase=function(argument.phrase))
    return function(argument)


def _is_conjunction(word: Word) -> bool:
    is_listed = any(word.lemma in CLASSES[name] for name in _CLASSES)
    return "/S" in word.category and (is_listed or word.reading == "<whenever>")


def _may_be_bound(word: Word) -> bool:
    return word.kind == PRONOUN and PRONOUNS[word.form][1] != "deictic" and not word.reading
