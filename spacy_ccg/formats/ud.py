"""Rewrites a ClearNLP dependency tree in Universal Dependencies, where content words are heads."""

from collections.abc import Sequence

from spacy_ccg.analysis.word_tree import WordTree
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar.tables import read_table
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import NOUNS, VERBS

_VERSION_2 = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis "
    "punct reparandum root vocative xcomp".split()
)
_UNIVERSAL = _VERSION_2 | set(
    "auxpass csubjpass dobj foreign mwe name neg nsubjpass remnant".split()
)
_LABELS = {row[0]: (row[1], row[-1]) for row in read_table(__package__, "ud_labels.txt")}
_NOMINAL = NOUNS | {"CD", "DT", "PRP", "WP", "$"}


def to_universal(tokens: Sequence[Token]) -> list[Token]:
    """The tree with UD's heads and labels. One that has only UD's labels stays as it is."""
    if all(token.label.partition(":")[0] in _UNIVERSAL for token in tokens):
        return list(tokens)
    tree = _Tree(tokens)
    words = tree.bottom_up()
    for word in words:
        tree.demote_preposition(word)
    for word in words:
        tree.relabel(word)
    for word in words:
        tree.demote_copula(word)
    for word in tree.bottom_up():
        tree.flatten_coordination(word)
    rows = zip(tokens, tree.heads, tree.labels, strict=True)
    return [token._replace(head=head, label=label) for token, head, label in rows]


class _Tree(WordTree):
    def __init__(self, tokens: Sequence[Token]) -> None:
        super().__init__((token.head for token in tokens), (token.label for token in tokens))
        self.tokens = tokens

    def demote_preposition(self, word: int) -> None:
        """A preposition hangs from its object: "in Paris", "after leaving", "out of town"."""
        objects = self.find(word, "pobj") or self.find(word, "pcomp")
        if not objects and self.labels[word] == "prep":
            objects = [c for c in self.find(word, "prep") if self.find(c, "case")]
        if not objects:
            return
        own = objects[0]
        is_clause = self.labels[own] == "pcomp" and self.tokens[own].tag in VERBS
        second_words = [c for c in self.find(word, "pcomp") if word + 1 == c < own]
        self.promote(own, "mark" if is_clause else "case")
        if self.labels[own] in ("prep", "dative"):
            self.labels[own] = "prepc" if is_clause else "prep"
        for second in second_words:
            self.attach(second, word)
            self.labels[second] = "fixed"

    def relabel(self, word: int) -> None:
        label, head = self.labels[word], self.heads[word]
        if label == "aux" and self.tokens[word].tag == "TO":
            label = "mark"
        elif label == "attr" and self.find(head, "expl"):
            label = "nsubj"
        elif label in _LABELS:
            label = _LABELS[label][self.tokens[head].tag in _NOMINAL]
        self.labels[word] = label if label.partition(":")[0] in _VERSION_2 else "dep"

    def demote_copula(self, word: int) -> None:
        """A copula hangs from its predicate: "is a cat", "is in Paris"."""
        if self.tokens[word].form.lower() not in WORDS["be"] or self.find(word, "expl"):
            return
        predicates = self.find(word, "xcomp")
        if not predicates and not [c for c in self.find(word, "ccomp") if c > word]:
            predicates = [c for c in self.find(word, "obl") if c > word]
        if predicates and self.tokens[word].tag in VERBS:
            self.promote(predicates[0], "cop")

    def flatten_coordination(self, word: int) -> None:
        """All conjuncts hang from the first, and a conjunction from the conjunct after it."""
        conjuncts = self.find(word, "conj")
        for conjunction in self.find(word, "cc"):
            if conjunction > word and (later := [c for c in conjuncts if c > conjunction]):
                self.attach(conjunction, later[0])
        if self.labels[word] == "conj":
            for conjunct in conjuncts:
                self.attach(conjunct, self.heads[word])
