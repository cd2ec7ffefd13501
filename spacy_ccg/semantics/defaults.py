"""The λ-term of any category, written from its co-indexation.

A word either heads its phrase or modifies another. Its noun phrases take scope in the order of the
sentence. A clause that it takes is a proposition, whose missing noun phrases are those that the
category co-indexes with them.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import BACKWARD, Functor
from spacy_ccg.grammar.coindexation import Indexed, Variable, index_word
from spacy_ccg.semantics import words
from spacy_ccg.semantics.words import head_atom

_EXPLETIVES = ("NP[thr]", "NP[expl]")
_EMPTY = {"S": "some_event", "NP": "something", "PP": r"\k. k(nothing)"}


class Argument(NamedTuple):
    """One that a category takes, under its name in the term."""

    name: str
    category: Category
    indexed: Indexed
    slash: str


def default_term(category: Category, kind: str, special: str | None, truth: str) -> str:
    """A word's term. `special` is for `index_word`, `truth` for `proposition`."""
    return _Writer(kind, truth).term(category, index_word(category, special)[0])


def lifted_term(term: str, category: Category) -> str:
    """From the term for a modifier of S, that for a modifier of verb phrases or the like."""
    writer = _Writer(words.ADVERB, "")
    own, modifier, indexed = writer.peel(category, Indexed.fresh(category), until_modifier=True)
    parameters, subjects, head = writer.modified(modifier, indexed)
    taken = "".join(f"({argument.name})" for argument in own)
    return rf"\{_names(own)} {parameters} f. {subjects} ({term}){taken}({head})(f)"


def closing_term(category: Category) -> str:
    """The term that makes a DRS of a phrase. What the phrase lacks is left unspecified."""
    phrase = "m"
    while isinstance(category, Functor):
        phrase, category = f"{phrase}({_empty_term(category.argument)})", category.result
    endings = {"S": "(nothing)", "NP": "(nothing)(nothing)", "PP": r"(\q. new e; q(e))"}
    ending = endings.get(head_atom(category).name)
    return rf"\m. {phrase}{ending}" if ending else rf"\m. new x; {phrase}(x)"


def _empty_term(category: Category) -> str:
    if isinstance(category, Functor):
        return r"\a. a" if category.is_modifier else rf"\a. {_empty_term(category.result)}"
    return _EMPTY.get(head_atom(category).name, "nothing")


def _names(arguments: list[Argument]) -> str:
    return " ".join(argument.name for argument in arguments)


