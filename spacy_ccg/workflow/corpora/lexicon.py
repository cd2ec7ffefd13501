"""WordNet's words by how they can be used, with their inflections, to draw from at random."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.workflow.corpora.phrase import Phrase, word
from spacy_ccg.workflow.corpora.wordnet import wordnet_reader

# The numbers of WordNet's verb frames.
_FRAMES = {
    "intransitive": {1, 2},
    "transitive": {8, 9, 10, 11},
    "ditransitive": {14},
    "reporting": {26},
    "control": {28},
    "object control": {24},
}
# The numbers of its files of nouns: animals, groups and people; artefacts, food, plants and such.
_BEINGS, _THINGS = {"5", "14", "18"}, {"6", "8", "10", "13", "17", "20", "21", "27"}
_POS = {"N": "NOUN", "V": "VERB", "J": "ADJ", "R": "ADV"}


class Lexicon:
    """Each kind of word is drawn by the square root of its frequency, so that rare ones turn up.

    The kinds are the keys of `_FRAMES`, "being", "thing", "noun", "compound", "adjective",
    "adverb" and "name". A verb or noun that can be the other too counts more.
    """

    def __init__(self, folder: Path, trees: Iterable[list[Token]]) -> None:
        self.chance, reader = random.Random(0), wordnet_reader(folder)
        uses = Counter((t.lemma, t.tag, t.form.lower()) for tokens in trees for t in tokens)
        self._forms = {(lemma, tag): form for (lemma, tag, form), _ in uses.most_common()[::-1]}
        self._irregular = {
            (lemma, letter)
            for letter, kind in (("N", "noun"), ("V", "verb"))
            for line in (folder / f"{kind}.exc").read_text().splitlines()
            for lemma in line.split()[1:]
        }
        weights = _weights(reader)
        self._kinds = {kind: ([*own], [*accumulate(own.values())]) for kind, own in weights.items()}

    def lemma(self, kind: str) -> str:
        """A word of this kind."""
        lemmas, weights = self._kinds[kind]
        return self.chance.choices(lemmas, cum_weights=weights)[0]

    def draw(self, kind: str, tag: str) -> Phrase:
        """A word of this kind, in the form that a Penn tag names."""
        while not (form := self.inflect(lemma := self.lemma(kind), tag)):
            pass
        return word(form, "PROPN" if tag == "NNP" else _POS[tag[0]], tag, "", lemma)

    def inflect(self, lemma: str, tag: str) -> str | None:
        """The form in the treebanks, or else the regular one; None if that is in doubt."""
        if tag not in ("NNS", "VBZ", "VBD", "VBN", "VBG"):
            return lemma
        if (known := self._forms.get((lemma, tag))) and known[0] == lemma[0]:
            return known
        if tag != "VBZ" and (lemma, tag[0]) in self._irregular and not lemma.endswith("y"):
            return None
        stem = lemma if tag == "VBG" else re.sub("(?<=[^aeiou])y$", "ie", lemma)
        if tag in ("NNS", "VBZ"):
            is_doubtful = tag == "NNS" and re.search("([^s]s|man|o)$", lemma)
            return None if is_doubtful else re.sub("(s|x|z|ch|sh|[^o]o)$", r"\1e", stem) + "s"
        return re.sub("(?<![eoy])e$", "", stem) + "ing" if tag == "VBG" else stem.rstrip("e") + "ed"


def _weights(reader: Any) -> dict[str, dict[str, float]]:
    counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for synset in reader.all_synsets():
        for lemma in synset.lemmas():
            name = lemma.name()
            if synset.instance_hypernyms():
                parts = name.split("_") if synset.lexname() == "18" else []
                for part in filter(re.compile("[A-Z][a-z]{2,}").fullmatch, parts):
                    counts["name"][part] += 1
            elif re.fullmatch("[a-z]{2,}(_[a-z]{3,})?", name):
                for kind in _kinds_of(synset, lemma):
                    counts[kind][name] += lemma.count() + 0.01
    verbs = {name for kind in _FRAMES for name in counts[kind]}
    both = verbs & counts["noun"].keys()
    return {
        kind: {name: n**0.5 * (3 if name in both else 1) for name, n in sorted(own.items())}
        for kind, own in counts.items()
    }


def _kinds_of(synset: Any, lemma: Any) -> list[str]:
    name, letter, file = lemma.name(), synset.pos(), synset.lexname()
    if "_" in name:
        return ["compound"] if letter == "n" and file in _THINGS else []
    if letter == "n":
        if file in _BEINGS:
            return ["noun", "being"]
        return ["noun", "thing"] if file in _THINGS else ["noun"]
    if letter == "v" and not any(name in WORDS[kind] for kind in ("be", "do", "modal")):
        kinds = (kind for kind, frames in _FRAMES.items() if frames & {*lemma.frame_ids()})
        # WordNet gives a rare sense the frames of its synonyms.
        return [kind for kind in kinds if lemma.count() or kind in ("intransitive", "transitive")]
    if letter == "r":
        return ["adverb"] if name.endswith("ly") and lemma.count() else []
    is_adjective = letter in "as" and not lemma.syntactic_marker() and len(name) > 2
    return ["adjective"] if is_adjective and name not in _NOT_ADJECTIVES else []


# WordNet has these determiners and numbers as adjectives.
_NOT_ADJECTIVES = frozenset(
    "all any some each every both either neither another other such many much more most few less "
    "least several own same only very just one two three four five six seven eight nine ten "
    "twenty hundred thousand million like out off about".split()
)
