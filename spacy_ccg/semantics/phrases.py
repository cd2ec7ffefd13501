"""Reads a derivation's words, and joins those that mean one thing together.

Only the words and their categories count, so the shape of the tree makes no difference.
"""

from collections.abc import Sequence

from spacy_ccg.grammar import Derivation
from spacy_ccg.grammar.category import FORWARD, Functor
from spacy_ccg.lang import en
from spacy_ccg.lang.en.spelling import mended
from spacy_ccg.semantics import numerals
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    ADVERB,
    CLASSES,
    DATE,
    DETERMINER,
    MARK,
    NAME,
    NOUN,
    NUMBER,
    PRONOUN,
    SILENT,
    VERB,
    Word,
    analyse,
    head_atom,
)

VAGUE = frozenset({"many", "several", "few", "most", "much"})

# How far a word looks for its partner.
_REACH = 50
_MONTH_OF = {form: f"{month:02}" for month in range(1, 13) for form in CLASSES[f"month_{month}"]}
_BOUNDS = {
    ("at", "least"): "≥", ("at", "most"): "≤", ("up", "to"): "≤", ("more", "than"): ">",
    ("less", "than"): "<", ("fewer", "than"): "<", ("over",): ">", ("under",): "<",
    ("about",): "≈", ("around",): "≈", ("approximately",): "≈", ("roughly",): "≈",
    ("almost",): "≈", ("nearly",): "≈", ("exactly",): "≡", ("just",): "≡", ("only",): "≡",
}  # fmt: skip
_PHRASES: dict[str, list[tuple[str, list[str], int]]] = {}
for _lemma, *_parts in en.table("phrases.txt"):
    _head = next(place for place, part in enumerate(_parts) if part.isupper())
    _PHRASES.setdefault(_parts[0].lower(), []).append((_lemma, [*map(str.lower, _parts)], _head))


def read_words(derivation: Derivation, positions: Sequence[int]) -> list[Word]:
    """A Word for each leaf. `positions` are theirs in the text."""
    texts = derivation.words
    lemmas = derivation.lemmas or texts
    if spellings := mended(texts):
        texts = tuple(spellings.get(place) or text for place, text in enumerate(texts))
        lemmas = tuple(spellings.get(place) or text for place, text in enumerate(lemmas))
    columns = lemmas, derivation.tags or [""] * len(texts), derivation.supertags
    words = [
        Word((position,), *analysed)
        for position, analysed in zip(positions, map(analyse, texts, *columns), strict=True)
    ]
    for index, word in enumerate(words):
        if word.form in _PHRASES:
            _fixed_phrase(words, index)
        if word.kind == NAME:
            if not _date(words, index):
                word.detail = derivation.entities[index][2:] if derivation.entities else ""
                _name(words, index)
        elif word.kind == NUMBER:
            if not _date(words, index):
                _number(words, index)
        elif word.form in VAGUE and word.kind != ADVERB and head_atom(word.category).name != "S":
            word.kind, word.lemma, word.detail = NUMBER, word.form, "="
        elif word.form in CLASSES["vacuous"] and _is_vacuous(words, index):
            word.kind = SILENT
        elif word.tag == "RP" and word.category.is_modifier:
            _particle(words, index)
        elif index and word.kind in (NOUN, ADJECTIVE, ADVERB, VERB) and not _date(words, index):
            _compound(words, index)
    return words


def _is_vacuous(words: list[Word], index: int) -> bool:
    """The "neither" of "neither Kim nor Kyle" is, though it may be parsed as a determiner."""
    word, later = words[index], words[index + 1 : index + _REACH]
    partner = {"neither": "nor", "either": "or"}.get(word.form)
    is_paired = any(other.form == partner for other in later) or (
        word.form == "both" and bool(later) and later[0].kind == NAME
    )
    return word.category.is_modifier or (is_paired and word.category.shape == "NP/N")


def _join(head: Word, others: Sequence[Word], lemma: str) -> None:
    head.lemma = lemma
    head.tokens = tuple(sorted(token for word in (head, *others) for token in word.tokens))
    for word in others:
        word.kind = SILENT


def _before(words: list[Word], index: int, kind: str | None = None) -> list[Word]:
    """The modifier just before a word, with any hyphen between them."""
    start = index - 1 - (index > 1 and words[index - 1].form == "-")
    if start < 0 or kind not in (None, words[start].kind):
        return []
    category = words[start].category
    is_before = isinstance(category, Functor) and category.slash == FORWARD
    return words[start:index] if is_before and category.is_modifier else []


