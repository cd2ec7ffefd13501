"""Chooses among a word's meanings by the words around it."""

from collections.abc import Callable
from itertools import takewhile

from spacy_ccg.grammar.category import BACKWARD, Functor
from spacy_ccg.semantics import words as kinds
from spacy_ccg.semantics.conjunctions import read_conjunction, read_exception
from spacy_ccg.semantics.joining import after, before
from spacy_ccg.semantics.lexicon import LEXICON
from spacy_ccg.semantics.modifiers import (
    VERB_MODIFIER,
    is_in_noun_phrase,
    may_modify,
    read_adjective,
    read_modifier,
)
from spacy_ccg.semantics.subjects import read_subject
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    ADVERB,
    BLOCK,
    CLASSES,
    MARK,
    NOUN,
    NUMBER,
    SILENT,
    VERB,
    Word,
    head_atom,
    modifies,
)

# Each of these words doubles its scope, so a sentence may have only a few.
_MOST_COPYING = 4
_READ_AS_NOUNS = CLASSES["free_choice"] | CLASSES["operator"] | {"it"}


def choose_readings(words: list[Word]) -> None:
    """Set each word's `reading`, and put an auxiliary and its adverbs in the order of scope."""
    copying = 0
    for index, word in enumerate(words):
        if word.reading or word.kind == SILENT:
            continue
        if word.category == "conj" or word.kind == MARK:
            read_conjunction(words, index)
        elif word.kind == NUMBER:
            word.reading = kinds.COUNT if _counts(words, index) else ""
        elif word.kind != kinds.NAME and (word.category != "N" or word.lemma in _READ_AS_NOUNS):
            if rule := _RULES.get(word.lemma):
                rule(words, index)
            if not word.reading and word.category == "N/N":
                read_adjective(words, index)
            is_thing = word.kind == NOUN and word.lemma not in CLASSES["hedging"]
            if not word.reading and not is_thing and may_modify(word.category):
                read_modifier(words, index)
            if not word.reading and _is_misplaced(words, index):
                word.reading = BLOCK
        if word.detail == "≡" or word.lemma in CLASSES["copying"]:
            copying += 1
            if copying > _MOST_COPYING:
                word.kind, word.reading = SILENT, BLOCK
    read_subject(words)
    for index in [n for n, w in enumerate(words) if w.lemma in CLASSES["elliptical"]]:
        _order_scopes(words, index)


def _is_misplaced(words: list[Word], index: int) -> bool:
    """Whether a word such as "not" or "if" has a category in which the lexicon cannot read it."""
    word = words[index]
    # The "provided" of "provided that it rains" may be parsed as a participle.
    is_participle = word.kind == VERB and not word.is_finite and "/S" in word.category
    follows_auxiliary = any(w.lemma in CLASSES["elliptical"] for w in before(words, index, 1))
    is_free = (
        not index or words[index - 1].kind == MARK or (is_participle and not follows_auxiliary)
    )
    is_condition = word.form in CLASSES["conditional"] and is_free
    is_operator = is_condition or not CLASSES["operator"].isdisjoint((word.lemma, word.form))
    if word.form in CLASSES["nothing"] and word.category == "N/N":
        return True
    return is_operator and word.tag != "UH" and not LEXICON.has_entry(word)


def _counts(words: list[Word], index: int) -> bool:
    """Whether a number counts things, as in "12 rooms", but not in "room 12" or "12 dollars"."""
    word = words[index]
    if word.lemma in CLASSES["vague"]:
        return True
    later = [other for other in after(words, index, 8) if other.kind != SILENT]
    if modifies(word.category) is None and word.category.shape != "NP/N":
        is_subject = all(other.kind == SILENT for other in before(words, index, 4))
        return bool(later) and (later[0].form == "of" or (is_subject and later[0].kind == VERB))
    if not isinstance(word.category, Functor) or word.category.slash == BACKWARD:
        return False
    head = next((w for w in later if w.category.shape == "N" or w.is_plural), None)
    if head is None or head.lemma in CLASSES["unit"] or later[0].lemma in CLASSES["unit"]:
        return False
    return head.is_plural or word.lemma in ("0", "1") or head.form in CLASSES["unmarked_plural"]


