"""Which prepositional phrases are complements of their verb ("leads to"), not adjuncts.

Few sources mark this, so it is learned. How often a preposition is marked, among verbs that it
follows about as often, gives a prior; the marks on the pair itself then move that.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import COMPLEMENT, Tag

_ASSOCIATION_BANDS = (0.04, 0.1, 0.2, 0.4)
_PRIOR_WEIGHT = 2.0
_THRESHOLD = 0.5

Pair = tuple[str, str]


@dataclass(frozen=True)
class Complements:
    """The pairs of verb form and preposition that make a complement."""

    pairs: frozenset[Pair]

    @classmethod
    def learn(
        cls, marked: Iterable[Tree], uses: Iterable[tuple[str, str, str | None]]
    ) -> "Complements":
        """Learn from trees that mark complements, and from many plain uses of verbs.

        Args:
            marked: Trees whose complements have -CLR, -DTV or -PUT.
            uses: For each use of a verb: its form, its lemma, and its first preposition, if any.
        """
        lemmas: dict[str, Counter[str]] = {}
        verbs: Counter[str] = Counter()
        pairs: Counter[Pair] = Counter()
        for form, lemma, preposition in uses:
            lemmas.setdefault(form, Counter())[lemma] += 1
            verbs[lemma] += 1
            if preposition is not None:
                pairs[lemma, preposition] += 1
        lemma_of = {form: counts.most_common(1)[0][0] for form, counts in lemmas.items()}

        def band(pair: Pair) -> tuple[str, int]:
            return pair[1], bisect(_ASSOCIATION_BANDS, pairs[pair] / (verbs[pair[0]] + 5))

        seen: Counter[object] = Counter()
        positive: Counter[object] = Counter()
        for pair, is_marked in _observations(marked, lemma_of):
            for key in (pair, band(pair), band(pair)[1]):
                seen[key] += 1
                positive[key] += is_marked

        def rate(key: object, prior: float) -> float:
            return (positive[key] + _PRIOR_WEIGHT * prior) / (seen[key] + _PRIOR_WEIGHT)

        chosen: dict[str, list[str]] = {}
        for pair in pairs:
            is_attested = positive[pair] > 0 or band(pair)[1] > 0
            prior = rate(band(pair), rate(band(pair)[1], 0.0) / 2)
            if is_attested and rate(pair, prior) > _THRESHOLD:
                chosen.setdefault(pair[0], []).append(pair[1])
        return cls(
            frozenset(
                (form, preposition)
                for form, lemma in lemma_of.items()
                for preposition in chosen.get(lemma, ())
            )
        )

    def tag_complements(self, sentence: Bracketing) -> None:
        """Tag the complements in a tree as -CLR."""
        for verb, preposition, phrase in _candidates(sentence.root):
            if (verb, preposition) in self.pairs:
                phrase.tags.add(Tag.CLR)


def _observations(trees: Iterable[Tree], lemmas: Mapping[str, str]) -> Iterator[tuple[Pair, bool]]:
    for tree in trees:
        for verb, preposition, phrase in _candidates(tree):
            yield (lemmas.get(verb, verb), preposition), bool(phrase.tags & COMPLEMENT)


def _frame(preposition: str, has_object: bool) -> str:
    """ "take to" and "take it to" are different frames."""
    return f"NP {preposition}" if has_object else preposition


def _candidates(root: Tree) -> Iterator[tuple[str, str, Tree]]:
    """Each verb but "be", with the first prepositional phrase after it that is not temporal."""
    for node in root.walk():
        verb = next((child for child in node.children if child.label in VERBS), None)
        if node.label != "VP" or verb is None or verb.is_gap:
            continue
        form = verb.words()[-1].lower
        has_object = False
        for child in node.children[node.children.index(verb) + 1 :]:
            has_object |= child.label == "NP" and not child.is_adverbial
            if child.word == "," or form in WORDS["be"]:
                break
            if child.label == "PP" and (words := child.words()) and not _is_temporal(child):
                if words[0].label in PREPOSITIONS and words[0].lower != "by":
                    yield form, _frame(words[0].lower, has_object), child
                break


def _is_temporal(phrase: Tree) -> bool:
    """ "on Tuesday", "in 1999", "for two years". Dependency trees do not mark these."""
    noun = phrase.content[-1]
    while noun.children and noun.children[0].label == "NP":
        noun = noun.children[0]
    names_time = any(
        word.is_year or word.lower in WORDS["time"] or word.lower in WORDS["month"]
        for word in noun.words()[-2:]
    )
    return Tag.TMP in phrase.tags or (noun.label == "NP" and names_time)


def verb_uses(tokens: Sequence[Token]) -> Iterator[tuple[str, str, str | None]]:
    """Each verb of a UD or ClearNLP tree: its form, lemma and the first preposition after it."""
    prepositions: dict[int, str] = {}
    transitive = {token.head for token in tokens if token.label in ("obj", "dobj")}
    for position, token in enumerate(tokens):
        if token.label in ("prep", "dative", "case") and token.tag in PREPOSITIONS:
            verb = tokens[token.head].head if token.label == "case" else token.head
            if verb < position:
                prepositions.setdefault(verb, _frame(token.form.lower(), verb in transitive))
    for position, token in enumerate(tokens):
        if token.tag in VERBS and token.label != "amod" and not token.label.startswith("aux"):
            yield token.form.lower(), token.lemma.lower(), prepositions.get(position)
