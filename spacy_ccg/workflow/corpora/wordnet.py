"""Puts the part of WordNet 3.0 that inference and the labeller use into the package."""

import io
import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from spacy_ccg.errors import CCGError
from spacy_ccg.semantics.wordnet import BUNDLED, GENDERS, Link, Sense

_FIELDS = 45
_PEOPLE = "18"
_SEXES = {
    "female": "woman|female|girl|wife|mother|sister|daughter",
    "male": "man|male|boy|husband|father|brother|son",
}
# How a definition starts: "an adult female", "an adult person who is male", "a father or mother".
_DEFINED = {
    sex: re.compile(rf"(\S+ ){{0,3}}(who is )?({words})\b") for sex, words in _SEXES.items()
}
_DESCRIBED = {
    "female": re.compile(r"\b(she|her|woman|actress|queen|wife|daughter|feminist|soprano)\b", re.I),
    "male": re.compile(r"\b(he|his|man|actor|king|son|statesman|general|president)\b", re.I),
}


def bundle_wordnet(folder: Path) -> None:
    """Read WordNet's database files, and write the arrays of `semantics.wordnet.WordNet`."""
    reader = wordnet_reader(folder)
    synsets = list(reader.all_synsets())
    # The first rows stand for no synset, and for the given names of each gender.
    first = len(GENDERS)
    numbers = {synset: number for number, synset in enumerate(synsets, first)}
    words = {
        f"{lemma}.{letter}": _senses(reader, lemma, letter, numbers)
        for letter in "nvar"
        for lemma in reader.all_lemma_names(letter)
    }
    for name, gender in _given_names(synsets).items():
        words[f"{name}.name"] = [Sense(GENDERS.index(gender), 0)]
    order = sorted(words)
    senses = [sense for word in order for sense in words[word]]
    links = [[(kind, numbers[target]) for kind, target in _links(synset)] for synset in synsets]

    def by_synset(values: Iterable[int], dtype: type) -> Any:
        return np.array([0] * first + list(values), dtype)

    genders = by_synset((GENDERS.index(_gender(synset)) for synset in synsets), np.uint8)
    genders[:first] = range(first)
    np.savez_compressed(
        BUNDLED,
        words=np.frombuffer("\n".join(order).encode(), np.uint8),
        sense_counts=np.array([len(words[word]) for word in order], np.uint8),
        synsets=np.array([sense.synset for sense in senses], np.uint32),
        frequencies=np.array([sense.frequency for sense in senses], np.uint16),
        fields=by_synset((int(synset.lexname()) + 1 for synset in synsets), np.uint8),
        genders=genders,
        frames=by_synset((sum(1 << n for n in {*s.frame_ids()}) for s in synsets), np.uint64),
        link_counts=by_synset(map(len, links), np.uint8),
        link_kinds=np.array([kind for own in links for kind, _ in own], np.uint8),
        link_targets=np.array([target for own in links for _, target in own], np.uint32),
    )


def wordnet_reader(folder: Path) -> Any:
    """NLTK's reader, without the two files that it expects and Debian's package lacks."""
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        def open(self, file: str) -> Any:
            if file == "lexnames":
                return io.StringIO("".join(f"{number} {number} 0\n" for number in range(_FIELDS)))
            return super().open(file)

        def map_wn(self) -> None:
            """No other version of WordNet is needed, and so no index of senses."""

    if not (folder / "data.noun").exists():
        raise CCGError(f"{folder} does not hold WordNet's data.noun; set vars.wordnet")
    # NLTK reads only from the folders on its path.
    nltk.data.path.append(str(folder))
    with warnings.catch_warnings(action="ignore"):
        return Reader(str(folder), None)


def _senses(reader: Any, lemma: str, letter: str, numbers: dict[Any, int]) -> list[Sense]:
    found: Counter[Any] = Counter()
    for own in reader.lemmas(lemma, letter):
        found[own.synset()] += own.count()
    return [Sense(numbers[synset], frequency) for synset, frequency in found.items()]


def _links(synset: Any) -> list[tuple[Link, Any]]:
    lemmas = synset.lemmas()
    targets = {
        Link.HYPERNYM: synset.hypernyms(),
        Link.INSTANCE_OF: synset.instance_hypernyms(),
        Link.SIMILAR: synset.similar_tos() if synset.pos() == "s" else [],
        Link.ANTONYM: [other.synset() for lemma in lemmas for other in lemma.antonyms()],
        Link.PERTAINS_TO: [other.synset() for lemma in lemmas for other in lemma.pertainyms()],
    }
    return [(kind, target) for kind, own in targets.items() for target in sorted({*own})]


def _gender(synset: Any) -> str:
    if synset.lexname() != _PEOPLE and synset.name() != "person.n.01":
        return ""
    found = [sex for sex, words in _DEFINED.items() if words.match(synset.definition())]
    return found[0] if len(found) == 1 else "person"


def _given_names(synsets: list[Any]) -> dict[str, str]:
    """The likely gender of each given name, by how WordNet describes the people who bear it."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for synset in synsets:
        if synset.lexname() == _PEOPLE and synset.instance_hypernyms():
            described = synset.definition().split(";")[0]
            sex = next((s for s, words in _DESCRIBED.items() if words.search(described)), None)
            for given in {n.split("_")[0].lower() for n in synset.lemma_names() if "_" in n}:
                votes[given][sex or "person"] += 1 if sex else 0
    return {given: max(GENDERS[1:], key=own.__getitem__) for given, own in votes.items()}
