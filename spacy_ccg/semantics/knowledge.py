"""What is known about the words of a problem, from WordNet and from their spelling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations

from spacy_ccg.semantics.axioms import Axiom
from spacy_ccg.semantics.drs import PREDICATE, Condition
from spacy_ccg.semantics.formulas import forall
from spacy_ccg.semantics.vocabulary import Relation, Term
from spacy_ccg.semantics.wordnet import Link, bundled_wordnet
from spacy_ccg.semantics.words import SCALES

# A sense is common if it is the first, or has this share of a word's uses. Where WordNet
# counted no uses, its order means nothing, and all senses are common.
_COMMON = 0.2


def wordnet_relations(terms: list[Term], is_one_scene: bool) -> Iterator[Relation]:
    """The synonyms, hypernyms and antonyms among these words.

    Words that describe one scene are likely meant in related senses, so there more senses count.
    """
    wordnet = bundled_wordnet()
    meaning: dict[int, list[Term]] = defaultdict(list)
    for term in terms:
        for synset in _senses(term, is_wide=True):
            meaning[synset].append(term)
    for term in terms:
        own = _senses(term, is_one_scene)
        above = sorted({ancestor for synset in own for ancestor in wordnet.ancestors(synset)})
        implied = dict.fromkeys(other for synset in above for other in meaning.get(synset, ()))
        yield from (Relation(term, other) for other in implied if other != term)
        for synset in _senses(term, is_wide=False):
            for antonym in wordnet.linked(synset, Link.ANTONYM):
                for other in meaning.get(antonym, ()):
                    if other not in implied and _exclude(term, other):
                        yield Relation(term, other, is_opposite=True)


@lru_cache(maxsize=16384)
def _senses(term: Term, is_wide: bool) -> list[int]:
    """A word's common senses. The wide choice adds the others that are in the same field."""
    wordnet = bundled_wordnet()
    senses = wordnet.senses(term.entry, term.part_of_speech)
    least = _COMMON * sum(sense.frequency for sense in senses)
    common = [sense.synset for sense in senses if sense is senses[0] or sense.frequency >= least]
    if not is_wide:
        return common
    fields = set(map(wordnet.field, common))
    return [sense.synset for sense in senses if wordnet.field(sense.synset) in fields]


def _exclude(term: Term, other: Term) -> bool:
    """Whether two antonyms cannot be true of one thing.

    A parent can be a child, a buyer sells, and a small elephant is a large animal.
    """
    if term.part_of_speech == "n":
        classes = (bundled_wordnet().word_class(own.entry, "n") for own in (term, other))
        return {found.gender for found in classes} == {"male", "female"}
    return term.part_of_speech == "a" and SCALES.keys().isdisjoint((term.lemma, other.lemma))


def spelling_axioms(conditions: Iterable[Condition]) -> Iterator[Axiom]:
    """A word is one word, even if it has another lemma or part of speech in another place."""
    spelled: dict[str, dict[Term, None]] = defaultdict(dict)
    for condition in conditions:
        if condition.kind == PREDICATE and condition.symbol == condition.word.lemma:
            spelled[condition.word.form][Term(condition.symbol, condition.detail)] = None
    for form, terms in spelled.items():
        text = f"{form!r} is the same word in both places"
        for pair in permutations(terms, 2):
            letters = {term.part_of_speech for term in pair}
            if len(letters) == 1:
                yield Relation(*pair).axiom()._replace(text=text)
            elif letters in ({"a", "n"}, {"a", "v"}):
                one, other = (term.modifies("x", form.endswith("ing")) for term in pair)
                yield Axiom(text, forall(["x"], one, other))