def _fixed_phrase(words: list[Word], index: int) -> None:
    for lemma, parts, place in _PHRASES[words[index].form]:
        found = words[index : index + len(parts)]
        if [word.lemma if word.lemma == "not" else word.form for word in found] == parts:
            head = found.pop(place)
            _join(head, found, lemma)
            head.form = lemma
            if lemma in VAGUE:
                head.kind, head.detail = NUMBER, "="
            elif lemma in ("each_other", "one_another"):
                head.kind = PRONOUN
            elif head.kind == NUMBER:
                head.kind = NOUN
            return


def _name(words: list[Word], index: int) -> None:
    """Make one name of "Mike Tyson". A title is a noun before it."""
    word = words[index]
    if word.form.rstrip(".") in CLASSES["title"] and word.category.is_modifier:
        word.kind, word.lemma = NOUN, word.form.rstrip(".")
    elif earlier := _before(words, index, NAME):
        _join(word, earlier, f"{earlier[0].lemma}{'-' if earlier[1:] else '~'}{word.lemma}")


def _number(words: list[Word], index: int) -> None:
    word, earlier = words[index], _before(words, index, NUMBER)
    word.detail = "="
    if earlier and (value := numerals.number([*earlier[0].form.split("~"), word.form])):
        word.form, word.detail = f"{earlier[0].form}~{word.form}", earlier[0].detail
        _join(word, earlier, value)
        return
    word.lemma = numerals.number([word.form]) or word.lemma
    end = index - (index > 0 and words[index - 1].tag == "$")
    for size in (2, 1):
        found = words[max(end - size, 0) : end]
        bound = _BOUNDS.get(tuple(other.form for other in found))
        # Before a number, "over" may also be a preposition.
        if bound and (size == 2 or found[0].category.is_modifier):
            word.detail = bound
            _join(word, found, word.lemma)
            return


def _date(words: list[Word], index: int) -> bool:
    """Whether the word is part of a date or a time of day. If so it becomes one."""
    word = words[index]
    form, unit, value = word.form.rstrip("."), "", None
    if word.kind == NAME and form in _MONTH_OF:
        if not _before(words, index, NAME):
            unit, value = "month", _MONTH_OF[form]
    elif form in CLASSES["weekday"]:
        unit, value = "weekday", form
    elif form in ("noon", "midnight"):
        unit, value = "clock", "12:00" if form == "noon" else "00:00"
    elif word.kind in (NUMBER, NOUN, ADJECTIVE):
        following = words[index + 1] if index + 1 < len(words) else word
        if word.kind == NUMBER and (value := numerals.clock_time(form, following.form)):
            unit = "clock"
            if following.form.replace(".", "") in ("am", "pm", "o'clock"):
                _join(word, [following], value)
        elif numerals.is_year(form) and not (word.category == "N/N" and following.is_plural):
            unit, value = "year", form
        elif (index and words[index - 1].detail == "month") or following.form in _MONTH_OF:
            unit, value = "day", numerals.day_of_month(form)
    if value is not None:
        word.kind, word.lemma, word.detail = DATE, value, unit
    return value is not None


def _particle(words: list[Word], index: int) -> None:
    """Join a particle to its verb: "gave it up" is no giving."""
    earlier = reversed(words[max(index - _REACH, 0) : index])
    verb = next((word for word in earlier if word.kind == VERB), None)
    if verb is not None and verb.lemma != "be":
        _join(verb, [words[index]], f"{verb.lemma}_{words[index].form}")


def _compound(words: list[Word], index: int) -> None:
    """Make one word of "worst-case", and of "more useful"."""
    word, previous = words[index], words[index - 1]
    if previous.form == "-" and previous.kind == MARK:
        earlier = _before(words, index)
        if earlier and earlier[0].kind not in (SILENT, DETERMINER):
            word.form = f"{earlier[0].form}-{word.form}"
            lemma = f"{earlier[0].form}-{word.lemma}" if word.kind == NOUN else word.form
            _join(word, earlier, lemma)
    elif (
        previous.form in ("more", "most", "less", "least")
        and previous.kind == ADVERB
        and word.kind in (ADJECTIVE, ADVERB)
        and _before(words, index)
    ):
        _join(word, [previous], f"{previous.form}_{word.lemma}")