def _order_scopes(words: list[Word], index: int) -> None:
    """The last adverb after an auxiliary applies last, but in "not always" it is "not" that must.

    A modal and such an adverb have one type, so "might not" is mended in the same way.
    """
    auxiliary = words[index]
    adverbs = list(takewhile(lambda w: w.category == VERB_MODIFIER, after(words, index, 6)))
    is_modal = auxiliary.category.shape == r"(S\NP)/(S\NP)"
    if adverbs and is_modal and auxiliary.lemma in CLASSES["over_negation"]:
        words[index : index + 1 + len(adverbs)] = [*reversed(adverbs), auxiliary]
    else:
        words[index + 1 : index + 1 + len(adverbs)] = reversed(adverbs)


def _any(words: list[Word], index: int) -> None:
    """Read "any" as "every", except after a negation or a condition: "any cat can swim"."""
    is_question = words[-1].form == "?"
    for word in before(words, index):
        if word.form in ("than", "almost", "nearly") or word.reading == "<than>":
            break
        is_denial = word.lemma in CLASSES["downward"] or word.detail in ("≤", "<")
        if is_denial or word.lemma in CLASSES["licensing"] or word.form in CLASSES["licensing"]:
            return
    if not is_question:
        words[index].reading = kinds.UNIVERSAL


def _when(words: list[Word], index: int) -> None:
    """A clause of time is asserted if it is past, or goes on now. Otherwise it is a condition."""
    word = words[index]
    if word.form == "as" and any(w.lemma.startswith("as_") for w in before(words, index, 4)):
        word.reading = "<than>"
        if "/S" in word.category:
            word.lemma = "than"
    elif "/S" in word.category and head_atom(word.category).name == "S" and modifies(word.category):
        verb = next((other for other in after(words, index) if other.is_finite), word)
        is_ahead = any(
            w.lemma in CLASSES["ahead"] for w in before(words, index) + after(words, index)
        )
        is_now = word.lemma in ("while", "as") and not is_ahead
        if word.lemma == "as" and (verb.lemma in CLASSES["reporting"] or verb.lemma == "see"):
            word.reading = "<as_told>"
        elif (
            word.lemma in ("while", "whilst")
            and verb.detail != "past"
            and word.category.startswith("(S/S)")
        ):
            word.reading = "<although>"
        elif not (verb.detail == "past" or is_now):
            word.reading = "<whenever>" if word.lemma in CLASSES["whenever"] else "<unasserted>"


def _auxiliary(words: list[Word], index: int) -> None:
    """Read an auxiliary as a whole verb phrase if only "not", "too" or an adjunct follows."""
    word, shape = words[index], words[index].category.shape
    if word.kind != VERB or any(w.form in ("than", "as") for w in before(words, index, 4)):
        return
    is_asking = words[-1].form == "?" or any(w.kind == kinds.WH for w in before(words, index, 3))
    if shape == r"S\NP" or word.category == "S[inv]/NP":
        following = next((w for w in after(words, index, 3) if w.lemma != "not"), None)
        is_bare = following is None or following.kind == MARK or following.category == "conj"
        is_filler = following is not None and following.form in CLASSES["after_ellipsis"]
        is_adjunct = following is not None and following.kind == kinds.PREPOSITION
        if shape == "S/NP" or is_bare or is_filler or (is_adjunct and word.lemma != "be"):
            word.reading = BLOCK if is_asking and word.lemma != "be" else kinds.ELIDED
    elif index and words[index - 1].form in ("so", "neither") and "S[adj]" in word.category:
        word.reading = BLOCK
    elif word.lemma == "should" and not index and shape == r"(S/(S\NP))/NP":
        word.reading = "" if words[-1].form == "?" else "<inverted>"


def _going(words: list[Word], index: int) -> None:
    """Read "is going to" as the future. What "was going to" happen may never have."""
    finite = next((word for word in before(words, index, 4) if word.is_finite), None)
    if finite is None or finite.detail != "past":
        words[index].reading = "<going>"


