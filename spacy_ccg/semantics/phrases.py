"""Reads a derivation's words, and joins those that mean one thing together.

Only the words and their categories count, so the shape of the tree makes no difference.
"""

from collections.abc import Sequence

from spacy_ccg.grammar import Derivation
from spacy_ccg.lang import en
from spacy_ccg.lang.en.spelling import mended, unnegated
from spacy_ccg.semantics import numerals
from spacy_ccg.semantics.agreement import is_language, is_noun, is_person
from spacy_ccg.semantics.amounts import read_date, read_number
from spacy_ccg.semantics.idioms import is_other_act, is_other_thing
from spacy_ccg.semantics.joining import after, before, join, modifier_before
from spacy_ccg.semantics.words import (
    ADJECTIVE,
    ADVERB,
    ADVERBIAL,
    BLOCK,
    CLASSES,
    DETERMINER,
    MARK,
    NAME,
    NOUN,
    NUMBER,
    PRONOUN,
    PRONOUNS,
    SILENT,
    VERB,
    Word,
    analyse,
    head_atom,
    modifies,
)

_ADJECTIVAL = r"S[adj]\NP"
_PHRASES: dict[str, list[tuple[str, list[str], int]]] = {}
for _lemma, *_parts in en.table("phrases.txt"):
    _head = next((place for place, part in enumerate(_parts) if part.isupper()), -1)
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
        for position, analysed in zip(
            positions, map(analyse, texts, *columns, strict=False), strict=True
        )
    ]
    for index, word in enumerate(words):
        if "_" in word.form:
            _several_words(word, texts[index].split())
        if word.form in _PHRASES and word.kind != SILENT:
            _fixed_phrase(words, index)
        if word.kind == NOUN and texts[index][:1].isupper() and _is_name(word, texts, index):
            word.kind, word.lemma = NAME, word.form
        elif word.form == "&" and word.category == "N/N":
            word.kind = NAME
        elif word.kind == NAME and word.category == "N":
            _common_noun(words, index)
        if word.kind == SILENT:
            continue
        if word.kind == NAME:
            if not read_date(words, index):
                word.detail = derivation.entities[index][2:] if derivation.entities else ""
                _name(words, index)
        elif word.form in CLASSES["vague"] and _is_quantity(word):
            word.kind, word.lemma, word.detail = NUMBER, word.form, "="
            _compared_quantity(words, index)
        elif word.kind == NUMBER:
            if not read_date(words, index) and not _label(words, index):
                read_number(words, index)
        elif word.form in ("more", "fewer", "less") and word.category == "N/N":
            _compared_quantity(words, index)
        elif word.form in CLASSES["vacuous"] and _is_vacuous(words, index):
            word.kind = SILENT
        elif word.category == _ADJECTIVAL and word.tag in ("RB", "RP"):
            _adverb_complement(words, index)
        elif word.category.is_modifier and _is_particle(words, index):
            _particle(words, index)
        elif index and _may_end_compound(word, words[index - 1]) and not read_date(words, index):
            _compound(words, index)
    return words


def _several_words(word: Word, parts: list[str]) -> None:
    """Block a merged token that holds an operator, such as "no student"."""
    if len(parts) < 2 or word.form in CLASSES["person"]:
        return
    forms = [part.lower().replace("’", "'") for part in parts]
    if word.kind == NAME and all(part[0].isupper() for part in parts[1:]):
        # "The Day After" and "Land of No Return" are names, but "No American" is not.
        forms = [form for form in forms[:1] if form not in CLASSES["title"]]
        word.form = word.lemma = word.form.replace("_", "~")
    elif forms[0] in ("a", "an", "the"):
        forms = forms[1:]
    for form in forms:
        is_operator = any(form in CLASSES[name] for name in _OPERATOR_CLASSES)
        if is_operator or unnegated(form) or form.endswith("n't") or numerals.number([form]) == "0":
            word.reading = BLOCK


_OPERATOR_CLASSES = (
    *("operator", "negation", "universal", "everything", "nothing", "vague", "privative"),
    *("conditional", "possibility", "necessity", "perhaps", "hedging", "false_hedge", "downward"),
    *("false_to", "denying", "bound"),
)


def _common_noun(words: list[Word], index: int) -> None:
    """Read a word with a capital as a noun: "every Swede", "Greek", "500 MIPS"."""
    word = words[index]
    singular = word.form.removesuffix("s") if word.is_plural else word.form
    earlier = next((w for w in before(words, index, 4) if w.kind != ADJECTIVE), word)
    is_quantified = earlier.kind == DETERMINER and earlier.form not in CLASSES["definite"]
    if earlier.kind == NUMBER and word.form in CLASSES["unit"]:
        word.kind = NOUN
    elif earlier.kind != NAME or earlier is word:
        is_kind = word.is_plural and is_person(singular, is_name=False)
        if (
            is_kind
            or is_language(singular)
            or (is_quantified and earlier.form not in CLASSES["vacuous"])
        ):
            word.kind, word.lemma = NOUN, singular


