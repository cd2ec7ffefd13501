"""Finds a word's meaning: in lexicon.txt, or else from its category."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import BACKWARD, FORWARD, Functor, S, functor
from spacy_ccg.grammar.coindexation import EXCEPTIONAL_WORDS
from spacy_ccg.grammar.tables import read_table
from spacy_ccg.lang.en.spelling import unnegated
from spacy_ccg.semantics import words
from spacy_ccg.semantics.defaults import closing_term, default_term, lifted_term
from spacy_ccg.semantics.primitives import truth_of
from spacy_ccg.semantics.terms import Meaning, compile_term
from spacy_ccg.semantics.words import CLASSES, Word, head_atom, modifies

_PATTERN_PART = re.compile(r"[A-Z]+(\[\w+\])?|.")
_WILDCARDS = {"|": r"[/\\]", "*": ".+"}
_FINITE_COMPLEMENT = re.compile(r"/S\[(dcl|em)\]")
# Names and numbers that are spelled like a function word, and words that have none of their own.
_UNLISTED = frozenset({words.NAME, words.DATE, words.SILENT, words.MARK})


class _Row(NamedTuple):
    category: re.Pattern[str]
    kind: str
    lemmas: frozenset[str] | None
    term: str


def _pattern(part: re.Match[str]) -> str:
    is_open_atom = part[0].isalpha()
    return _WILDCARDS.get(part[0]) or re.escape(part[0]) + r"(\[\w+\])?" * is_open_atom


def _read_row(category: str, kind: str, lemmas: str, *term: str) -> _Row:
    groups = (CLASSES[name[1:]] if name[0] == "@" else {name} for name in lemmas.split(","))
    return _Row(
        re.compile(_PATTERN_PART.sub(_pattern, category)),
        kind,
        None if lemmas == "*" else frozenset().union(*groups),
        " ".join(term),
    )


_ROWS = [_read_row(*row) for row in read_table(__package__, "lexicon.txt")]
_LISTED = frozenset().union(
    *(row.lemmas or () for row in _ROWS),
    *(CLASSES[name] for name in ("factive", "counterfactive", "implicative", "failure")),
    EXCEPTIONAL_WORDS,
)


def meaning_of(word: Word) -> Meaning:
    """The word's λ-term, as a Python function."""
    lemma = word.lemma if word.lemma in _LISTED else None
    meaning = _compiled(word.category, word.kind, word.tag, lemma)(word)
    if word.kind == words.VERB and unnegated(word.form):
        return compile_term(_negation(word.category))(word)(meaning)
    return meaning


def _negation(category: Category) -> str:
    """The "n't" of an unsplit "doesn't", as a modifier of the verb."""
    plain = Category(category.shape)
    return term_for(functor(plain, BACKWARD, plain), words.ADVERB, "RB", "not")


@lru_cache(maxsize=32768)
def _compiled(
    category: Category, kind: str, tag: str, lemma: str | None
) -> Callable[[Word], Meaning]:
    return compile_term(term_for(category, kind, tag, None if kind in _UNLISTED else lemma))


def term_for(category: Category, kind: str, tag: str, lemma: str | None) -> str:
    """The term for a word. Every category has one."""

    def listed(wanted: Category) -> str | None:
        kinds = (kind,) if kind in (words.ROOT, words.SILENT) else ("*", kind, tag)
        rows = (r for r in _ROWS if r.kind in kinds and (r.lemmas is None or lemma in r.lemmas))
        return next((row.term for row in rows if row.category.fullmatch(wanted)), None)

    if term := listed(category):
        return term
    if kind == words.ROOT:
        return closing_term(category)
    modified = modifies(category)
    is_over_verb = isinstance(modified, Functor) and head_atom(modified).name == "S"
    if is_over_verb and (term := listed(_over_sentence(category))):
        return lifted_term(term, category)
    if kind == words.VERB and (declarative := _after_subject(category)):
        return rf"\subject rest. ({term_for(declarative, kind, tag, lemma)})(rest)(subject)"
    truth = truth_of(lemma, is_finite=bool(_FINITE_COMPLEMENT.search(category)))
    return default_term(category, kind, lemma if lemma in EXCEPTIONAL_WORDS else None, truth)


def _over_sentence(category: Category) -> Category:
    r"""`(S\S)/NP` for `((S\NP)\(S\NP))/NP`."""
    assert isinstance(category, Functor)
    if category.is_modifier:
        return functor(S, category.slash, S)
    return functor(_over_sentence(category.result), category.slash, category.argument)


def _after_subject(category: Category) -> Category | None:
    r"""`(S\NP)/X` for a verb that takes its subject first: "is it here", "here it is"."""
    if not isinstance(category, Functor) or category.argument.shape != "NP":
        return None
    rest = category.result
    if not isinstance(rest, Functor) or rest.result.shape != "S":
        return None
    if rest.slash == BACKWARD and rest.argument.shape == "NP":
        return None
    return functor(functor(rest.result, BACKWARD, category.argument), FORWARD, rest.argument)
