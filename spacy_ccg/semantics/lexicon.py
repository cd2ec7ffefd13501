"""Finds a word's meaning: in a user's entries, in lexicon.txt, or else from its category."""

import re
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import BACKWARD, FORWARD, Functor, S, functor
from spacy_ccg.grammar.coindexation import EXCEPTIONAL_WORDS
from spacy_ccg.lang.en.spelling import unnegated
from spacy_ccg.semantics import words
from spacy_ccg.semantics.defaults import READINGS, closing_term, default_term, lifted_term
from spacy_ccg.semantics.evaluation import Code, Meaning, code_of
from spacy_ccg.semantics.term_types import ANY_ATOM, BOX, Type, check, type_of
from spacy_ccg.semantics.terms import Name, Term, function, read_term
from spacy_ccg.semantics.words import CLASSES, Word, head_atom, modifies

_PATTERN_PART = re.compile(r"[A-Z]+(\[\w+\])?|.")
_WILDCARDS = {"|": r"[/\\]", "*": ".+"}
# Names and numbers that are spelled like a function word, and words that have none of their own.
_UNLISTED = frozenset({words.NAME, words.DATE, words.SILENT, words.MARK})
# The classes that users may add to. docs/lexicon.md says what each means.
OPEN_CLASSES = (
    *("plain_adverb", "plain_preposition", "connective", "conditional", "negation", "privative"),
    *("factive", "true_that", "true_to", "false_to", "upward", "downward", "intensional"),
    *("idiom", "collective", "relative", "unit"),
)


class _Row(NamedTuple):
    category: re.Pattern[str]
    kind: str
    lemmas: tuple[str, ...]
    term: Term

    def names(self) -> set[str]:
        groups = (CLASSES[name[1:]] if name[0] == "@" else {name} for name in self.lemmas)
        return set[str]().union(*groups)


def _pattern(part: re.Match[str]) -> str:
    is_open_atom = part[0].isalpha()
    return _WILDCARDS.get(part[0]) or re.escape(part[0]) + r"(\[\w+\])?" * is_open_atom


def _type(category: Category, kind: str) -> Type:
    """A root's term makes a DRS of a phrase with the category."""
    return (type_of(category), BOX) if kind == words.ROOT else type_of(category)


def _read_row(fields: list[str]) -> _Row:
    if len(fields) < 4:
        raise CCGError("an entry needs a category, a kind of word, lemmas and a term")
    category, kind, lemmas, term = *fields[:3], read_term(fields[3])
    if kind not in ("*", *words.KINDS) and not kind.isupper():
        raise CCGError(f"{kind} is no Penn tag, nor one of: {', '.join(words.KINDS)}")
    names = tuple(lemmas.lower().split(","))
    for name in names:
        if not name or (name[0] == "@" and name[1:] not in CLASSES):
            raise CCGError(f"{name!r} is no lemma, and no class of words")
    check(term, _type(Category(category.replace("|", FORWARD).replace("*", ANY_ATOM)), kind))
    return _Row(re.compile(_PATTERN_PART.sub(_pattern, category)), kind, names, term)


def _read_rows(text: str, source: object) -> list[_Row]:
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if fields := line.split("#")[0].split(maxsplit=3):
            try:
                rows.append(_read_row(fields))
            except CCGError as error:
                raise InputError(source, number, error) from None
    return rows


