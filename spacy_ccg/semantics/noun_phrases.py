"""The primitives that make the meanings of noun phrases."""

from dataclasses import replace
from functools import partial, reduce

from spacy_ccg.semantics import words
from spacy_ccg.semantics.agreement import is_alive
from spacy_ccg.semantics.conditions import (
    either,
    hedged,
    implied,
    implies,
    negated,
    nothing,
    predicate,
    same,
)
from spacy_ccg.semantics.drs import CARDINALITY, ENTITY, NAME, Condition, Referent
from spacy_ccg.semantics.items import (
    DESCRIPTION,
    ClauseMeaning,
    Items,
    NounPhraseMeaning,
    Presupposition,
    Property,
)
from spacy_ccg.semantics.words import CLASSES, NO_WORD, PRONOUNS, QUIET, Word

# "At most two left" denies that more than two did.
_DENIED = {"≤": ">", "<": "≥"}


def lift(x: Referent) -> NounPhraseMeaning:
    """The noun phrase that stands for a referent."""
    return lambda restriction: lambda scope: restriction(x) + scope(x)


def something(restriction: Property) -> ClauseMeaning:
    """A noun phrase that is not spoken."""
    return lambda scope: [x := Referent(ENTITY), *restriction(x), *scope(x)]


def actor(x: Referent) -> NounPhraseMeaning:
    """The subject of an infinitive: x in "Kim is to speak", but unspoken in "time to speak"."""
    word = x.word or NO_WORD
    is_person = word.kind == words.PRONOUN and PRONOUNS[word.form][0] != "thing"
    return lift(x) if is_person or word.kind == words.NAME or is_alive(word.lemma) else something


def expletive(restriction: Property) -> ClauseMeaning:
    """The "there" of "there are cats". Its referent has no sort, and nothing holds of it."""
    return lift(Referent(""))(restriction)


def _described(noun: Property, restriction: Property) -> tuple[Referent, Items]:
    x = Referent(ENTITY)
    x.description = content = [x, *noun(x), *restriction(x)]
    # A dog that Kim wants is a dog.
    x.unreal = None
    return x, content


def _some(x: Referent, content: Items, scope: Property) -> Items:
    """An indefinite. What is only sought or imagined is not said to be of its kind."""
    rest = scope(x)
    if x.unreal is None:
        return content + rest
    p, box = hedged(x.unreal, content[1:])
    box.symbol = words.UNREAL
    return [x, p, box, *rest]


def every(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """The determiner "every": all that the noun describes meets the scope."""
    x, content = _described(noun, restriction)
    return implies(word, content, scope(x))


def no(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """The determiner "no": nothing that the noun describes meets the scope."""
    return negated(word, _some(*_described(noun, restriction), scope))


def indefinite(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """A new referent. But a name is presupposed, and "nobody" and "at most two" are denials."""
    x, content = _described(noun, restriction)
    if x.focus is not None:
        return only(x.focus, lambda r: partial(_unfocused, word, noun, r), restriction, scope)
    return _quantified(word, x, content, noun, restriction, scope)


def _unfocused(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    return _quantified(word, *_described(noun, restriction), noun, restriction, scope)


def _quantified(
    word: Word, x: Referent, content: Items, noun: Property, restriction: Property, scope: Property
) -> Items:
    if (head := x.word) is not None:
        if head.kind == words.NAME and word.kind in QUIET:
            return [Presupposition(x, content, NAME, head), *scope(x)]
        if head.form in CLASSES["everything"] or head.reading == words.UNIVERSAL:
            return implies(head, content, scope(x))
        if head.form in CLASSES["nothing"] or head.reading == words.NONE:
            return negated(head, _some(x, content, scope))
    place = _count_in(x, content)
    if place is None:
        return _some(x, content, scope)
    count = content[place]
    if count.symbol == "few":
        content[place] = replace(count, symbol="many")
    elif count.symbol == "0" and count.detail in "=≡":
        content[place] = replace(count, detail=">")
    elif count.detail in _DENIED:
        content[place] = replace(count, detail=_DENIED[count.detail])
    elif count.detail == "≡":
        y, more = _described(noun, restriction)
        more[place].detail = ">"
        return _some(x, content, scope) + implied(negated(count.word, _some(y, more, scope)))
    else:
        return _some(x, content, scope)
    return negated(count.word, _some(x, content, scope))


def _count_in(x: Referent, content: Items) -> int | None:
    """The place of the number that counts x."""
    for place, item in enumerate(content):
        is_number = type(item) is Condition and item.kind == CARDINALITY
        if is_number and item.referents[0] is x and item.word.reading == words.COUNT:
            return place
    return None


def definite(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """A presupposed referent."""
    x, content = _described(noun, restriction)
    is_name = x.word is not None and x.word.kind == words.NAME
    return [Presupposition(x, content, NAME if is_name else DESCRIPTION, word), *scope(x)]


def pronoun(word: Word, restriction: Property, scope: Property) -> Items:
    """A referent that is to be found."""
    symbol, binding = PRONOUNS[word.form]
    if word.category.shape == "NP/N" and binding == "pronoun":
        binding = "possessive"
    return _anaphor(word, symbol, binding, lambda x: restriction(x) + scope(x))


def hearer(word: Word, scope: Property) -> Items:
    """The unspoken subject of a command."""
    return _anaphor(word, *PRONOUNS["you"], scope)


def _anaphor(word: Word, symbol: str, binding: str, scope: Property) -> Items:
    x = Referent(ENTITY)
    content = x.description = [x, *predicate(word, x, symbol)]
    return [Presupposition(x, content, binding, word), *scope(x)]


def focus(word: Word, x: Referent) -> Items:
    """Note an "only" before the noun, which is about the whole phrase."""
    x.focus = word
    return []


def only(word: Word, phrase: NounPhraseMeaning, restriction: Property, scope: Property) -> Items:
    """The scope holds of the phrase, and of nothing else."""
    y = Referent(ENTITY)
    among = _one_of(word, y, phrase, restriction)
    if among is None:
        return hedged(word, phrase(restriction)(scope))
    return phrase(restriction)(scope) + implied(implies(word, [y, *scope(y)], among))


def excepting(
    word: Word,
    phrase: NounPhraseMeaning,
    exception: NounPhraseMeaning,
    restriction: Property,
    scope: Property,
) -> Items:
    """The scope holds of "everyone but Kim" and not of Kim, or the other way round for "no one"."""

    def other(x: Referent) -> Items:
        among = _one_of(word, x, exception, nothing)
        if among is None:
            among = hedged(word, exception(nothing)(partial(same, word, x)))
        return negated(word, among) + restriction(x)

    def opposite(y: Referent) -> Items:
        return scope(y) if word.reading == words.EXCEPT_NONE else negated(word, scope(y))

    return phrase(other)(scope) + implied(exception(nothing)(opposite))


def _one_of(
    word: Word, x: Referent, phrase: NounPhraseMeaning, restriction: Property
) -> Items | None:
    """That x is one of the things that the phrase names; None for a list of indefinites."""
    found: list[Referent] = []

    def note(y: Referent) -> Items:
        found.append(y)
        return []

    items = phrase(restriction)(note)
    if len(found) == 1:
        return phrase(restriction)(partial(same, word, x))
    if not found or not all(y.word and y.word.kind in (words.NAME, words.PRONOUN) for y in found):
        return None
    return items + reduce(partial(either, word), (same(word, x, y) for y in found))