def _is_name(word: Word, texts: Sequence[str], index: int) -> bool:
    """Whether a noun with capitals is a name, as "NASA", "XZ-A" and "Moby" are, but not "TV"."""
    if not texts[index].isupper():
        is_bare = not index and word.category == "N" and word.form.isalpha()
        is_known = is_bare and (is_noun(word.form) or is_noun(word.lemma))
        is_pronoun = word.form in CLASSES["person"] or word.form in CLASSES["thing"]
        return is_bare and not (is_pronoun or word.form.endswith("ing") or is_known)
    if len(texts[index]) > 3 and not all(text.isupper() for text in texts[max(index - 1, 0) :][:3]):
        return texts[index].lower() not in CLASSES["unit"]
    around = [texts[max(index - 2, 0) : index][::-1], texts[index + 1 : index + 3]]
    return any(len(pair) == 2 and pair[0] == "-" and pair[1].isupper() for pair in around)


def _is_quantity(word: Word) -> bool:
    """Whether a word such as "most" counts things: "most cats", but not "most useful"."""
    modified = modifies(word.category)
    is_degree = modified is not None and modified.is_modifier
    is_nominal = word.kind != ADVERB or word.category == "N/N"
    return is_nominal and head_atom(word.category).name != "S" and not is_degree


def _compared_quantity(words: list[Word], index: int) -> None:
    """Make one number of "3 more" or "twice as many" before a noun and its "than" or "as"."""
    word, earlier = words[index], before(words, index, 3)
    later = [other.form for other in after(words, index, 12)]
    if word.kind != NUMBER and "than" in later[1:]:
        word.kind, word.detail = NUMBER, "="
        word.lemma = "more" if word.form == "more" else "fewer"
        if earlier and earlier[0].kind == NUMBER and earlier[0].category.is_modifier:
            amount = earlier[0].lemma if earlier[0].detail == "=" else earlier[0].form + "?"
            join(word, earlier[:1], f"{amount}_{word.lemma}")
    elif earlier and earlier[0].form == "as" and not {"as", "than"}.isdisjoint(later[1:]):
        forms = [other.form for other in earlier[1:]]
        if forms[:1] == ["twice"]:
            join(word, earlier[:2], "2_as_many")
        elif forms[:1] == ["times"] and earlier[-1].kind == NUMBER:
            join(word, earlier, f"{earlier[-1].lemma}_as_many")
        elif forms[:1] != ["half"]:
            join(word, earlier[:1], "as_many")


def _is_vacuous(words: list[Word], index: int) -> bool:
    """Whether a word adds nothing to its phrase: "the king himself", "neither Kim nor Kyle".

    Such a "neither" may have been parsed as a determiner.
    """
    word, later = words[index], after(words, index)
    if word.form in PRONOUNS:
        return word.category == r"NP\NP"
    if word.form == "but" and any(other.form == "all" for other in before(words, index, 1)):
        # What is "all but dead" is not dead.
        return False
    partner = {"neither": "nor", "either": "or"}.get(word.form)
    is_paired = any(other.form == partner for other in later) or (
        word.form == "both" and bool(later) and later[0].kind == NAME
    )
    if word.form == "neither" and not is_paired:
        return False
    return word.category.is_modifier or (is_paired and word.category.shape == "NP/N")


def _fixed_phrase(words: list[Word], index: int) -> None:
    for lemma, parts, place in _PHRASES[words[index].form]:
        found = words[index : index + len(parts)]
        if [word.lemma if word.lemma == "not" else word.form for word in found] != parts:
            continue
        if place < 0:
            for word in found:
                word.kind = SILENT
            return
        head = found.pop(place)
        join(head, found, lemma)
        head.form = lemma
        if lemma in CLASSES["vague"]:
            head.kind, head.detail = NUMBER, "="
        elif lemma in PRONOUNS:
            head.kind = PRONOUN
        elif head.kind == NUMBER:
            head.kind = NOUN
        return


def _name(words: list[Word], index: int) -> None:
    """Make one name of "Mike Tyson" and of "northern Spain". A title is no part of it."""
    word, earlier = words[index], modifier_before(words, index)
    following = next(iter(after(words, index, 1)), word)
    is_before_name = (
        following.kind == NAME and following.form.rstrip(".") not in CLASSES["name_part"]
    )
    if word.form.rstrip(".") in CLASSES["title"] and word.category.is_modifier and is_before_name:
        word.kind, word.lemma, word.reading = NOUN, word.form.rstrip("."), "<title>"
        if earlier and earlier[0].form in CLASSES["privative"]:
            join(word, earlier, f"{earlier[0].form}_{word.lemma}")
    elif earlier and earlier[0].kind == NOUN and is_person(earlier[0].lemma, False):
        if earlier[0].category == "N/N" and not earlier[0].is_plural:
            earlier[0].reading = "<title>"
    elif earlier and (earlier[0].kind == NAME or earlier[0].form in CLASSES["region"]):
        join(word, earlier, f"{earlier[0].lemma}{'-' if earlier[1:] else '~'}{word.lemma}")


