"""Dependency trees that can be rearranged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, MARKS, NOUNS, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.hyphens import hyphenated_spans
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Unconvertible

SUBJECTS = ("nsubj", "csubj", "expl")
OBJECTS = ("dobj", "dative", "pobj")
PREDICATES = ("attr", "acomp", "oprd")
ARGUMENTS = ("dobj", "dative", "ccomp", "xcomp", *PREDICATES)
PRENOMINAL = ("amod", "compound", "nummod", "nmod", "quantmod")
JOINING = ("conj", "cc")

# The builder treats passives by their participles, and names by their order.
_SAME_AS = {"nsubjpass": "nsubj", "csubjpass": "csubj", "auxpass": "aux", "ROOT": "root"}


@dataclass(eq=False)
class Vertex:
    """A word, or a gap, with its dependents in order.

    Attributes:
        position: For a gap, a fraction that puts it between two words.
        filler: The wh-phrase at the front of the clause that this word heads.
        tags: Function tags for the phrase that this word heads.
        joins_verb: It is coordinated with its head alone, not with its head's phrase.
    """

    leaf: Tree
    position: float
    label: str
    lemma: str = ""
    head: Vertex | None = None
    children: list[Vertex] = field(default_factory=list)
    filler: Vertex | None = None
    tags: set[Tag] = field(default_factory=set)
    joins_verb: bool = False

    def __str__(self) -> str:
        word = " ".join(leaf.word for leaf in self.leaf.words()) or "_"
        label = "-".join([self.label, *sorted(tag.name for tag in self.tags)])
        filler = [f"[{self.filler}]"] if self.filler else []
        parts = [label, *filler, *map(str, self.before), word, *map(str, self.after)]
        return f"({' '.join(parts)})"

    @property
    def tag(self) -> str:
        """The Penn tag."""
        return self.leaf.label

    @property
    def is_verbal(self) -> bool:
        """Whether this word heads a clause or a verb phrase."""
        if self.find("aux", *SUBJECTS):
            return True
        return self.tag in VERBS and self.label not in ("amod", "compound", "prep", "nmod", "aux")

    @property
    def is_beside_noun(self) -> bool:
        """Whether this word, after a noun, is part of the noun that a determiner takes."""
        return self.label in ("flat", "fixed", "compound", "nummod", "quantmod", "ccomp")

    @property
    def phrase_label(self) -> str:
        """The label of the phrase that this word heads, unless that is a clause."""
        label, tag = self.label, self.tag
        if self.find("pobj", "pcomp") or label in ("prep", "agent"):
            return "PP"
        if label in ("nummod", "quantmod") or (tag == "CD" and label in PRENOMINAL):
            return "QP"
        if label == "intj" or tag == "UH":
            return "INTJ"
        if label in ("compound", "nmod") and self.head and self.position < self.head.position:
            return "NML"
        if label in ("advmod", "neg", "prt", "preconj", "mark") and tag not in NOUNS:
            return "ADVP"
        is_nominal = label in (*SUBJECTS, *OBJECTS, "poss", "appos") or self.find("det", "poss")
        if is_nominal or (label == "pcomp" and tag not in ADJECTIVES):
            return "NP"
        if tag in ADJECTIVES | VERBS or label == "amod":
            return "ADJP" if self.leaf.lower not in WORDS["quantity"] or label == "amod" else "NP"
        return "ADVP" if tag in ADVERBS | PREPOSITIONS | {"WRB", "RP"} else "NP"

    @property
    def before(self) -> list[Vertex]:
        """The dependents on its left."""
        return [child for child in self.children if child.position < self.position]

    @property
    def after(self) -> list[Vertex]:
        """The dependents on its right."""
        return [child for child in self.children if child.position >= self.position]

    def find(self, *labels: str) -> list[Vertex]:
        """The dependents that have one of the labels."""
        return [child for child in self.children if child.label in labels]

    def walk(self) -> Iterator[Vertex]:
        """This word and all below it, heads first. Fillers are trees of their own."""
        yield self
        for child in list(self.children):
            yield from child.walk()

    def walk_with_fillers(self) -> Iterator[Vertex]:
        """The same with the fillers' trees."""
        for vertex in self.walk():
            yield vertex
            if vertex.filler is not None:
                yield from vertex.filler.walk_with_fillers()

    def depth(self) -> int:
        """How many heads are above this word."""
        return 0 if self.head is None else 1 + self.head.depth()

    def span(self) -> tuple[float, float]:
        """The first and last position in this word's phrase."""
        positions = [vertex.position for vertex in self.walk()]
        positions += [vertex.filler.span()[0] for vertex in self.walk() if vertex.filler]
        return min(positions), max(positions)

    def detach(self) -> None:
        """Leave the head."""
        if self.head is not None:
            self.head.children.remove(self)
        self.head = None

    def attach(self, head: Vertex, label: str | None = None) -> None:
        """Become a dependent of `head`."""
        self.detach()
        self.head, self.label = head, label or self.label
        head.children.append(self)
        head.children.sort(key=lambda child: child.position)

    def take_place_of(self, other: Vertex, label: str) -> None:
        """Turn an arc round: `other` was the head, and now depends on this word as `label`."""
        assert other.head is not None
        self.attach(other.head, other.label)
        self.tags, other.tags = self.tags | other.tags, set()
        other.attach(self, label)