class _Writer:
    def __init__(self, kind: str, truth: str) -> None:
        self.kind, self.truth = kind, truth
        self.numbers = count(1)
        self.referents: dict[Variable, str] = {}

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

    def term(self, category: Category, indexed: Indexed) -> str:
        own, rest, indexed = self.peel(category, indexed, until_modifier=True)
        write = self.modifier if isinstance(rest, Functor) else self.head
        return rf"\{_names(own)} {write(own, rest, indexed)}"

    def head(self, own: list[Argument], result: Category, indexed: Indexed) -> str:
        """The term for "sees", "fond of" or "to", from the last parameters on."""
        atom = head_atom(result)
        if atom.name == "PP":
            scopes, said = self.contribution(own, "e")
            return rf"k. {scopes} k(\e. {said})"
        self.referents[indexed.variable.resolve()] = itself = "x"
        if atom.name == "S" and self.kind != words.WH:
            itself = self.referents[indexed.variable.resolve()] = (
                "e" if self.kind == words.VERB else "s"
            )
        scopes, links = self.arguments(own, itself, self.roles(own, atom.feature))
        said = " + ".join([f"own({itself})", *links])
        if atom.name == "S":
            return f"f. {scopes} new {itself}; {said} + tense({itself}) + f({itself})"
        if atom.name == "NP":
            return rf"r k. indefinite(\x. {scopes} {said}, r, k)"
        return f"x. {scopes} {said}"

    def modifier(self, own: list[Argument], modifier: Category, indexed: Indexed) -> str:
        """The term for "quickly", "in", "who" or "very", from the modified phrase on."""
        assert isinstance(modifier, Functor) and indexed.parts
        name = head_atom(modifier).name
        if modifier.shape == "NP/N":
            self.referents[indexed.parts[0].variable.resolve()] = "x"
            scopes, said = self.contribution(own, "x")
            return rf"h r k. indefinite(\x. h(x) + {scopes} {said}, r, k)"
        if modifier.argument.is_modifier and modifier.argument.shape in ("N/N", r"N\N"):
            scopes, said = self.contribution(own, "y")
            return rf"h n x. n(x) + about(h(nothing)(x), x, \y. {scopes} {said})"
        parameters, subjects, head = self.modified(modifier, indexed)
        anchor = "e" if name in ("S", "PP") else "x"
        if anchor == "x":
            self.referents[next(indexed.atoms()).variable.resolve()] = anchor
        scopes, said = self.contribution(own, anchor)
        if name == "S":
            return rf"{parameters} f. {subjects} {scopes} {head}(\e. {said} + f(e))"
        if name == "PP":
            return rf"{parameters} k. {subjects} {scopes} {head}(\m. k(\e. m(e) + {said}))"
        if name == "NP":
            return rf"{parameters} r k. {subjects} {head}(\x. ({scopes} {said}) + r(x))(k)"
        return f"{parameters} x. {subjects} {head}(x) + {scopes} {said}"

    def modified(self, modifier: Category, indexed: Indexed) -> tuple[str, str, str]:
        """A modified phrase's parameters, its subject's scope, and it with all that it lacks."""
        assert isinstance(modifier, Functor) and indexed.parts
        lacking = self.peel(modifier.result, indexed.parts[0])[0]
        subjects, head = "", "h"
        for name, category, part, _ in lacking:
            if category.shape == "NP" and not modifier.argument.shape.startswith("N"):
                self.referents[part.variable.resolve()] = f"x{name}"
                subjects, name = f"x{name} <- {name}; {subjects}", f"lift(x{name})"
            head += f"({name})"
        return f"h {_names(lacking)}", subjects, head

    def contribution(self, own: list[Argument], anchor: str) -> tuple[str, str]:
        """What a modifier says of the referent of its head, and the scopes that this lies in."""
        if not own:
            return "", f"modify({anchor})"
        if self.kind != words.ADJECTIVE or anchor == "e":
            scopes, links = self.arguments(own, anchor, None)
            return scopes, " + ".join(links) or "[]"
        scopes, links = self.arguments(own, "s", iter(["with"] * len(own)))
        return scopes, " + ".join([f'(new s; own(s) + role(s, {anchor}, "theme"))', *links])

    def roles(self, own: list[Argument], feature: str) -> Iterator[str]:
        """The roles of a head's noun phrases, in the order of the sentence."""
        number = sum(a.category.shape == "NP" and a.category not in _EXPLETIVES for a in own)
        if self.kind != words.VERB:
            names = ["theme"]
        else:
            objects = number - (feature != "pss")
            names = ["agent"] * (feature != "pss") + ["recipient" if objects > 1 else "patient"]
            names += ["theme"]
        return iter(names + ["with"] * len(own))

    def arguments(
        self, own: list[Argument], head: str, roles: Iterator[str] | None
    ) -> tuple[str, list[str]]:
        """The scopes that a word's arguments open, and the conditions that tie them to `head`."""

        def tie(referent: str, name: str | None = None) -> str:
            if roles is None:
                return f"link({head}, {referent})"
            return f'role({head}, {referent}, "{name or next(roles)}")'

        left = [argument for argument in reversed(own) if argument.slash == BACKWARD]
        ordered = left + [argument for argument in own if argument.slash != BACKWARD]
        scopes, links = "", []
        # An argument with gaps comes after those that may fill them.
        for argument in sorted(ordered, key=lambda a: isinstance(a.category, Functor)):
            filled, uses = self.filled(argument)
            kind, x = head_atom(argument.category).name, f"x{argument.name}"
            if kind == "S":
                # A relative clause is about the head itself, and simply holds.
                is_plain = head in uses or self.kind in (words.SILENT, words.CHANGE, words.MARK)
                if is_plain and head_atom(argument.category).feature not in ("to", "for"):
                    links.append(f"{filled}(nothing)")
                else:
                    p = f"p{argument.name}"
                    # What someone managed to do happened when they managed.
                    time = r"\d. tense(d)" if self.truth else "nothing"
                    embedded = f'proposition({p}, {filled}({time}), "{self.truth}")'
                    links.append(f"(new {p}; {tie(p, 'theme')} + {embedded})")
            elif kind == "PP" and not uses:
                scopes += rf"m{argument.name} <- (\r k. {filled}(k)); "
                links.append(f"m{argument.name}({head})")
            elif kind == "PP":
                links.append(rf"{filled}(\m. m({head}))")
            else:
                phrase = filled if kind == "NP" else rf"(\r k. indefinite({filled}, r, k))"
                if uses:
                    links.append(f"({x} <- {phrase}; [])")
                    continue
                scopes += f"{x} <- {phrase}; "
                self.referents.setdefault(argument.indexed.variable.resolve(), x)
                if argument.category not in _EXPLETIVES:
                    links.append(tie(x))
        return scopes, links

    def filled(self, argument: Argument) -> tuple[str, set[str]]:
        """An argument with its own gaps filled, and the referents that fill them."""
        term, uses = argument.name, set()
        for _, category, indexed, _ in self.peel(argument.category, argument.indexed)[0]:
            name = self.referents.get(indexed.variable.resolve())
            if category.shape == "NP" and name:
                uses.add(name)
                term += f"(lift({name}))"
            else:
                term += f"({_empty_term(category)})"
        return term, uses
