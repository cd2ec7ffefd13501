"""Finds the antecedents of names, descriptions and pronouns."""

from bisect import bisect
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from spacy_ccg.semantics import words
from spacy_ccg.semantics.agreement import FEMALE, GROUP, MALE, PERSON, THING, class_of
from spacy_ccg.semantics.drs import ENTITY, NAME, RELATION, THEMATIC_ROLES, Condition, Referent
from spacy_ccg.semantics.items import DESCRIPTION, Presupposition, flattened
from spacy_ccg.semantics.scopes import Layout, Scope
from spacy_ccg.semantics.words import CLASSES, PRONOUNS, Word, ranks

# How many earlier phrases are tried. The bound keeps the time linear in the length of the text.
_LOOK_BACK = 30
_SENTENCES_BACK = 3
_AGREES = {
    MALE: (MALE, PERSON),
    FEMALE: (FEMALE, PERSON),
    THING: (THING,),
    GROUP: (GROUP,),
}


class _Mention(NamedTuple):
    sentence: int
    position: int
    referent: Referent
    word: Word


class Found(NamedTuple):
    """What an anaphor may stand for, from the likeliest; or the members of its group."""

    referents: list[Referent]
    is_group: bool = False


class Antecedents:
    """The noun phrases of a text so far.

    Args:
        guesses: Whether "he" or "she" may take a name that does not look like a person's.
    """

    def __init__(self, guesses: bool) -> None:
        self._guesses = guesses
        self._sentence, self._layout = -1, Layout()
        self._recent: deque[list[_Mention]] = deque(maxlen=_SENTENCES_BACK + 1)
        self._by_key: dict[Hashable, list[_Mention]] = defaultdict(list)
        self._classes: dict[Referent, str] = {}
        self._roles: dict[Referent, list[Referent]] | None = None

    def add_sentence(self, layout: Layout) -> None:
        """Go on to a sentence, whose own phrases are antecedents of those after them."""
        self._sentence, self._layout = self._sentence + 1, layout
        mentions = [
            _Mention(self._sentence, word.tokens[-1] if word.tokens else -1, referent, word)
            for referent in layout.referents
            if (word := referent.word) and referent.sort == ENTITY
            if referent.description or word.kind == words.NAME
        ]
        # The "Oslo" of "the Oslo treaty" is no phrase, so only a name can refer to it.
        phrases = (mention for mention in mentions if mention.referent.description)
        self._recent.appendleft(sorted(phrases, key=_position))
        self._roles = None
        for mention in mentions:
            for key in _keys(mention.word):
                self._by_key[key].append(mention)

    def find(self, anaphor: Presupposition, accessible: list[Scope]) -> Found:
        """The antecedents among the referents that are declared in these scopes."""
        word = anaphor.referent.word
        if word is None:
            return Found([])
        position = word.tokens[-1] if word.tokens else 0

        def earlier(mentions: Iterable[_Mention]) -> Iterator[_Mention]:
            # A phrase that a conjunction copied has the same position as its first copy.
            for mention in mentions:
                if mention.sentence < self._sentence or mention.position <= position:
                    found = mention.referent.resolve()
                    if found is not anaphor.referent and found.scope.resolve() in accessible:
                        yield mention

        if anaphor.binding not in (DESCRIPTION, NAME, "deictic"):
            current, *others = self._recent
            end = bisect(current, position, key=_position)
            recent = current[max(end - _LOOK_BACK, 0) : end], *(o[-_LOOK_BACK:] for o in others)
            return self._pronoun(anaphor, [m for own in recent for m in earlier(own)], accessible)
        fits = _same_name if anaphor.binding == NAME else _same_description
        for mention in earlier(self._by_key[_keys(word)[-1]][: -_LOOK_BACK - 1 : -1]):
            if fits(anaphor.referent, mention.referent):
                return Found([mention.referent.resolve()])
        return Found([])

    def _pronoun(
        self, pronoun: Presupposition, mentions: list[_Mention], accessible: list[Scope]
    ) -> Found:
        """The phrases that agree in the nearest sentence. Only a reflexive takes a co-argument."""
        wanted, fellows = PRONOUNS[pronoun.word.form][0], self._fellows(pronoun.referent)
        fitting: list[Referent] = []
        if self._follows_quotation(pronoun.referent):
            mentions = [mention for mention in mentions if mention.sentence < self._sentence]
        for _, own in groupby(mentions, attrgetter("sentence")):
            for mention in own:
                found = mention.referent.resolve()
                if mention.word is pronoun.word:
                    return Found([found])
                if pronoun.binding == "reflexive":
                    if mention.sentence < self._sentence or (fellows and found not in fellows):
                        continue
                elif pronoun.binding == "pronoun" and found in fellows:
                    continue
                if wanted == GROUP and not fitting:
                    members = dict.fromkeys(y.resolve() for y in mention.referent.conjuncts)
                    if members and all(y.scope.resolve() in accessible for y in members):
                        return Found(list(members), is_group=True)
                agrees = (self._classes.get(found) or class_of(found)) in _AGREES[wanted]
                if agrees and found not in fitting and not (fitting and found.is_predicate):
                    fitting.append(found)
            if fitting:
                if pronoun.binding == "possessive" and fitting[1:]:
                    nearest = self._subjects_of_owned(pronoun.referent)
                    fitting.sort(key=lambda x: x not in nearest)
                self._classes[fitting[0]] = self._classes[pronoun.referent] = wanted
                break
        if not fitting and self._guesses and wanted in (MALE, FEMALE):
            # A surname such as "West" or "Trump" is also a thing's name.
            names = (m.referent.resolve() for m in mentions if _may_be_surname(m.word))
            others = (x for x in names if pronoun.binding != "pronoun" or x not in fellows)
            fitting = [x for x in others if self._is_agent(x) and class_of(x) == THING][:1]
        return Found(fitting)

    def _follows_quotation(self, x: Referent) -> bool:
        """Whether x is the subject of a reporting verb after its clause: "Rome fell, he said"."""
        verbs = (event.word for event in self._roles[x] if event.word) if self._roles else ()
        return any(verb.category.startswith(r"(S[dcl]\S[dcl])") for verb in verbs)

    def _subjects_of_owned(self, owner: Referent) -> set[Referent]:
        """In "voters cast their ballots", the others in the event of what is owned."""
        relations = (condition for condition, _ in self._layout.conditions)
        owned = (
            c.referents[0] for c in relations if c.symbol == "owner" and owner in c.referents[1:]
        )
        return {x for thing in owned for x in self._fellows(thing)}

    def _is_agent(self, x: Referent) -> bool:
        roles = (condition for condition, _ in self._layout.conditions)
        return any(c.symbol == "agent" and c.referents[-1:] == (x,) for c in roles)

    def _fellows(self, referent: Referent) -> set[Referent]:
        """The others with a thematic role in the same event, and a noun that this modifies."""
        if self._roles is None:
            self._roles = defaultdict(list)
            for condition, _ in self._layout.conditions:
                if condition.kind == RELATION and condition.symbol in THEMATIC_ROLES:
                    event, participant = condition.referents
                    if event.sort != ENTITY:
                        self._roles[event].append(participant)
                        self._roles[participant].append(event)
                elif condition.kind == RELATION and condition.referents[0].sort == ENTITY:
                    # "The end of it" is not the end of itself.
                    head, other = condition.referents
                    self._roles[other].append(head)
                    self._roles[head].append(head)
        others = (other for event in self._roles[referent] for other in self._roles[event])
        return {other.resolve() for other in others} - {referent}