class Lexicon:
    """The meanings of words, for the whole process. Each term is checked against its category.

    Attributes:
        version: Changes with every addition, so that no DRS from before it is used again.
    """

    def __init__(self) -> None:
        text = files(__package__).joinpath("lexicon.txt").read_text(encoding="utf-8")
        self._bundled = _read_rows(text, "lexicon.txt")
        self._classes = {name: frozenset(CLASSES[name]) for name in OPEN_CLASSES}
        self.version = 0
        self._use(self._bundled)

    def add_entries(self, entries: str | Path) -> None:
        """Add rows like those of lexicon.txt, as text or from a file. They come before its own."""
        if isinstance(entries, Path):
            rows = _read_rows(entries.read_text(encoding="utf-8-sig"), entries)
        else:
            rows = _read_rows(entries, "the entries")
        self._use(rows + self._rows)

    def add_words(self, name: str, *lemmas: str) -> None:
        """Add lemmas to a class of words, such as "factive"."""
        if name not in OPEN_CLASSES:
            raise CCGError(f"{name!r} is none of the classes {', '.join(OPEN_CLASSES)}")
        CLASSES[name].update(lemma.lower() for lemma in lemmas)
        self._use(self._rows)

    def reset(self) -> None:
        """Forget all that was added."""
        for name, lemmas in self._classes.items():
            CLASSES[name].intersection_update(lemmas)
        self._use(self._bundled)

    def _use(self, rows: list[_Row]) -> None:
        self._rows, self.version = rows, self.version + 1
        self._listed = set(EXCEPTIONAL_WORDS).union(*(row.names() for row in rows)) - {"*"}
        self._named = [(row, row.names()) for row in rows]
        self._rows_of = lru_cache(maxsize=4096)(self._find_rows)
        self._has_entry = lru_cache(maxsize=4096)(self._find_entry)
        self._code = lru_cache(maxsize=32768)(self._find_code)
        self.unspoken = lru_cache(maxsize=4096)(self._unspoken)

    def meaning_of(self, word: Word) -> Meaning:
        """The word's λ-term, as a Python function."""
        kind = word.kind
        lemma = word.lemma if word.lemma in self._listed and kind not in _UNLISTED else None
        reading = word.reading if kind != words.SILENT else ""
        meaning = self._code(word.category, kind, word.tag, lemma, reading)((word,))
        if kind == words.VERB and unnegated(word.form):
            # The "n't" of an unsplit "doesn't" modifies the verb.
            plain = Category(word.category.shape)
            negation = self._code(functor(plain, BACKWARD, plain), words.ADVERB, "RB", "not", "")
            return negation((word,))(meaning)
        return meaning

    def _unspoken(self, kind: str, category: Category) -> Meaning:
        return self.meaning_of(Word((), "", "", "", category, kind))

    def has_entry(self, word: Word) -> bool:
        """Whether some row names this word's lemma in its category."""
        return self._has_entry(word.category, word.kind, word.tag, word.lemma)

    def _find_entry(self, category: Category, kind: str, tag: str, lemma: str) -> bool:
        return _listed_term(self._rows_of(kind, tag, lemma), category, kind) is not None

    def _find_rows(self, kind: str, tag: str, *names: str | None) -> list[_Row]:
        kinds = (kind,) if kind in (words.ROOT, words.SILENT) else ("*", kind, tag)
        return [row for row, own in self._named if row.kind in kinds and not own.isdisjoint(names)]

    def _find_code(
        self, category: Category, kind: str, tag: str, lemma: str | None, reading: str
    ) -> Code:
        """A row for the word's reading comes before one for its lemma."""
        term = _listed_term(self._rows_of(kind, tag, reading), category, kind) if reading else None
        term = term or _listed_term(self._rows_of(kind, tag, lemma, "*"), category, kind)
        if term is not None:
            return _checked(term, category, kind)
        special = lemma if lemma in EXCEPTIONAL_WORDS else None
        return _default_code(category, kind, special, reading if reading in READINGS else "")


@lru_cache(maxsize=32768)
def _default_code(category: Category, kind: str, special: str | None, reading: str) -> Code:
    if kind == words.ROOT:
        return _checked(closing_term(category), category, kind)
    usual = _after_subject(category) if kind == words.VERB else None
    term = default_term(usual or category, kind, special, reading)
    return _checked(_subject_first(term) if usual else term, category, kind)


def _checked(term: Term, category: Category, kind: str) -> Code:
    check(term, _type(category, kind))
    return code_of(term)


def _listed_term(rows: list[_Row], category: Category, kind: str) -> Term | None:
    """A row for a modifier of S serves one of verb phrases, and a verb's serves it inverted."""

    def listed(wanted: Category) -> Term | None:
        return next((row.term for row in rows if row.category.fullmatch(wanted)), None)

    if (term := listed(category)) or kind == words.ROOT or not rows:
        return term
    modified = modifies(category)
    is_over_verb = isinstance(modified, Functor) and head_atom(modified).name == "S"
    if is_over_verb and (term := listed(_over_sentence(category))):
        return lifted_term(term, category)
    if kind == words.VERB and (usual := _after_subject(category)):
        term = _listed_term(rows, usual, kind)
    return term and _subject_first(term)


def _subject_first(term: Term) -> Term:
    return function("subject rest", term(Name("rest"))(Name("subject")))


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


LEXICON = Lexicon()
