"""The λ-term of any category, built from its co-indexation.

A word either heads its phrase or modifies another. Its noun phrases take scope in the order of the
sentence. A clause that it takes is a proposition, whose missing noun phrases are those that the
category co-indexes with them.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import BACKWARD, Functor
from spacy_ccg.grammar.coindexation import Indexed, Variable, index_word
from spacy_ccg.semantics import words
from spacy_ccg.semantics.terms import EMPTY, Bind, Lambda, Name, New, Term, Text, function
from spacy_ccg.semantics.words import HEDGE, WIDE, head_atom

# The readings that change a default term.
READINGS = HEDGE, WIDE, words.ADVERBIAL
_EXPLETIVES = ("NP[thr]", "NP[expl]")

# The variables: a head, an event, a state, two entities, a property, and the arguments of S and NP.
h, e, s, x, y, m, f, r, k = map(Name, "hesxymfrk")
about, embedded, hedged, indefinite = map(Name, ("about", "embedded", "hedged", "indefinite"))
lift, link, modify, nothing, own = map(Name, ("lift", "link", "modify", "nothing", "own"))
role, shared_tense, tense = map(Name, ("role", "shared_tense", "tense"))

_EMPTY = {"S": Name("some_event"), "NP": Name("something"), "PP": Lambda("k", k(nothing))}


class Argument(NamedTuple):
    """An argument that a category takes, under its name in the term."""

    name: str
    category: Category
    indexed: Indexed
    slash: str


# Phrases that take scope, from the widest, each with the variable that it binds.
Scopes = list[tuple[str, Term]]


def default_term(category: Category, kind: str, special: str | None, reading: str) -> Term:
    """A word's term. `special` is for `index_word`; `reading` is one of READINGS or empty."""
    return _Builder(kind, reading).term(category, index_word(category, special)[0])


def lifted_term(term: Term, category: Category) -> Term:
    """From the term for a modifier of S, that for a modifier of verb phrases or the like."""
    builder = _Builder(words.ADVERB, "")
    taken, modifier, indexed = builder.peel(category, Indexed.fresh(category), until_modifier=True)
    parameters, subjects, head = builder.modified(modifier, indexed)
    for argument in taken:
        term = term(Name(argument.name))
    return function(f"{_names(taken)} {parameters} f", _within(subjects, term(head)(f)))


def closing_term(category: Category) -> Term:
    """The term that makes a DRS of a phrase. What the phrase lacks is left unspecified."""
    phrase: Term = h
    while isinstance(category, Functor):
        phrase, category = phrase(_empty_term(category.argument)), category.result
    closed = {
        "S": phrase(nothing),
        "NP": phrase(nothing)(nothing),
        "PP": phrase(Lambda("m", New("e", m(e)))),
    }
    return Lambda("h", closed.get(head_atom(category).name, New("x", phrase(x))))


def _empty_term(category: Category) -> Term:
    if isinstance(category, Functor):
        return Lambda("h", h if category.is_modifier else _empty_term(category.result))
    return _EMPTY.get(head_atom(category).name, nothing)


def _names(arguments: Sequence[Argument]) -> str:
    return " ".join(argument.name for argument in arguments)


def _within(scopes: Scopes, body: Term) -> Term:
    for name, phrase in reversed(scopes):
        # A prepositional phrase binds a property, where a noun phrase binds a referent.
        body = phrase(Lambda(name, body)) if name[0] == "m" else Bind(name, phrase, body)
    return body


