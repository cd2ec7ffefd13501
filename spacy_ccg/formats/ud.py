"""Rewrites a ClearNLP dependency tree in Universal Dependencies, where content words are heads."""

from collections.abc import Sequence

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


class _Tree:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.heads, self.labels = [t.head for t in tokens], [t.label for t in tokens]
        self.children: list[set[int]] = [set() for _ in tokens]
        for word, head in enumerate(self.heads):
            if head != word:
                self.children[head].add(word)

    def bottom_up(self) -> list[int]:
        words = [word for word, head in enumerate(self.heads) if head == word]
        for word in words:
            words += sorted(self.children[word])
        return words[::-1]

    def find(self, word: int, *labels: str) -> list[int]:
        return sorted(child for child in self.children[word] if self.labels[child] in labels)

    def attach(self, word: int, head: int) -> None:
        self.children[self.heads[word]].discard(word)
        self.heads[word] = head
        if head != word:
            self.children[head].add(word)

    def promote(self, child: int, label: str) -> None:
        """The child takes its head's place and children, and the head gets the label."""
        head = self.heads[child]
        self.attach(child, child if self.heads[head] == head else self.heads[head])
        for word in (*self.children[head], head):
            self.attach(word, child)
        self.labels[child], self.labels[head] = self.labels[head], label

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
