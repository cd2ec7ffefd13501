"""The primitives that make conditions. One whose first parameter is a Word gets the word read."""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.agreement import is_place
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
    OR,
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
from spacy_ccg.semantics.items import (
    ClauseMeaning,
    Implied,
    Items,
    Joined,
    Presupposition,
    Property,
    Same,
)
from spacy_ccg.semantics.words import CLASSES, QUIET, SILENT, Word

_PARTS_OF_SPEECH = {EVENT: "v", STATE: "a"}
# The classes that say what a word implies of a clause, by the feature of the clause's category.
_FINITE = [("factive", FACT), ("true_that", FACT), ("false_that", FALSEHOOD)]
_TRUTHS = {
    "dcl": _FINITE,
    "em": _FINITE,
    "to": [("true_to", FACT), ("false_to", FALSEHOOD)],
    "b": [("true_bare", FACT)],
    "ng": [("true_ing", FACT), ("false_ing", FALSEHOOD)],
    "adj": [("true_state", FACT)],
    "pss": [("true_state", FACT)],
    "hedge": [("true_hedge", FACT), ("false_hedge", FALSEHOOD)],
}


def nothing(_: Referent) -> Items:
    """The property that everything has."""
    return []


def some_event(scope: Property) -> Items:
    """A clause that is not spoken."""
    e = Referent(EVENT)
    return [e, *scope(e)]


def own(word: Word, x: Referent) -> Items:
    """What the word itself says that x is."""
    kind = word.kind
    if kind in QUIET:
        return []
    if x.word is None or kind != words.NUMBER:
        x.word = word
    if kind == words.NAME:
        return [Condition(NAME, word.lemma, (x,), word, word.detail)]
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


def title(word: Word, x: Referent) -> Items:
    """The "Mr." of "Mr. Barnum" is part of what he is called, and "President" says what he is."""
    if word.lemma in CLASSES["honorific"]:
        return [Condition(NAME, word.lemma, (x,), word, words.TITLE)]
    return predicate(word, x, word.lemma)


def asked(word: Word, x: Referent, what: str = "") -> Items:
    """x, or its number, is what a question asks for."""
    x.word = x.word or word
    return [Condition(CARDINALITY if what else NAME, "?", (x,), word, "=" if what else "wh")]


def tense(word: Word, e: Referent) -> Items:
    """A finite verb's tense."""
    return _timed(word, e, word.detail) if word.is_finite else []


def past(word: Word, e: Referent) -> Items:
    """The tense of the perfect and of "used to"."""
    return _timed(word, e, "past")


def future(word: Word, e: Referent) -> Items:
    """The tense of "will" and of "going to"."""
    return _timed(word, e, "future")


def shared_tense(word: Word, e: Referent, form: str) -> Items:
    """Give an implied clause its verb's tense: who managed to win won then."""
    return tense(word, e) if truth_of(word.lemma, form) else []


def at_time_of(word: Word, e: Referent, other: Referent) -> Items:
    """e has the tense of the other event."""
    return _timed(word, e, other.tense) if other.tense else []


def _timed(word: Word, e: Referent, time: str) -> Items:
    """The verb that is nearest to an event decides its tense."""
    if e.timing is not None:
        return []
    e.timing = Condition(TIME, time, (e,), word, TENSE)
    return [e.timing]


def untimed(e: Referent) -> Items:
    """Take back an event's tense, so that another verb can give it one."""
    if e.timing is not None:
        e.timing.referents, e.timing = (), None
    return []


def ceased(word: Word, clause: ClauseMeaning, scope: Property) -> Items:
    """Deny a clause, and imply that it held before, as "no longer" does."""
    was_present = []

    def earlier(e: Referent) -> Items:
        was_present.append(e.tense == "present")
        return untimed(e) + _timed(word, e, "past")

    before = clause(earlier)
    return negated(word, clause(scope)) + (implied(before) if any(was_present) else [])


def role(word: Word, head: Referent, x: Referent, name: str) -> Items:
    """x has this role in `head`."""
    if word.kind == SILENT:
        return same(word, head, x)
    if (verb := head.word) is not None:
        if _needs_no_object(verb, name):
            x.unreal = word if name in CLASSES["averse"] else verb
        elif name in ("patient", "with") and verb.lemma in CLASSES["changing"] and x.word:
            name = "extent" if x.word.lemma in CLASSES["extent"] else name
    return [Condition(RELATION, name, (head, x), word)]


def _needs_no_object(head: Word, name: str) -> bool:
    """Whether the thing in this role need not exist: "seeks a unicorn", "talks about one"."""
    if name in ("patient", "theme") and head.kind != words.NOUN:
        return head.lemma in CLASSES["intensional"]
    return name == "about" or f"{head.lemma}_{name}" in CLASSES["intensional"]


def link(word: Word, head: Referent, x: Referent) -> Items:
    """The relation that a preposition names."""
    head.latest = None
    if word.kind == words.DATE:
        # The "June" of "June 11" takes its day.
        return own(word, x) + role(word, head, x, "with")
    if word.lemma == "by" and head.word and words.head_atom(head.word.category).feature == "pss":
        return role(word, head, x, "agent")
    return role(word, head, x, "with" if word.kind in QUIET else word.lemma)


def copula(word: Word, e: Referent, x: Referent, y: Referent) -> Items:
    """e is the state that x is y; or, after "there", that y exists."""
    e.complement, y.is_predicate = y, bool(x.sort)
    if not x.sort:
        return role(word, e, y, "theme")
    return [*role(word, e, x, "theme"), Condition(EQUALITY, "=", (x, y), word)]