def _label(words: list[Word], index: int) -> bool:
    """Whether a number names a thing, as in "room 12" and "Apollo 11". If so it becomes a name."""
    word, previous = words[index], words[index - 1]
    if not index or previous.kind not in (NOUN, NAME) or previous.lemma in CLASSES["unit"]:
        return False
    if word.category == r"N\N" or (word.category == "N" and previous.category == "N/N"):
        word.kind, word.lemma = NAME, numerals.number([word.form]) or word.form
        if word.category == "N" and previous.kind == NAME:
            _name(words, index)
        elif previous.kind == NAME:
            join(previous, [word], f"{previous.lemma}~{word.lemma}")
        elif word.category == "N":
            # The noun says what the thing is, though it is parsed as the modifier.
            previous.reading = "<title>"
    return word.kind == NAME


def _adverb_complement(words: list[Word], index: int) -> None:
    """Read an adverb that its verb takes as a modifier of that verb: "stays here"."""
    verb = next((word for word in before(words, index) if word.kind == VERB), None)
    if verb is None or verb.lemma == "be" or _ADJECTIVAL not in verb.category:
        _compound(words, index)
        return
    verb.reading = words[index].reading = ADVERBIAL
    words[index].kind = ADVERB
    if _is_particle(words, index):
        _particle(words, index)


def _is_particle(words: list[Word], index: int) -> bool:
    """Whether a word is a particle. An adverb is if it changes its verb: "passed away"."""
    word, previous = words[index], words[index - 1]
    is_after_verb = word.tag == "RB" and index > 0 and previous.kind == VERB
    return word.tag == "RP" or (is_after_verb and is_other_act(previous.lemma, word.form))


def _particle(words: list[Word], index: int) -> None:
    """Join a particle to its verb: "gave it up" is no giving."""
    verb = next((word for word in before(words, index) if word.kind == VERB), None)
    if verb is not None and verb.lemma != "be":
        join(verb, [words[index]], f"{verb.lemma}_{words[index].form}")


def _may_end_compound(word: Word, previous: Word) -> bool:
    """Whether a word may join the one before: one of content, or the "in" of "son-in-law"."""
    is_hyphenated = word.category == "N/N" and previous.form == "-"
    return is_hyphenated or word.kind in (NOUN, ADJECTIVE, ADVERB, VERB)


def _compound(words: list[Word], index: int) -> None:
    """Make one word of "worst-case", "sea lion", "more useful", "as tall" and "second highest"."""
    word, previous = words[index], words[index - 1]
    earlier = modifier_before(words, index)
    if not earlier or earlier[0].kind == SILENT:
        return
    if previous.form == "-" and previous.kind == MARK:
        if earlier[0].kind != DETERMINER or earlier[0].form == "no":
            word.form = f"{earlier[0].form}-{word.form}"
            lemma = f"{earlier[0].form}-{word.lemma}" if word.kind == NOUN else word.form
            join(
                word, earlier, f"{earlier[0].form}_{word.lemma}" if "most_" in word.lemma else lemma
            )
    elif word.kind == NOUN and previous.category == "N/N":
        if is_other_thing(previous.form, word.lemma):
            word.form = f"{previous.form}_{word.form}"
            join(word, earlier, f"{previous.form}_{word.lemma}")
    elif word.kind in (ADJECTIVE, ADVERB) and previous.kind != NUMBER:
        is_degree = previous.form in ("more", "most", "less", "least", "too", "that", "this")
        is_equative = previous.form == "as" and any(w.form == "as" for w in after(words, index, 4))
        is_rank = numerals.is_ordinal(previous.form) or previous.form == "next"
        # "North Korean" is not "Korean".
        is_region = previous.form in CLASSES["compass"] and word.category == "N/N"
        if (
            is_degree
            or is_equative
            or is_region
            or (is_rank and word.lemma.startswith(("most_", "least_")))
        ):
            join(word, earlier, f"{previous.form}_{word.lemma}")
            if previous.form in ("most", "least") and index > 1:
                _rank(word, words[index - 2])


def _rank(superlative: Word, ordinal: Word) -> None:
    if numerals.is_ordinal(ordinal.form) and ordinal.category.is_modifier:
        join(superlative, [ordinal], f"{ordinal.form}_{superlative.lemma}")
