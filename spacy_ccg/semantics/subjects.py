"""Chooses the reading of a subject that has no determiner."""

from spacy_ccg.semantics import words as kinds
from spacy_ccg.semantics.words import ADJECTIVE, ADVERB, CLASSES, NOUN, SILENT, VERB, Word

_MODIFIERS = NOUN, ADJECTIVE, VERB, kinds.NAME


def read_subject(words: list[Word]) -> None:
    """A bare plural that starts a sentence in the simple present speaks of its kind."""
    place = 0
    while place < len(words) and "N/N" in words[place].category.shape[:4]:
        if words[place].kind not in _MODIFIERS:
            break
        place += 1
    has_article = place < len(words) and words[place].form in ("a", "an")
    noun = next(
        (word for word in words[place : place + 1 + 3 * has_article] if word.category == "N"), None
    )
    if noun is None or noun.kind != NOUN or noun.reading:
        return
    rest = words[words.index(noun) + 1 :]
    is_restricted = bool(rest) and rest[0].kind == kinds.WH
    finite = [place for place, word in enumerate(rest) if word.is_finite][is_restricted:]
    if not finite:
        return
    verb, *later = rest[finite[0] :]
    adverbs = [word for word in rest[max(finite[0] - 1, 0) :][:4] if word.kind == ADVERB]
    following = next((word for word in later if word.kind not in (ADVERB, SILENT)), verb)
    denials = [word for word in adverbs if word.lemma in ("not", "never")]
    if denials and "exist" in (verb.lemma, following.lemma):
        noun.reading, denials[0].kind = kinds.NONE, SILENT
    elif noun.is_plural and not has_article:
        noun.reading = _plural(verb, following, is_restricted, bool(adverbs))


def _plural(verb: Word, following: Word, is_restricted: bool, has_adverb: bool) -> str:
    is_copula = verb.lemma == "be"
    is_episode = following.tag == "VBG" or (is_copula and following.kind == kinds.PREPOSITION)
    is_perfect = verb.lemma == "have" and following.kind == VERB
    if verb.detail != "present" or is_episode or is_perfect or verb.lemma in ("will", "exist"):
        return kinds.BARE
    is_definition = is_copula and verb.category.endswith("/NP")
    is_law = is_restricted or (is_definition and following.form not in CLASSES["definite"])
    return kinds.UNIVERSAL if is_law and not has_adverb else kinds.GENERIC
