"""The words of an inference problem, and relations between two of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.drs import PREDICATE, RELATION, Condition, Referent
from spacy_ccg.semantics.formulas import Formula, atom, conjunction, exists, forall, symbol
from spacy_ccg.semantics.wordnet import bundled_wordnet

# How each part of speech says that one word implies another, and how that is read back.
_WORDINGS = {
    "n": "{} {} {}",
    "a": "to be {} {} to be {}",
    "r": "to act {} {} to act {}",
    "v": "to {} {} to {}",
}
_STATED = {
    "n": re.compile(r"(?:an? )?([\w-]+) is an? ([\w-]+)"),
    "a": re.compile(r"to be ([\w-]+) is to be ([\w-]+)"),
    "r": re.compile(r"to act ([\w-]+) is to act ([\w-]+)"),
    "v": re.compile(r"to ([\w-]+(?: \w+)?) is to ([\w-]+(?: \w+)?)"),
}


class ContentWord(NamedTuple):
    """A word, or a noun with the word before it if WordNet lists the two as one."""

    lemma: str
    part_of_speech: str
    modifier: ContentWord | None = None

    @property
    def entry(self) -> str:
        """Its spelling in WordNet."""
        if self.modifier is None:
            return self.lemma
        spellings = [f"{self.modifier.lemma}{link}{self.lemma}" for link in ("_", "-", "")]
        return next((own for own in spellings if bundled_wordnet().senses(own, "n")), spellings[0])

    @property
    def predicate(self) -> str:
        """Its name in logic, without any modifier."""
        return symbol(self.part_of_speech, self.lemma)

    def of(self, x: str) -> Formula:
        """The formula that says this of x."""
        own = atom(self.predicate, x)
        return conjunction([own, self.modifier.modifies(x)]) if self.modifier else own

    def modifies(self, x: str, is_active: bool = False) -> Formula:
        """The formula for this word before a noun that is said of x."""
        links = {"n": ("rel_compound", x, "m"), "a": ("rel_theme", "m", x)}
        links["v"] = "rel_agent" if is_active else "rel_patient", "m", x
        return exists(["m"], conjunction([self.of("m"), atom(*links[self.part_of_speech])]))

    def __str__(self) -> str:
        text = self.entry.replace("_", " ")
        if self.part_of_speech != "n":
            return text
        return f"an {text}" if re.match("[aeio]|u(?!ni|s)", text) else f"a {text}"


class Relation(NamedTuple):
    """Whatever one word is true of, the other is true of; or, if they are opposites, false of."""

    term: ContentWord
    other: ContentWord
    is_opposite: bool = False

    def axiom(self) -> Axiom:
        """The relation in English and in logic."""
        term, other, letter = self.term, self.other, self.term.part_of_speech
        text = _WORDINGS[letter].format(term, "is not" if self.is_opposite else "is", other)
        if not self.is_opposite:
            return Axiom(text, forall(["x"], term.of("x"), other.of("x")))
        both = [own.of("x") if letter == "n" else own.modifies("x") for own in (term, other)]
        return Axiom(text, Formula("not", (exists(["x"], conjunction(both)),)))


def terms_of(conditions: Iterable[Condition]) -> list[ContentWord]:
    """The words that these conditions use, each once."""
    said: dict[Referent, list[ContentWord]] = defaultdict(list)
    modified = []
    for condition in conditions:
        if condition.kind == PREDICATE:
            said[condition.referents[0]].append(ContentWord(condition.symbol, condition.detail))
        elif condition.kind == RELATION and condition.symbol == "compound":
            modified.append(condition.referents)
        elif condition.kind == RELATION and condition.symbol == "theme":
            modified.append(condition.referents[::-1])
    words = [term for terms in said.values() for term in terms]
    phrases = (
        noun._replace(modifier=modifier)
        for head, other in modified
        for noun in said[head]
        for modifier in said[other]
        if noun.part_of_speech == "n" and modifier.part_of_speech in ("n", "a")
    )
    senses = bundled_wordnet().senses
    return list(dict.fromkeys([*words, *(term for term in phrases if senses(term.entry, "n"))]))


def stated_relation(text: str) -> Axiom | None:
    """The implication that a text such as "to sprint is to run" states, if it has that form."""
    # Any other capital is that of a name, as in "Kim is a pilot".
    plain = re.sub(r"^(An?|To) ", lambda word: word[0].lower(), " ".join(text.split()))
    for letter, pattern in _STATED.items() if plain.islower() else ():
        if match := pattern.fullmatch(plain.removesuffix(".")):
            term, other = (ContentWord(word.replace(" ", "_"), letter) for word in match.groups())
            return Relation(term, other).axiom()._replace(text=text)
    return None
