"""What is known about the words of a problem, from WordNet and from their spelling."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import permutations

from spacy_ccg.semantics.agreement import is_alive
from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.drs import PREDICATE, PROPOSITION, RELATION, Condition, Referent
from spacy_ccg.semantics.formulas import forall
from spacy_ccg.semantics.vocabulary import ContentWord, Relation
from spacy_ccg.semantics.wordnet import Link, bundled_wordnet
from spacy_ccg.semantics.words import SCALES

_NEGATIVE_PREFIXES = "un", "in", "im", "ir", "il", "dis", "non"
_BY_MARRIAGE = re.compile("^step|in-law$")


def wordnet_relations(terms: list[ContentWord], is_one_scene: bool) -> Iterator[Relation]:
    """The synonyms, hypernyms and antonyms among these words.

    A word implies another in one of its common senses. But words that describe one scene are
    likely meant in related senses, so there more count.
    """
    wordnet = bundled_wordnet()
    meaning: dict[int, list[ContentWord]] = defaultdict(list)
    for term in terms:
        for synset in _scene_senses(term) if is_one_scene else _usual_senses(term):
            meaning[synset].append(term)
    for term in terms:
        own = _scene_senses(term) if is_one_scene else _common_senses(term)
        above = sorted({ancestor for synset in own for ancestor in wordnet.ancestors(synset)})
        implied = dict.fromkeys(other for synset in above for other in meaning.get(synset, ()))
        for other in implied:
            if other != term and not (_is_grown_up(term, other) or _is_by_marriage(term, other)):
                yield Relation(term, other)
        for synset in _common_senses(term):
            for antonym in wordnet.linked(synset, Link.ANTONYM):
                for other in meaning.get(antonym, ()):
                    if (
                        other not in implied
                        and antonym in _usual_senses(other)
                        and _exclude(term, other)
                    ):
                        yield Relation(term, other, is_opposite=True)


def _is_grown_up(term: ContentWord, other: ContentWord) -> bool:
    """Whether a relation makes a child an adult, as rare senses of "boy" and "girl" would."""
    is_a = bundled_wordnet().is_a
    is_young = any(is_a(synset, "offspring") for synset in _all_senses(term))
    return is_young and any(is_a(synset, "adult") for synset in _all_senses(other)[:1])


def _is_by_marriage(term: ContentWord, other: ContentWord) -> bool:
    """Whether a relation makes a mother-in-law a mother, or a stepson a son, as WordNet does."""
    is_one, is_other = (_BY_MARRIAGE.search(own.entry) for own in (term, other))
    if not is_one or is_other or other.lemma == "relative":
        return False
    return any(bundled_wordnet().is_a(synset, "relative") for synset in _all_senses(other))


def _all_senses(term: ContentWord) -> list[int]:
    return [sense.synset for sense in bundled_wordnet().senses(term.entry, term.part_of_speech)]


def _common_senses(term: ContentWord) -> list[int]:
    return bundled_wordnet().common_senses(term.entry, term.part_of_speech)


def _usual_senses(term: ContentWord) -> list[int]:
    return bundled_wordnet().usual_senses(term.entry, term.part_of_speech)


def _scene_senses(term: ContentWord) -> list[int]:
    """All of a word's senses; but for a living thing the usual ones, so a cat is no man."""
    is_living = term.part_of_speech == "n" and is_alive(term.entry)
    return _usual_senses(term) if is_living else _all_senses(term)


def _exclude(term: ContentWord, other: ContentWord) -> bool:
    """Whether two antonyms cannot be true of one thing.

    A parent can be a child, a buyer sells, and a small elephant is a large animal.
    """
    if term.part_of_speech == "n":
        classes = (bundled_wordnet().word_class(own.entry, "n") for own in (term, other))
        return {found.gender for found in classes} == {"male", "female"}
    shorter, longer = sorted((term.lemma, other.lemma), key=len)
    is_denial = longer.removesuffix(shorter) in _NEGATIVE_PREFIXES
    return term.part_of_speech == "a" and (is_denial or SCALES.keys().isdisjoint((shorter, longer)))


def have_one_respect(terms: set[ContentWord], conditions: list[Condition]) -> bool:
    """Whether all uses of these adjectives have the same complements.

    Who is kind to Lee may be unkind to Ann, and who is able to swim may be unable to fly.
    """
    clauses = {c.referents[0]: c.boxes[0] for c in conditions if c.kind == PROPOSITION}
    respects: dict[Referent, set[Hashable]] = {
        c.referents[0]: set()
        for c in conditions
        if c.detail == "a" and ContentWord(c.symbol, c.detail) in terms
    }
    for link in conditions:
        if link.kind == RELATION and link.referents[0] in respects:
            state, target = link.referents
            if target in clauses:
                respects[state].add(tuple(c.symbol for c in clauses[target].walk()))
            elif link.symbol not in ("theme", "manner"):
                respects[state].add(target)
    return len(set(map(frozenset, respects.values()))) < 2


def spelling_axioms(conditions: Iterable[Condition]) -> Iterator[Axiom]:
    """A word is one word, even if it has another lemma or part of speech in another place."""
    spelled: dict[str, dict[ContentWord, None]] = defaultdict(dict)
    for condition in conditions:
        word = condition.word
        if condition.kind == PREDICATE and condition.symbol == word.lemma and not word.tokens[1:]:
            spelled[word.form][ContentWord(condition.symbol, condition.detail)] = None
    for form, terms in spelled.items():
        text = f"{form!r} is the same word in both places"
        for pair in permutations(terms, 2):
            letters = {term.part_of_speech for term in pair}
            if len(letters) == 1:
                yield Relation(*pair).axiom()._replace(text=text)
            elif letters in ({"a", "n"}, {"a", "v"}):
                one, other = (term.modifies("x", form.endswith("ing")) for term in pair)
                yield Axiom(text, forall(["x"], one, other))
