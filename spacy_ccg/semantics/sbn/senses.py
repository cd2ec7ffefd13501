"""The senses that SBN's labeller chooses among, as the records that it sees."""

from functools import lru_cache
from math import log2

from spacy_ccg.semantics.sbn.notation import CONCEPT
from spacy_ccg.semantics.sbn.templates import SenseRecord
from spacy_ccg.semantics.templates import Array, hashed
from spacy_ccg.semantics.wordnet import bundled_wordnet

# How many senses are tried of the part of speech that a word was tagged with, and of each other
# one. A later sense is tried only if the training data has it.
_OWN_SENSES, _OTHER_SENSES = 3, 1
# WordNet's frames for verbs with no object, one, two, a clause and a preposition.
_FRAMES = (1, 2, 3), (8, 9, 10, 11), (14,), (24, 25, 26, 28, 29, 32, 33, 34), (4, 12, 13, 22, 27)


def is_late(concept: str) -> bool:
    """Whether a concept may be tried only because the training data has it."""
    return int(concept.rpartition(".")[2]) > _OTHER_SENSES


@lru_cache(maxsize=16384)
def concepts_of(
    entry: str, own: str, is_lemma: bool, seen: frozenset[str]
) -> tuple[list[str], Array]:
    """The concepts that a word may have, and their records' hashes.

    Args:
        own: The letter of the word's part of speech.
        is_lemma: Whether it has a concept of that part of speech even if WordNet lacks one.
        seen: The late senses that the training data has.
    """
    concepts = []
    for letter in "nvar":
        count = len(bundled_wordnet().senses(entry, letter)) or int(is_lemma and letter == own)
        for number in range(1, count + 1):
            concept = f"{entry}.{letter}.{number:02}"
            if number <= (_OWN_SENSES if letter == own else _OTHER_SENSES) or concept in seen:
                concepts.append(concept)
    return concepts, hashed(list(map(sense_record, concepts)), len(SenseRecord._fields))


@lru_cache(maxsize=32768)
def sense_record(concept: str) -> SenseRecord:
    """What WordNet says of a concept such as "cat.n.01"."""
    match, wordnet = CONCEPT.fullmatch(concept), bundled_wordnet()
    assert match is not None
    entry, letter, number = match[1], match[2], int(match[3])
    senses = wordnet.senses(entry, letter)
    if not 0 < number <= len(senses):
        return SenseRecord(concept, entry, letter, 0, 0, 0, 0, 0, 0, "", "")
    synset, frequency = senses[number - 1]
    total = sum(sense.frequency for sense in senses) + len(senses)
    share = round(-1.5 * log2((frequency + 1) / total))
    field, broad, narrow, gender = wordnet.word_class(entry, letter, number)
    own = wordnet.frames(synset) if letter == "v" else ()
    frames = "".join(str(n) for n, numbers in enumerate(_FRAMES) if not {*own}.isdisjoint(numbers))
    kind = "person" if gender else f"f{field}"
    return SenseRecord(
        concept, entry, letter, min(number, 6), share, synset, field, broad, narrow, kind, frames
    )