class _Builder:
    def __init__(self, kind: str, reading: str) -> None:
        self.kind, self.reading = kind, reading
        self.numbers = count(1)
        self.referents: dict[Variable, Name] = {}

    def peel(
        self, category: Category, indexed: Indexed, until_modifier: bool = False
    ) -> tuple[list[Argument], Category, Indexed]:
        """A category's arguments in the order that it takes them, and what is left."""
        arguments = []
        while isinstance(category, Functor) and indexed.parts:
            if until_modifier and (category.is_modifier or category.shape == "NP/N"):
                break
            name = f"a{next(self.numbers)}"
            arguments.append(Argument(name, category.argument, indexed.parts[1], category.slash))
            category, indexed = category.result, indexed.parts[0]
        return arguments, category, indexed

    def term(self, category: Category, indexed: Indexed) -> Term:
        taken, rest, indexed = self.peel(category, indexed, until_modifier=True)
        build = self.modifier if isinstance(rest, Functor) else self.head
        return function(_names(taken), build(taken, rest, indexed))

    def guarded(self, body: Term) -> Term:
        """The phrase that the word modifies is asserted only if the lexicon says that it is."""
        return hedged(body) if self.reading == HEDGE else body

    def placed(self, taken: list[Argument], is_fronted: bool = False) -> tuple[Scopes, Term]:
        """What a preposition or an adverb says of the event e, and the scopes outside the verb.

        Only a quantifier needs scope there, so a complement and an adjunct come to mean the same.
        """
        scopes, said = self.contribution(taken, e)
        if is_fronted or self.reading in (HEDGE, WIDE):
            return scopes, said
        return [], _within(scopes, said)

    def head(self, taken: list[Argument], result: Category, indexed: Indexed) -> Term:
        """The term for "sees", "fond of" or "to", from the last parameters on."""
        atom = head_atom(result)
        if atom.name == "PP":
            scopes, said = self.placed(taken)
            return Lambda("k", self.guarded(_within(scopes, k(Lambda("e", said)))))
        itself = x
        if atom.name == "S" and self.kind != words.WH:
            itself = e if self.kind == words.VERB else s
        self.referents[indexed.variable.resolve()] = itself
        # What "was looked at" is the object of "at", and not of "looked".
        is_stranding = atom.feature == "pss" and any(a.category.shape == "PP/NP" for a in taken)
        roles = self.roles(taken, atom.feature)
        scopes, links = self.arguments(taken, itself, roles, ties_subject=not is_stranding)
        said = own(itself) + links
        if atom.name == "S":
            return Lambda("f", _within(scopes, New(itself.name, said + tense(itself) + f(itself))))
        noun = Lambda("x", _within(scopes, said))
        return function("r k", indefinite(noun, r, k)) if atom.name == "NP" else noun

    def modifier(self, taken: list[Argument], modifier: Category, indexed: Indexed) -> Term:
        """The term for "quickly", "in", "who" or "very", from the modified phrase on."""
        assert isinstance(modifier, Functor) and indexed.parts
        name, inner = head_atom(modifier).name, modifier.argument
        if modifier.shape == "NP/N":
            self.referents[indexed.parts[0].variable.resolve()] = x
            noun = Lambda("x", h(x) + _within(*self.contribution(taken, x)))
            return function("h r k", indefinite(noun, r, k))
        if inner.is_modifier and inner.shape in ("N/N", r"N\N"):
            more = Lambda("y", _within(*self.contribution(taken, y)))
            return function("h m x", m(x) + self.guarded(about(h(nothing)(x), x, more)))
        parameters, subjects, head = self.modified(modifier, indexed)
        if name in ("S", "PP"):
            scopes, said = self.placed(taken, is_fronted=modifier.shape == "S/S")
            if inner.is_modifier and not taken:
                # "Very" is about "quickly", and not about its verb.
                said = Name("intensify")(e)
            if name == "S":
                last, body = "f", head(Lambda("e", said + f(e)))
            else:
                last, body = "k", head(Lambda("m", k(Lambda("e", m(e) + said))))
            body = self.guarded(_within(scopes, body))
            return function(f"{parameters} {last}", _within(subjects, body))
        self.referents[next(indexed.atoms()).variable.resolve()] = x
        said = _within(*self.contribution(taken, x))
        if name == "NP":
            last, body = "r k", head(Lambda("x", said + r(x)))(k)
        else:
            last, body = "x", head(x) + said
        return function(f"{parameters} {last}", _within(subjects, self.guarded(body)))

    def modified(self, modifier: Category, indexed: Indexed) -> tuple[str, Scopes, Term]:
        """A modified phrase's parameters, its subject's scope, and it with all that it lacks."""
        assert isinstance(modifier, Functor) and indexed.parts
        lacking = self.peel(modifier.result, indexed.parts[0])[0]
        subjects: Scopes = []
        head: Term = h
        for name, category, part, _ in lacking:
            given: Term = Name(name)
            if category.shape == "NP" and not modifier.argument.shape.startswith("N"):
                subject = self.referents[part.variable.resolve()] = Name(f"x{name}")
                subjects, given = [(subject.name, given), *subjects], lift(subject)
            head = head(given)
        return f"h {_names(lacking)}", subjects, head

    def contribution(self, taken: list[Argument], anchor: Name) -> tuple[Scopes, Term]:
        """What a modifier says of the referent of its head, and the scopes that this lies in."""
        if not taken:
            return [], modify(anchor)
        if self.kind != words.ADJECTIVE or anchor == e:
            scopes, links = self.arguments(taken, anchor, None)
            # The "late" of "late in May" is no preposition, and so says something of its own.
            is_adverb = self.kind in (words.ADVERB, words.ADJECTIVE) and taken[0].category == "PP"
            return scopes, modify(anchor) + links if is_adverb else links
        scopes, links = self.arguments(taken, s, iter(["with"] * len(taken)))
        return scopes, New("s", own(s) + role(s, anchor, Text("theme")) + links)

    def roles(self, taken: list[Argument], feature: str) -> Iterator[str]:
        """The roles of a head's noun phrases, in the order of the sentence."""
        number = sum(a.category.shape == "NP" and a.category not in _EXPLETIVES for a in taken)
        if self.kind != words.VERB:
            names = ["theme"]
        else:
            objects = number - (feature != "pss")
            names = ["agent"] * (feature != "pss") + ["recipient" if objects > 1 else "patient"]
            names += ["theme"]
        return iter(names + ["with"] * len(taken))

    def arguments(
        self,
        taken: list[Argument],
        head: Name,
        roles: Iterator[str] | None,
        ties_subject: bool = True,
    ) -> tuple[Scopes, Term]:
        """The scopes that a word's arguments open, and the conditions that tie them to `head`."""

        def tie(referent: Name, name: str | None = None) -> Term:
            if roles is None:
                return link(head, referent)
            return role(head, referent, Text(name or next(roles)))

        left = [argument for argument in reversed(taken) if argument.slash == BACKWARD]
        ordered = left + [argument for argument in taken if argument.slash != BACKWARD]
        scopes: Scopes = []
        links: Term = EMPTY
        # An argument with gaps comes after those that may fill them.
        for argument in sorted(ordered, key=lambda a: isinstance(a.category, Functor)):
            atom, bound = head_atom(argument.category), Name(f"x{argument.name}")
            # In "a way of cooking", the way does not cook, and no one need do so.
            is_gerund = self.kind == words.PREPOSITION and atom.feature == "ng"
            filled, uses = self.filled(argument, head if is_gerund else None)
            if argument.category == r"S[adj]\NP" and self.reading == words.ADVERBIAL:
                links += Name(argument.name)(lift(head))(nothing)
            elif atom.name == "S":
                # A relative clause is about the head itself, and simply holds.
                is_plain = head in uses or self.kind in words.QUIET
                if is_plain and atom.feature not in ("to", "for"):
                    links += filled(nothing)
                else:
                    p, form = Name(f"p{argument.name}"), Text(atom.feature)
                    content = filled(Lambda("d", shared_tense(Name("d"), form)))
                    links += New(p.name, tie(p, "theme") + embedded(p, content, form))
            elif atom.name == "PP" and not uses:
                # As an adjunct does, it takes scope under the subject and over any object.
                scopes.insert(min(len(scopes), 1), (f"m{argument.name}", filled))
                links += Name(f"m{argument.name}")(head)
            elif atom.name == "PP":
                links += filled(Lambda("m", m(head)))
            else:
                phrase = filled if atom.name == "NP" else function("r k", indefinite(filled, r, k))
                if uses:
                    links += Bind(bound.name, phrase, EMPTY)
                    continue
                scopes.append((bound.name, phrase))
                self.referents.setdefault(argument.indexed.variable.resolve(), bound)
                if argument.category not in _EXPLETIVES and (ties_subject or argument not in left):
                    links += tie(bound)
        return scopes, links

    def filled(self, argument: Argument, unfit: Name | None) -> tuple[Term, set[Name]]:
        """An argument with its own gaps filled, and the referents that fill them."""
        term: Term = Name(argument.name)
        uses = set()
        for _, category, indexed, _ in self.peel(argument.category, argument.indexed)[0]:
            referent = self.referents.get(indexed.variable.resolve())
            if category.shape == "NP" and referent and referent != unfit:
                uses.add(referent)
                term = term(lift(referent))
            else:
                term = term(_empty_term(category))
        return term, uses