def is_inner_hyphen(tokens: Sequence[Token], position: int) -> bool:
    """Whether a token is a hyphen with no space around it. Taggers often give it its word's tag."""
    token = tokens[position]
    return token.form == "-" and not token.space and position > 0 and not tokens[position - 1].space


def build_graph(tokens: Sequence[Token]) -> tuple[Vertex, list[Tree]]:
    """A vertex above the root, with punctuation left out below it; and every word's leaf."""
    top = Vertex(Tree("TOP"), -1, "top")
    if any(token.form == "?" for token in tokens[-2:]):
        top.tags.add(Tag.QUESTION)
    vertices = []
    for position, token in enumerate(tokens):
        tag = token.tag
        is_spoken = any(character.isalnum() for character in token.form)
        if is_inner_hyphen(tokens, position):
            tag = "HYPH"
        elif token.label == "punct" and tag not in MARKS and not is_spoken:
            tag = "." if token.form in (".", "?", "!") else ":"
        elif tag in MARKS and (is_spoken or token.label in ("cc", "case", "prep")):
            tag = "SYM"
        leaf = Tree(tag, word=token.form, position=position)
        label = _SAME_AS.get(token.label, token.label)
        vertices.append(Vertex(leaf, position, label, token.lemma.lower() or _guess_lemma(leaf)))
    for position, (token, vertex) in enumerate(zip(tokens, vertices, strict=True)):
        vertex.attach(top if token.head == position else vertices[token.head])
    if len(list(top.walk())) <= len(tokens):
        raise Unconvertible("cycle in the tree")
    words = [vertex.leaf for vertex in vertices]
    for start, end in hyphenated_spans([word.label for word in words]):
        _merge(vertices[start:end])
    for vertex in vertices:
        if vertex.leaf.is_mark and vertex.head is not None:
            for child in list(vertex.children):
                child.attach(vertex.head)
            vertex.detach()
    return top, words


def _guess_lemma(word: Tree) -> str:
    return next((verb for verb in ("be", "have", "do") if word.lower in WORDS[verb]), word.lower)


def _merge(parts: list[Vertex]) -> None:
    """Make one vertex of a hyphenated word, where its highest part was."""
    whole = min(parts[::-2], key=Vertex.depth)
    while whole.head in parts and whole.head.head is not None:
        whole.attach(whole.head.head, whole.head.label)
    whole.leaf = Tree(whole.tag, [part.leaf for part in parts], {Tag.COMPOUND})
    for part in parts:
        if part is not whole:
            part.detach()
            for child in list(part.children):
                if child not in parts:
                    child.attach(whole)


def make_projective(top: Vertex) -> None:
    """Lift extraposed modifiers until no arcs cross. An argument cannot be lifted."""
    for vertex in top.walk():
        if vertex.filler is not None:
            make_projective(vertex.filler)
    while crossing := _crossing(top):
        assert crossing.head is not None
        if crossing.label in (*SUBJECTS, *OBJECTS, *PREDICATES, "aux", "det", "conj", "cc"):
            raise Unconvertible("crossing arcs")
        if crossing.head.head is None:
            raise Unconvertible("crossing arcs")
        crossing.attach(crossing.head.head)
        crossing.tags.add(Tag.ADV)


def _crossing(top: Vertex) -> Vertex | None:
    """The dependent of the shortest arc that passes over a word from outside its head's phrase."""
    order = sorted(top.walk(), key=lambda vertex: vertex.position)
    rank = {vertex: index for index, vertex in enumerate(order)}
    found = []
    for head in order:
        below = set(head.walk()) if head.children else set()
        for child in head.children:
            low, high = sorted((rank[head], rank[child]))
            if not below.issuperset(order[low:high]):
                found.append((high - low, child.position, child))
    return min(found)[2] if found else None