def _it(words: list[Word], index: int) -> None:
    """Read "it" as standing for nothing before weather, time or distance: "it is raining"."""
    later = (w for w in after(words, index, 6) if w.kind not in (ADVERB, SILENT))
    predicate = next((w for w in later if w.lemma not in CLASSES["before_weather"]), None)
    if predicate is None or any(map(_takes_object, before(words, index, 1))):
        return
    has_setting = any(
        w.kind in (ADVERB, kinds.PREPOSITION) and w.category != "conj"
        for w in after(words, words.index(predicate, index), 1)
    )
    is_weather = predicate.lemma in CLASSES["temperature"] and has_setting
    is_bare = predicate.category == "N" and words[index + 1].lemma == "be"
    is_time = is_bare and (predicate.kind == kinds.DATE or predicate.lemma in CLASSES["time"])
    if (
        is_weather
        or is_time
        or _is_distance(words, index)
        or predicate.lemma in CLASSES["weather"]
        or predicate.detail == "clock"
    ):
        words[index].reading = "<expletive>"


def _takes_object(word: Word) -> bool:
    """Whether a noun phrase after this word is its object, and not the subject of a clause."""
    joins_clause = word.category == "conj" or "/S" in word.category or "/(S" in word.category
    return word.kind in (VERB, kinds.PREPOSITION) and not joins_clause


def _is_distance(words: list[Word], index: int) -> bool:
    """Whether an "it" starts a phrase such as "it is five miles to Rome"."""
    later = [word for word in after(words, index, 8) if word.kind not in (ADVERB, SILENT, NUMBER)]
    lemmas = [word.lemma for word in later if word.lemma not in ("a", "an")]
    return lemmas[:3:2] == ["be", "to"] and lemmas[1] in CLASSES["unit"]


def _only(words: list[Word], index: int) -> None:
    """Read "only" as a rank after "the", and before a noun phrase as excluding all else."""
    word = words[index]
    earlier = takewhile(
        lambda w: (
            w.category in ("N/N", "conj") or w.category.shape.endswith(("NP/N", r"(NP/N)\NP"))
        ),
        before(words, index, 3),
    )
    if word.category == "N/N" and any(other.category != "conj" for other in earlier):
        word.kind, word.reading = ADJECTIVE, "<ranking>"
    elif word.category.shape == "NP/NP":
        word.reading = "<only>"
    elif head_atom(word.category).name == "S":
        # "Only dances if Lee sings" is "dances only if Lee sings".
        conditions = (
            w for w in after(words, index) if w.lemma in ("if", "when") and modifies(w.category)
        )
        if condition := next(conditions, None):
            word.kind, condition.lemma = SILENT, "only_if"
    elif word.category == "N/N":
        phrase = takewhile(is_in_noun_phrase, after(words, index, 8))
        is_listed = any(other.category == "conj" for other in phrase)
        word.reading = BLOCK if is_listed else "<only>"


def _condition(words: list[Word], index: int) -> None:
    """Block a fronted "with" or "without" that states a condition: "without help, it will fail"."""
    is_ahead = any(word.lemma in CLASSES["ahead"] for word in after(words, index))
    if is_ahead and words[index].category.startswith("(S/S)"):
        words[index].reading = BLOCK


def _in_law(words: list[Word], index: int) -> None:
    """Read "mother in law" as one noun, as if it had its hyphens."""
    for noun, following in zip(before(words, index, 1), after(words, index, 1), strict=False):
        if noun.lemma in CLASSES["kin"] and following.form == "law":
            noun.form, noun.lemma = f"{noun.form}-in-law", f"{noun.lemma}-in-law"


def _anymore(words: list[Word], index: int) -> None:
    """Read "not ... anymore" as "no longer"."""
    words[index].kind = SILENT
    for word in before(words, index):
        if word.lemma == "not":
            word.lemma = "no_longer" if word.category == VERB_MODIFIER else "not"
            return


def _article(words: list[Word], index: int) -> None:
    """Read "a" before a unit as exactly one: "a dollar"."""
    for unit in after(words, index, 1):
        if unit.lemma in CLASSES["unit"] and unit.category == "N":
            unit.reading = kinds.ONE


_RULES: dict[str, Callable[[list[Word], int], None]] = {
    lemma: rule
    for lemmas, rule in (
        (CLASSES["free_choice"], _any),
        (CLASSES["subordinator"], _when),
        (CLASSES["elliptical"], _auxiliary),
        (CLASSES["exceptive"], read_exception),
        (("go",), _going),
        (("it",), _it),
        (("anymore",), _anymore),
        (("only",), _only),
        (("with", "without"), _condition),
        (("in",), _in_law),
        (("a", "an"), _article),
    )
    for lemma in lemmas
}
