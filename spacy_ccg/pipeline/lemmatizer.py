"""Lemmas from a word's ending and its tag, by rules that are learned from tagged text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from spacy.attrs import LEMMA, ORTH, TAG
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.storage import BUNDLE, Stored, dump_json, load_json, suits_language

VERSION = 1

# How many letters to cut off, and what to add.
Edit = tuple[int, str]

_NAMES = ("NNP", "NNPS")
_CACHE_SIZE = 32768


class SuffixLemmatizer(Stored, Pipe):
    """Gives a lemma to each token that has none. The longest ending with a rule decides."""

    def __init__(self, name: str = "ccg_lemmatizer", language: str | None = "en") -> None:
        self.name, self.language = name, language
        self._rules: dict[str, Edit] | None = None
        self._cache: dict[tuple[int, int], str] = {}

    @property
    def rules(self) -> dict[str, Edit]:
        """The edit for each "tag ending"; the bundled ones unless others were learned or loaded."""
        if not self._has_rules():
            raise CCGError(
                f"{self.name} has no rules: the bundled ones are for the language 'en', and the "
                f"pipeline's is {self.language!r}. Initialize it on text with tags and lemmas."
            )
        if self._rules is None:
            self.from_disk(BUNDLE / "ccg_lemmatizer")
        assert self._rules is not None
        return self._rules

    def _has_rules(self) -> bool:
        return self._rules is not None or suits_language("en", self.language)

    def __call__(self, doc: Doc) -> Doc:
        if len(self._cache) > _CACHE_SIZE:
            self._cache.clear()
        add, known = doc.vocab.strings.add, self._cache.get
        lemmas = [
            lemma or add(known((orth, tag)) or self._find(doc, orth, tag))
            for orth, tag, lemma in doc.to_array([ORTH, TAG, LEMMA]).tolist()
        ]
        return doc.from_array([LEMMA], np.array(lemmas, dtype=np.uint64)) if lemmas else doc

    def _find(self, doc: Doc, orth: int, tag: int) -> str:
        strings = doc.vocab.strings
        lemma = self._cache[orth, tag] = self.lemmatize(strings[orth], strings[tag])
        return lemma

    def lemmatize(self, word: str, tag: str) -> str:
        """The lemma of a word with a Penn tag."""
        if tag in _NAMES:
            return word
        word = _normalise(word)
        found = (self.rules.get(key) for key in _endings(word, tag))
        cut, added = next(filter(None, found), (0, ""))
        lemma = word[: len(word) - cut] + added or word
        return "I" if lemma == "i" and tag.startswith("PRP") else lemma

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        learn: bool = False,
    ) -> None:
        """Keep the rules. With `learn`, or without any rules, learn them from the examples."""
        if self._has_rules() and not learn:
            return
        tokens = (token for example in get_examples() for token in example.reference)
        uses = Counter((t.text, t.tag_, t.lemma_) for t in tokens if t.tag and t.lemma)
        if not uses:
            raise CCGError(f"{self.name} found no token with a tag and a lemma to learn from")
        self.learn(uses)

    def learn(self, uses: Counter[tuple[str, str, str]]) -> None:
        """Take the rules that fit these counts of words with their tags and lemmas."""
        self._rules, self._cache = _learn(uses), {}

    def to_files(self) -> dict[str, bytes]:
        """The rules."""
        rules = {key: f"{cut} {added}" for key, (cut, added) in sorted(self.rules.items())}
        return {"rules.json": dump_json(VERSION, {"rules": rules})}

    def from_files(self, files: dict[str, bytes]) -> None:
        """The inverse of `to_files`."""
        rules = load_json(VERSION, files, "rules.json")["rules"]
        edits = ((key, *edit.split(" ", 1)) for key, edit in rules.items())
        self._rules, self._cache = {key: (int(cut), added) for key, cut, added in edits}, {}


def _normalise(word: str) -> str:
    return word.lower().replace("’", "'")


def _endings(word: str, tag: str) -> list[str]:
    """The keys for a word, longest first. "^" marks the whole word."""
    marked = f"^{word}"[-20:]
    return [f"{tag} {marked[start:]}" for start in range(len(marked) + 1)]


def _learn(uses: Counter[tuple[str, str, str]]) -> dict[str, Edit]:
    lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (word, tag, lemma), count in uses.items():
        if tag not in _NAMES and " " not in word + lemma:
            lemmas[_normalise(word), tag][_normalise(lemma)] += count
    votes: dict[str, Counter[Edit]] = defaultdict(Counter)
    for (word, tag), counts in lemmas.items():
        lemma, count = counts.most_common(1)[0]
        shared = max(n for n in range(len(word) + 1) if lemma.startswith(word[:n]))
        edit = len(word) - shared, lemma[shared:]
        # A rare word's odd lemma is more often a corrected typo than an irregular form.
        if count > 1 or edit[0] + len(edit[1]) <= 4:
            for key in _endings(word, tag):
                if len(key) - len(tag) - 1 >= edit[0]:
                    votes[key][edit] += 1
    rules: dict[str, Edit] = {}
    for key in sorted(votes, key=len):
        tag, ending = key.split(" ", 1)
        shorter = (rules.get(f"{tag} {ending[start:]}") for start in range(1, len(ending) + 1))
        edit, support = votes[key].most_common(1)[0]
        if edit != next(filter(None, shorter), (0, "")) and (support > 2 or ending[:1] == "^"):
            rules[key] = edit
    return rules
