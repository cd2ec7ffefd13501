"""The constants of the lexicon's λ-terms. All but the pure ones get the word that is being read.

Until it is resolved a DRS is a list: of referents, conditions and the three kinds of item here.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import (
    CARDINALITY,
    ENTITY,
    EQUALITY,
    EVENT,
    FACT,
    FALSEHOOD,
    IMPLIES,
    NAME,
    NECESSARILY,
    NOT,
    POSSIBLY,
    PREDICATE,
    PROPOSITION,
    RELATION,
    STATE,
    TENSE,
    TIME,
    Condition,
    Referent,
)
from spacy_ccg.semantics.words import CLASSES, PRONOUNS, SILENT, Word

__all__ = [
    "about", "asked", "copula", "definite", "described", "expletive", "future", "hearer",
    "implies", "indefinite", "joined", "judged", "lift", "link", "modify", "necessarily", "negated",
    "nothing", "own", "possessed", "possibly", "predicate", "pronoun", "proposition", "referent",
    "role", "same", "some_event", "something", "tense",
]  # fmt: skip
PURE = frozenset({"expletive", "lift", "nothing", "some_event", "something"})

Items = list[Any]
Property = Callable[[Referent], Items]

DESCRIPTION = "description"

_PARTS_OF_SPEECH = {EVENT: "v", STATE: "a"}
# "At most two left" denies that more than two did.
_DENIED = {("≤", ""): ">", ("<", ""): "≥", ("=", "few"): "="}
_QUIET = frozenset({SILENT, words.MARK, words.CHANGE})


@dataclass(eq=False, slots=True)
class Presupposition:
    """Content that looks for an antecedent for its referent.

    Attributes:
        binding: `DESCRIPTION`, `NAME`, or how a pronoun finds one.
    """

    referent: Referent
    content: Items
    binding: str
    word: Word


@dataclass(eq=False, slots=True)
class Same:
    """An equality that makes one referent of two, if this box declares the second."""

    equality: Condition


@dataclass(eq=False, slots=True)
class Joined:
    """Two clauses that both hold."""

    connective: str
    first: Items
    second: Items


def nothing(_: Referent) -> Items:
    """The property that everything has."""
    return []


def lift(x: Referent) -> Callable[[Property], Callable[[Property], Items]]:
    """The noun phrase that stands for a referent."""
    return lambda restriction: lambda scope: restriction(x) + scope(x)


def something(restriction: Property) -> Callable[[Property], Items]:
    """A noun phrase that is not spoken."""
    return lambda scope: [x := Referent(ENTITY), *restriction(x), *scope(x)]


def some_event(scope: Property) -> Items:
    """A clause that is not spoken."""
    e = Referent(EVENT)
    return [e, *scope(e)]


def expletive(restriction: Property) -> Callable[[Property], Items]:
    """The "there" of "there are cats". Its referent has no sort, and nothing holds of it."""
    return lift(Referent(""))(restriction)


def referent(word: Word, letter: str) -> Referent:
    """A new referent."""
    return Referent(letter if letter in "esp" else ENTITY)


def own(word: Word, x: Referent) -> Items:
    """What the word itself says that x is."""
    kind = word.kind
    if kind in _QUIET:
        return []
    if x.word is None or kind != words.NUMBER:
        x.word = word
    if kind == words.NAME:
        return [Condition(NAME, word.lemma, (x,), word)]
    if kind == words.NUMBER:
        return [Condition(CARDINALITY, word.lemma, (x,), word, word.detail or "=")]
    if kind == words.DATE:
        return [Condition(TIME, word.lemma, (x,), word, word.detail)]
    letter = "r" if kind == words.ADVERB and x.sort == STATE else _PARTS_OF_SPEECH.get(x.sort, "n")
    return [Condition(PREDICATE, word.lemma, (x,), word, letter)]


def predicate(word: Word, x: Referent, symbol: str) -> Items:
    """A noun that the word implies, as "somebody" does "person"."""
    x.word = x.word or word
    return [Condition(PREDICATE, symbol, (x,), word, "n")]


def asked(word: Word, x: Referent, what: str = "") -> Items:
    """x, or its number, is what a question asks for."""
    x.word = x.word or word
    return [Condition(CARDINALITY if what else NAME, "?", (x,), word, "=" if what else "wh")]


def tense(word: Word, e: Referent, given: str = "") -> Items:
    """A finite verb's tense: its own, or the given one."""
    is_finite = word.detail and word.kind == words.VERB
    return _timed(word, e, given or word.detail) if is_finite else []


def future(word: Word, e: Referent) -> Items:
    """The tense of "will" and of "going to"."""
    return _timed(word, e, "future")


def _timed(word: Word, e: Referent, time: str) -> Items:
    """The verb that is nearest to an event decides its tense."""
    if e.tense:
        return []
    e.tense = time
    return [Condition(TIME, time, (e,), word, TENSE)]


def role(word: Word, head: Referent, x: Referent, name: str) -> Items:
    """x has this role in `head`."""
    if word.kind == SILENT:
        return same(word, head, x)
    return [Condition(RELATION, name, (head, x), word)]