def possessed(word: Word, x: Referent, owner: Referent) -> Items:
    """Note who has x, so that after "Kim has a dog", "Kim's dog" describes it."""
    x.description = [*x.description, *role(word, x, owner, "owner")]
    return []


def same(word: Word, x: Referent, y: Referent) -> Items:
    """Two phrases speak of one thing."""
    return [Same(Condition(EQUALITY, "=", (x, y), word))]


def apposed(word: Word, x: Referent, y: Referent) -> Items:
    """y is set beside x. It is the same thing, but for "Kim, 20," and "Paris, France"."""
    names = [word.lemma for word in (x.word, y.word) if word and word.kind == words.NAME]
    if len(names) == 2 and is_place(names[1]):
        return role(word, x, y, "in")
    return role(word, x, y, "age") if _is_age(x, y.word) else same(word, x, y)


def _is_age(x: Referent, number: Word | None) -> bool:
    is_number = number is not None and number.kind == words.NUMBER and not number.reading
    return is_number and x.word is not None and x.word.kind == words.NAME


def modify(word: Word, head: Referent) -> Items:
    """What a modifier without arguments says of its head: "red", "quickly", "two", "stone"."""
    kind, is_entity = word.kind, head.sort == ENTITY
    if kind in QUIET or kind == words.DETERMINER:
        return []
    if _is_age(head, word) and word.category.shape == r"NP\NP":
        y = Referent(ENTITY)
        return [y, *own(word, y), *role(word, head, y, "age")]
    is_date = head.word is None or head.word.kind == words.DATE
    if is_entity and (kind == words.NUMBER or (kind == words.DATE and is_date)):
        return own(word, head)
    if kind in (words.NOUN, words.NAME, words.NUMBER, words.DATE):
        x = head.latest = Referent(ENTITY)
        content = [x, *own(word, x)]
        if kind == words.NAME:
            content = [Presupposition(x, content, NAME, word)]
        return content + role(word, head, x, "compound" if is_entity else "with")
    if kind == words.VERB:
        e = Referent(EVENT)
        return [e, *own(word, e), *role(word, e, head, "agent" if word.tag == "VBG" else "patient")]
    s = head.latest = Referent(STATE, word)
    relation = role(word, s, head, "theme") if is_entity else role(word, head, s, "manner")
    return [s, *own(word, s), *relation]


def intensify(word: Word, e: Referent) -> Items:
    """Modify what the event's latest modifier brought in, as "very" does in "ran very fast"."""
    return modify(word, e.latest or e)


def about(word: Word, modifier: Items, head: Referent, more: Property) -> Items:
    """Say more about what a modifier brings in: "very" is about "big", and not about its noun."""
    found = (item.referent if type(item) is Presupposition else item for item in modifier)
    return modifier + more(next((item for item in found if type(item) is Referent), head))


def proposition(word: Word, p: Referent, content: Items) -> Items:
    """p is the proposition that this is so, which the speaker does not assert."""
    return embedded(word, p, content, "")


def embedded(word: Word, p: Referent, content: Items, form: str) -> Items:
    """A proposition for a clause with this feature, which the word may imply is true or false."""
    return [Condition(PROPOSITION, "", (p,), word, truth_of(word.lemma, form), (content,))]


def judged(word: Word, judgement: Items, p: Referent, content: Items) -> Items:
    """A proposition that an adjective judges, as in "it is odd that Kim left"."""
    said = (item for item in judgement if type(item) is Condition and item.kind == PREDICATE)
    adjective = next((condition.word for condition in said), word)
    form = next((own for own in ("qem", "to", "for", "ng") if f"S[{own}]" in word.category), "em")
    return judgement + embedded(adjective, p, content, form)


def hedged(word: Word, content: Items) -> Items:
    """The word keeps this from being asserted as it stands, as "allegedly" does."""
    p, truth = Referent("p", word), truth_of(word.lemma, "hedge")
    return [p, Condition(PROPOSITION, word.lemma or word.form, (p,), word, truth, (content,))]


def truth_of(lemma: str, form: str) -> str:
    """FACT or FALSEHOOD, if a word implies that of a clause with this feature."""
    for name, truth in _TRUTHS.get(form, ()):
        if lemma in CLASSES[name]:
            return truth
    return ""


def implied(content: Items) -> Items:
    """This holds, though no word of the sentence states it."""
    return [Implied(content)]


def joined(word: Word, first: Items, second: Items) -> Items:
    """Both hold, and the word joins them."""
    return [Joined(word.lemma, first, second)]


def negated(word: Word, content: Items) -> Items:
    """This does not hold."""
    return [Condition(NOT, "", (), word, "", (content,))]


def implies(word: Word, condition: Items, consequence: Items) -> Items:
    """Whenever the first holds, so does the second."""
    return [Condition(IMPLIES, "", (), word, "", (condition, consequence))]


def either(word: Word, first: Items, second: Items) -> Items:
    """One of these holds, or both."""
    return [Condition(OR, "", (), word, "", (first, second))]


def possibly(word: Word, content: Items) -> Items:
    """This holds in some world of the kind that the word speaks of."""
    return [Condition(POSSIBLY, "", (), word, "", (content,))]


def necessarily(word: Word, content: Items) -> Items:
    """This holds in every world of the kind that the word speaks of."""
    return [Condition(NECESSARILY, "", (), word, "", (content,))]
