"""Chooses the reading of a conjunction, and of "except"."""

from itertools import dropwhile, pairwise, takewhile

from spacy_ccg.semantics import words as kinds
from spacy_ccg.semantics.agreement import are_alike
from spacy_ccg.semantics.joining import after, before
from spacy_ccg.semantics.words import (
    AND,
    AND_NOT,
    BLOCK,
    CLASSES,
    GROUP,
    HEDGE,
    MARK,
    NEITHER,
    OR,
    VERB,
    Word,
    head_atom,
)


def read_conjunction(words: list[Word], index: int) -> None:
    """A mark has no reading, unless it joins as "and" does. An unlisted conjunction hedges."""
    word, lemma = words[index], words[index].lemma
    following = next(iter(after(words, index, 1)), word)
    if word.kind == MARK and word.category != "conj":
        is_joining = lemma == "," and (following.lemma == "not" or _is_bare_list(words, index))
        word.reading = AND if is_joining else ""
    elif lemma == "nor":
        word.reading = _nor(words, index)
    elif lemma == "or":
        # What is faster than A or B is faster than both.
        phrase = takewhile(lambda other: other.kind != VERB, before(words, index, 8))
        word.reading = AND if any(other.form == "than" for other in phrase) else OR
    elif lemma in CLASSES["instead"]:
        word.reading = AND_NOT
    elif lemma in CLASSES["exceptive"] and _quantifier(words, index) and _starts_noun(following):
        read_exception(words, index)
    elif lemma in CLASSES["exceptive"] and _is_stray_exception(words, index):
        word.reading = BLOCK
    elif lemma in CLASSES["additive"] or word.kind == MARK:
        word.reading = GROUP if _is_collective(words, index) else AND
    else:
        word.reading = HEDGE


def _is_bare_list(words: list[Word], index: int) -> bool:
    """Whether a comma joins like things with no "and" or "or": "Laos, Chad", "eggs, butter"."""
    rest = takewhile(lambda word: word.kind != VERB, after(words, index))
    if any(word.category == "conj" for word in rest):
        return False
    sides = before(words, index, 4), after(words, index, 4)
    (one, *earlier), (other, *_) = (
        [*(word for word in own if word.category != "N/N"), kinds.NO_WORD] for own in sides
    )
    if one.kind == other.kind == kinds.NAME:
        return are_alike(one.lemma, other.lemma)
    has_determiner = bool(earlier) and "NP/N" in earlier[0].category.shape
    return one.kind == other.kind == kinds.NOUN and other.category == "N" and not has_determiner


def _nor(words: list[Word], index: int) -> str:
    if any(word.form == "neither" for word in before(words, index)):
        return NEITHER
    starts_clause = any(
        head_atom(w.category).feature in ("inv", "q") for w in after(words, index, 1)
    )
    # In "did not eat fish nor meat", the "not" covers both.
    return AND_NOT if starts_clause or not index else OR


def _starts_noun(word: Word) -> bool:
    return head_atom(word.category).name in ("N", "NP") and word.lemma != "not"


def _quantifier(words: list[Word], index: int) -> Word | None:
    """The word that an exception is made to, at the start of the phrase before this one."""
    for word in before(words, index, 5):
        if word.form in CLASSES["excepted"]:
            return word
        if word.kind == VERB:
            break
    return None


def _is_stray_exception(words: list[Word], index: int) -> bool:
    """Whether a "but" is an exception far from its quantifier: "everyone passed but Kim"."""
    quantifiers = [word.form in CLASSES["excepted"] for word in before(words, index)]
    rest = [word for word in after(words, index) if word.kind != MARK]
    is_phrase = bool(rest) and _starts_noun(rest[0]) and all(word.kind != VERB for word in rest)
    return (any(quantifiers) and is_phrase) or words[index - 1].form == "all"


def read_exception(words: list[Word], index: int) -> None:
    """Only an exception to "every" or "no" is analysed, and not "all but two"."""
    word, quantifier = words[index], _quantifier(words, index)
    if word.category != "conj" and not word.category.shape.startswith(r"(NP\NP)/"):
        return
    is_counted = any(other.kind == kinds.NUMBER for other in after(words, index, 1))
    is_clause = "/S" in word.category
    if quantifier is None or is_counted or is_clause or quantifier.form in CLASSES["free_choice"]:
        word.reading = BLOCK
    else:
        is_negative = quantifier.form == "no" or quantifier.form in CLASSES["nothing"]
        word.reading = kinds.EXCEPT_NONE if is_negative else kinds.EXCEPT


def _is_collective(words: list[Word], index: int) -> bool:
    """Whether the sentence says of two things what can hold only of both: "are a couple"."""
    phrase = list(takewhile(lambda other: other.kind != VERB, before(words, index, 8)))
    # The phrase is read backwards: "between A and B", "a mixture of A and B".
    for word, previous in pairwise([*phrase, kinds.NO_WORD]):
        is_link = word.kind == kinds.PREPOSITION and previous.lemma in CLASSES["collective"]
        if is_link or word.form == "between":
            return True
    verb = next((word for word in before(words, index, 8) if word.kind == VERB), None)
    if verb is not None and verb.lemma in CLASSES["combining"]:
        return True
    # "The winners are Kim and Lee" makes neither of them the winners.
    is_named = any(word.kind == kinds.NAME for word in before(words, index, 1))
    is_predicate = all(w.kind in (kinds.NAME, MARK, kinds.SILENT) for w in phrase)
    if verb is not None and verb.form in ("are", "were") and is_named and is_predicate:
        return True
    clause = list(takewhile(lambda w: w.category != "conj", after(words, index, 15)))
    if {"each", "both"}.isdisjoint(word.form for word in (*before(words, index, 4), *clause)):
        # Two who ate five pizzas may have eaten five between them.
        for word, following in pairwise(clause):
            has_amount = following.kind == kinds.NUMBER or following.tag == "$"
            if verb is None and word.kind == VERB and word.lemma != "be" and has_amount:
                return True
    # The "sister" of "Kim and her sister" is a conjunct, and no predicate.
    rest = dropwhile(lambda word: word.kind not in (VERB, kinds.ADVERB, kinds.PREPOSITION), clause)
    for word, following in pairwise([*rest, kinds.NO_WORD]):
        has_object = word.kind == VERB and word.category.endswith(("/NP", "/PP"))
        if word.lemma in CLASSES["collective"] and not has_object and following.form != "with":
            return True
        if word.kind == VERB and word.lemma in CLASSES["grouping"]:
            return True
        if word.form in ("are", "were") and following.form in ("a", "an", "one"):
            return True
    return False
