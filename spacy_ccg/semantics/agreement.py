"""Which pronouns may refer to a noun phrase."""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import CARDINALITY, Condition, Referent
from spacy_ccg.semantics.labeller import bundled_labeller
from spacy_ccg.semantics.wordnet import Field, Link, bundled_wordnet
from spacy_ccg.semantics.words import CLASSES, PRONOUNS

MALE, FEMALE, PERSON, THING, GROUP = "male", "female", "person", "thing", "group"
_LIVING = Field.ANIMAL, Field.PERSON, Field.PLANT


def class_of(referent: Referent) -> str:
    """One of the five classes above; or, for "I" and "you", another string."""
    word = referent.word
    if word is None or word.kind in (words.DATE, words.ROOT, words.CHANGE):
        return ""
    if word.kind == words.PRONOUN:
        return PRONOUNS[word.form][0]
    said = [item for item in referent.description if type(item) is Condition]
    if word.is_plural or (word.kind == words.NUMBER and word.lemma != "1"):
        return GROUP
    if any(c.kind == CARDINALITY and c.symbol != "1" and c.referents[0] is referent for c in said):
        return GROUP
    if word.form in CLASSES["person"] or word.form in ("who", "whom"):
        return PERSON
    if word.kind != words.NAME:
        return bundled_wordnet().word_class(word.lemma, "n").gender or THING
    titles = {condition.symbol for condition in said if condition.word.reading == "<title>"}
    titles = {title for title in titles if title in CLASSES["title"] or is_person(title, False)}
    if titles & (CLASSES["male"] | CLASSES["female"]):
        return MALE if titles & CLASSES["male"] else FEMALE
    return _name_class(word.lemma, "PER" if titles else word.detail)


def is_person(lemma: str, is_name: bool) -> bool:
    """Whether a name or a noun is likely a person's."""
    if is_name:
        return _name_class(lemma.replace("_", "~"), "") != THING
    return bool(bundled_wordnet().word_class(lemma, "n").gender)


def are_alike(name: str, other: str) -> bool:
    """Whether two names are both people's, both countries', or the like."""
    first, second = (bundled_wordnet().word_class(own, "n") for own in (name, other))
    if is_place(name) and is_place(other):
        return _place_kind(first.narrow) == _place_kind(second.narrow)
    return is_person(name, is_name=True) and is_person(other, is_name=True)


def _place_kind(synset: int) -> str:
    kinds = ("municipality", 1), ("state", 1), ("country", 2)
    return next((noun for noun, n in kinds if bundled_wordnet().is_a(synset, noun, n)), "")


def is_place(name: str) -> bool:
    """Whether WordNet has a name as that of a place."""
    return bundled_wordnet().word_class(name, "n").field == Field.PLACE


def is_noun(lemma: str) -> bool:
    """Whether WordNet has this as a common noun."""
    wordnet = bundled_wordnet()
    senses = wordnet.senses(lemma, "n")
    return any(not wordnet.linked(sense.synset, Link.INSTANCE_OF) for sense in senses)


def is_language(name: str) -> bool:
    """Whether a name is most often that of a language."""
    wordnet = bundled_wordnet()
    return any(wordnet.is_a(s.synset, "natural_language") for s in wordnet.senses(name, "n")[:1])


def is_alive(noun: str) -> bool:
    """Whether a noun is likely that of a person, an animal or a plant."""
    return bundled_wordnet().word_class(noun, "n").field in _LIVING


def _name_class(name: str, entity: str) -> str:
    """A name is of one sex, or of no person, only where the labeller is sure enough."""
    shares = bundled_labeller().bearers(name)
    if entity != "PER" and (entity or shares[THING] > 0.6):
        return THING
    sex = max(MALE, FEMALE, key=shares.__getitem__)
    return sex if shares[sex] > 0.95 * (shares[MALE] + shares[FEMALE]) else PERSON
