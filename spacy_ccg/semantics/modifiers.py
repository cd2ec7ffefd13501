"""Decides whether a modifier leaves its phrase asserted.

A word that modifies a clause does so only if the lexicon says so. Any other is a hedge.
"""

from functools import lru_cache
from itertools import takewhile

from spacy_ccg.grammar import Category
from spacy_ccg.semantics import words as kinds
from spacy_ccg.semantics.agreement import is_alive
from spacy_ccg.semantics.joining import after, before
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    ADVERB,
    CLASSES,
    HEDGE,
    MARK,
    NOUN,
    NUMBER,
    SILENT,
    VERB,
    Word,
    head_atom,
    modifies,
)

_NOMINAL = NOUN, kinds.NAME, NUMBER, kinds.DATE, kinds.PRONOUN
VERB_MODIFIER = r"(S\NP)\(S\NP)"


def read_adjective(words: list[Word], index: int) -> None:
    """Mark a modifier that may cancel its noun: "alleged thief", "stone lion", "great aunt"."""
    word = words[index]
    if word.form in CLASSES["lifeless"]:
        noun = next((other for other in after(words, index, 3) if other.category == "N"), word)
        word.reading = "<privative>" if noun.kind == NOUN and is_alive(noun.lemma) else ""
    elif word.form == "great" and any(w.lemma in CLASSES["kin"] for w in after(words, index, 1)):
        word.reading = "<privative>"
    elif word.kind == VERB and word.form in CLASSES["privative"]:
        word.kind, word.lemma = ADJECTIVE, word.form


@lru_cache(maxsize=4096)
def may_modify(category: Category) -> bool:
    """Whether this is the category of a modifier, or of a preposition that a verb takes."""
    head = head_atom(category).name
    return category.is_modifier or head == "PP" or (head == "S" and modifies(category) is not None)


def read_modifier(words: list[Word], index: int) -> None:
    """Mark an unlisted modifier as a hedge, and a preposition before a quantifier as wide."""
    word = words[index]
    modified, head = modifies(word.category), head_atom(word.category).name
    if word.category.is_modifier:
        assert modified is not None
        if modified.shape == "N" and word.kind != ADVERB:
            return
        # What modifies a number may change it in any way.
        is_bound = modified.is_modifier and any(w.kind == NUMBER for w in after(words, index, 1))
        is_nominal = word.kind in _NOMINAL and word.lemma not in CLASSES["hedging"]
        is_plain = is_nominal or (not is_bound and _keeps_true(words, index))
        if word.lemma in CLASSES["privative"] or not is_plain:
            word.reading = HEDGE
    else:
        is_plain = word.lemma in CLASSES["plain_preposition"] or word.kind in _NOMINAL
        is_plain |= word.lemma in CLASSES["plain_adverb"] and word.category.endswith("/PP")
        is_participle = word.kind in (VERB, ADJECTIVE) and head == "PP"
        phrase = list(takewhile(is_in_noun_phrase, after(words, index, 8)))
        if (
            not (is_plain or is_participle)
            or _is_frame(word, phrase)
            or _is_viewpoint(word, phrase)
        ):
            word.reading = HEDGE
        elif any(map(_takes_scope, phrase)) and not _is_lack(word, phrase):
            word.reading = kinds.WIDE


def _keeps_true(words: list[Word], index: int) -> bool:
    """Whether an adverb is listed, or says how something is done: "sang hauntingly"."""
    word = words[index]
    if word.lemma in CLASSES["framing"] and word.category == "S/S":
        return False
    if word.lemma in CLASSES["past_adverb"]:
        is_past = any(other.detail == "past" or "S[pt]" in other.category for other in words)
        return (
            is_past
            and head_atom(word.category).name == "S"
            and not head_atom(word.category).feature
        )
    if word.form in CLASSES["plain_adverb"] or word.lemma in CLASSES["plain_adverb"]:
        return True
    if word.lemma in CLASSES["hedging"] or word.lemma in CLASSES["true_hedge"]:
        return False
    if word.lemma in CLASSES["plain_preposition"] or word.tag in ("UH", "INTJ", "RP"):
        return True
    if word.kind in (ADJECTIVE, VERB) and head_atom(word.category).name != "S":
        return True
    if word.category != VERB_MODIFIER or not index:
        return word.kind == ADJECTIVE and word.lemma not in CLASSES["privative"]
    previous = next((w for w in before(words, index) if w.kind not in (ADVERB, SILENT)), word)
    is_after_verb = previous.kind != MARK and previous.lemma not in CLASSES["elliptical"]
    is_manner = word.form.endswith("ly") or word.kind == ADJECTIVE or "_" in word.lemma
    return is_after_verb and is_manner and not word.form.endswith(("edly", "ibly"))


def is_in_noun_phrase(word: Word) -> bool:
    """Whether a noun phrase may go on over this word."""
    return word.kind not in (VERB, kinds.PREPOSITION) or word.category in ("conj", r"(NP[nb]/N)\NP")


def _is_frame(preposition: Word, phrase: list[Word]) -> bool:
    """Whether a phrase sets its clause outside the facts: "in the novel", "in Kim's opinion"."""
    nouns = (w for w in phrase if w.kind == NOUN and not w.category.is_modifier)
    return any(f"{preposition.lemma}_{noun.lemma}" in CLASSES["frame"] for noun in nouns)


def _is_viewpoint(preposition: Word, phrase: list[Word]) -> bool:
    """Whether a phrase before its clause says for whom or when that holds: "to Kim", "at best"."""
    own = list(takewhile(lambda word: word.form != ",", phrase))
    if not own or not preposition.category.startswith("(S/S)"):
        return False
    head = own[-1]
    if preposition.lemma in ("to", "for"):
        is_someone = head.kind in (kinds.NAME, kinds.PRONOUN) or is_alive(head.lemma)
        return is_someone and not any(map(_takes_scope, own))
    return any(
        f"{preposition.lemma}_{name}" in CLASSES["viewpoint"] for name in (head.lemma, head.form)
    )


def _is_lack(preposition: Word, phrase: list[Word]) -> bool:
    """Whether a "no" stays inside its phrase: who left "with no coat" did leave."""
    if phrase[0].form not in ("no", "nothing", "few"):
        return False
    names = [preposition.lemma, *(f"{preposition.lemma}_{word.lemma}" for word in phrase)]
    return not CLASSES["lacking"].isdisjoint(names)


def _takes_scope(word: Word) -> bool:
    is_bounded = word.detail in ("≤", "<", "≡") or word.lemma == "0"
    return is_bounded or word.form in CLASSES["scoping"] or word.category == "conj"