def link(word: Word, head: Referent, x: Referent) -> Items:
    """The relation that a preposition names."""
    if word.lemma == "by" and head.word and words.head_atom(head.word.category).feature == "pss":
        return role(word, head, x, "agent")
    return role(word, head, x, "with" if word.kind in _QUIET else word.lemma)


def copula(word: Word, e: Referent, x: Referent, y: Referent) -> Items:
    """e is the state that x is y; or, after "there", that y exists."""
    if not x.sort:
        return role(word, e, y, "theme")
    return [*role(word, e, x, "theme"), Condition(EQUALITY, "=", (x, y), word)]


def possessed(word: Word, x: Referent, owner: Referent) -> Items:
    """After "Kim has a dog", "Kim's dog" describes it."""
    x.description = [*x.description, *role(word, x, owner, "owner")]
    return []


def same(word: Word, x: Referent, y: Referent) -> Items:
    """Two phrases speak of one thing."""
    return [Same(Condition(EQUALITY, "=", (x, y), word))]


def modify(word: Word, head: Referent) -> Items:
    """What a modifier without arguments says of its head: "red", "quickly", "two", "stone"."""
    kind, is_entity = word.kind, head.sort == ENTITY
    if kind in _QUIET or kind == words.DETERMINER:
        return []
    is_date = head.word is None or head.word.kind == words.DATE
    if is_entity and (kind == words.NUMBER or (kind == words.DATE and is_date)):
        return own(word, head)
    if kind in (words.NOUN, words.NAME, words.NUMBER, words.DATE):
        x = Referent(ENTITY)
        content = [x, *own(word, x)]
        if kind == words.NAME:
            content = [Presupposition(x, content, NAME, word)]
        return content + role(word, head, x, "compound" if is_entity else "with")
    if kind == words.VERB:
        e = Referent(EVENT)
        return [e, *own(word, e), *role(word, e, head, "agent" if word.tag == "VBG" else "patient")]
    s = Referent(STATE)
    relation = role(word, s, head, "theme") if is_entity else role(word, head, s, "manner")
    return [s, *own(word, s), *relation]


def about(word: Word, modifier: Items, head: Referent, more: Property) -> Items:
    """Say more about what a modifier brings in: "very" is about "big", and not about its noun."""
    found = (item.referent if type(item) is Presupposition else item for item in modifier)
    return modifier + more(next((item for item in found if type(item) is Referent), head))


def described(word: Word, x: Referent, description: Items) -> Items:
    """A noun phrase's own content, which later descriptions are matched against."""
    x.description = description
    return description


def indefinite(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """A new referent. But a name is presupposed, and "nobody" and "at most two" are denials."""
    x = Referent(ENTITY)
    content = x.description = [x, *noun(x), *restriction(x)]
    if (head := x.word) is not None:
        if head.kind == words.NAME and word.kind in _QUIET:
            return [Presupposition(x, content, NAME, head), *scope(x)]
        if head.form in CLASSES["everything"]:
            return implies(head, content, scope(x))
        if head.form in CLASSES["nothing"]:
            return negated(head, content + scope(x))
    for place, item in enumerate(content):
        if type(item) is Condition and item.kind == CARDINALITY and item.referents[0] is x:
            is_few = item.symbol == "few"
            if bound := _DENIED.get((item.detail, "few" * is_few)):
                symbol = "many" if is_few else item.symbol
                content[place] = replace(item, symbol=symbol, detail=bound)
                return negated(item.word, content + scope(x))
    return content + scope(x)


def definite(word: Word, noun: Property, restriction: Property, scope: Property) -> Items:
    """A presupposed referent."""
    x = Referent(ENTITY)
    content = x.description = [x, *noun(x), *restriction(x)]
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


def proposition(word: Word, p: Referent, content: Items, truth: str = "") -> Items:
    """p is the proposition that this is so. `truth` is FACT or FALSEHOOD if the speaker says."""
    return [Condition(PROPOSITION, "", (p,), word, truth, (content,))]


def judged(word: Word, judgement: Items, p: Referent, content: Items) -> Items:
    """The same after "it is true that", "it is odd that" and the like."""
    said = (item.symbol for item in judgement if type(item) is Condition)
    truth = next(filter(None, (truth_of(symbol, is_finite=True) for symbol in said)), "")
    return judgement + proposition(word, p, content, truth)


def truth_of(lemma: str | None, is_finite: bool) -> str:
    """What a word implies of the clause after it."""
    true, false = ("factive", "counterfactive") if is_finite else ("implicative", "failure")
    return FACT if lemma in CLASSES[true] else FALSEHOOD if lemma in CLASSES[false] else ""


def joined(word: Word, first: Items, second: Items) -> Items:
    """Both hold, and the word joins them."""
    return [Joined(word.lemma, first, second)]


def operator(kind: str) -> Callable[..., Items]:
    """The primitive for a condition that only holds boxes."""
    return lambda word, *boxes: [Condition(kind, "", (), word, "", boxes)]


negated, implies = operator(NOT), operator(IMPLIES)
possibly, necessarily = operator(POSSIBLY), operator(NECESSARILY)