def _may_be_surname(word: Word) -> bool:
    return word.kind == words.NAME and "~" not in word.lemma and not word.detail


def _position(mention: _Mention) -> int:
    return mention.position


def _keys(word: Word) -> list[Hashable]:
    """What a phrase with this head is looked up by."""
    if word.kind == words.NAME:
        return list(word.lemma.split("~"))
    if word.kind in (words.PRONOUN, words.ROOT, words.CHANGE):
        return [(PRONOUNS.get(word.form, PRONOUNS["you"])[0],)]
    return [(word.lemma, word.is_plural)]


def _same_name(anaphor: Referent, antecedent: Referent) -> bool:
    """Whether one can be short for the other, as "Tyson" is. Mr. Tyson is not Mrs. Tyson."""
    assert anaphor.word and antecedent.word
    short, long = anaphor.word.lemma.split("~"), antecedent.word.lemma.split("~")
    left_out = {part.rstrip(".") for part in {*long} - {*short}}
    if not {*short} <= {*long}:
        return False
    # West Virginia is not Virginia, but Acme Corp. is Acme.
    is_person = class_of(antecedent) != THING and left_out.isdisjoint(CLASSES["name_part"])
    if not (is_person or left_out <= CLASSES["company"]):
        return False
    one, other = (
        {c.symbol for c in r.description if type(c) is Condition} & CLASSES["title"]
        for r in (anaphor, antecedent)
    )
    return not one or not other or one == other


def _same_description(anaphor: Referent, antecedent: Referent) -> bool:
    """Whether a description fits an earlier phrase: "the cat" fits "the black cat"."""
    said, known = _said_of(anaphor), _said_of(antecedent)
    if not said <= known:
        return False
    return said == known or not any(
        type(c) is Condition and ranks(c.word) for c in anaphor.description
    )


def _said_of(referent: Referent) -> set[Hashable]:
    """A description's conditions, without the names of its own referents."""
    own = {referent, *(item for item in referent.description if type(item) is Referent)}
    return {
        item
        if item.boxes
        else (item.symbol, *[None if r in own else r.resolve() for r in item.referents])
        for item in flattened(referent.description)
        if type(item) is Condition
    }
