"""What the formats read and write."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy_ccg.analysis.chunks import chunks
from spacy_ccg.analysis.dependencies import Dependency
from spacy_ccg.formats.origins import Origin
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Category, Derivation, Node

UNKNOWN_TAG = "XX"
# The category of each word in a sentence whose input is unusable.
UNKNOWN = Category("UNKNOWN")

_SPACE = re.compile(r"\s")


class Entry(NamedTuple):
    """A sentence's name, and its derivations with the best first.

    Attributes:
        name: If this is empty, the sentence is called by its number.
        number: Its place in the output, from 1.
        candidates: Gives each word's likely supertags with their probabilities.
        tokens: Gives its dependency tree, coarse tags and spacing, if it came from a Doc.
        fields: The columns of its input that have no meaning to us, by their letters.
        is_continued: The next sentence is of the same text, so that they have one DRS.
        doc: The spaCy Doc that it is a sentence of, if that is at hand.
    """

    name: str
    derivations: list[Derivation]
    tokens: Callable[[], list[Token]] | None = None
    fields: Mapping[str, Sequence[str]] = {}
    is_continued: bool = False
    number: int = 1
    candidates: Callable[[], Sequence[Sequence[tuple[Category, float]]]] | None = None
    origin: Origin | None = None
    doc: Any = None


class Format(NamedTuple):
    """How to write a document.

    Attributes:
        is_divisible: Whether the records of two runs of sentences may be laid end to end.
        needs_lemmas: Whether it is written from lemmas, so that missing ones are worth finding.
    """

    records: Callable[[Iterable[Entry]], Iterable[str]]
    opening: str = ""
    closing: str = ""
    is_divisible: bool = True
    needs_lemmas: bool = True

    def body(self, entries: Iterable[Entry], first: int = 1) -> str:
        """What stands between the opening and the closing."""
        return "".join(self.records(numbered(entries, first)))

    def document(self, entries: Iterable[Entry]) -> str:
        """The records, between the format's opening and closing."""
        return f"{self.opening}{self.body(entries)}{self.closing}"


def numbered(entries: Iterable[Entry], first: int) -> Iterator[Entry]:
    """The records with their numbers, which are also the names of those that have none."""
    return (e._replace(name=e.name or str(n), number=n) for n, e in enumerate(entries, first))


def each(
    write: Callable[[Entry], str], opening: str = "", closing: str = "", **traits: bool
) -> Format:
    """A format with a record for each sentence."""
    return Format(partial(map, write), opening, closing, **traits)


class Annotation(NamedTuple):
    """What can be scored in a sentence. None stands for what its format does not say.

    Attributes:
        named_words: The words that its dependencies name, by their positions.
        blank_line: Where it stands, if it is only a blank line, which may be there by accident.
    """

    words: tuple[str, ...] | None = None
    supertags: list[Category] | None = None
    dependencies: list[Dependency[int]] | None = None
    is_complete: bool | None = None
    root: Node | None = None
    named_words: Mapping[int, str] = {}
    blank_line: str | None = None
    tags: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()

    @property
    def is_unparsed(self) -> bool:
        """Whether this only holds the place of a sentence that a parser gave up on."""
        return self.words == ()


UNPARSED = Annotation((), [], [], False)


def placeholder(
    name: str, words: Sequence[str], fault: object, supertags: Mapping[int, Category] = {}
) -> Entry:
    """The record of a sentence whose input is unusable, which keeps the later ones in place."""
    leaves = [Node.leaf(supertags.get(index, UNKNOWN), index) for index in range(len(words))]
    return Entry(name, [Derivation(tuple(words), Node.fragments(leaves), reason=str(fault))])


def unspaced(texts: Sequence[str]) -> Sequence[str]:
    """Words for a format that splits at white space."""
    return [_SPACE.sub("_", text) for text in texts] if _SPACE.search("".join(texts)) else texts


def tokens_of(entry: Entry) -> list[Token]:
    """A record's tokens. If it came from no Doc, each is a root without a label."""
    if entry.tokens is not None:
        return entry.tokens()
    best = entry.derivations[0]
    blank = [""] * len(best.words)
    rows = enumerate(zip(best.words, best.lemmas or blank, best.tags or blank, strict=True))
    return [Token(word, lemma, "", tag, place, "") for place, (word, lemma, tag) in rows]


def tags_of(derivation: Derivation) -> Sequence[str]:
    """A part-of-speech tag for each word, for the formats that must have one."""
    tags = unspaced(derivation.tags or [""] * len(derivation.words))
    if all(tags) and "|" not in "".join(tags):
        return tags
    return [tag.replace("|", "_") or UNKNOWN_TAG for tag in tags]


def lemmas_of(derivation: Derivation) -> Sequence[str]:
    """A lemma for each word. A word without one stands for itself."""
    pairs = zip(derivation.lemmas or derivation.words, derivation.words, strict=True)
    return [lemma or word for lemma, word in pairs]


def entities_of(derivation: Derivation) -> Sequence[str]:
    """An IOB tag for each word."""
    return derivation.entities or ["O"] * len(derivation.words)


def columns_of(derivation: Derivation) -> list[Sequence[str]]:
    """C&C's columns: words, lemmas, tags, chunks and entities."""
    words, lemmas, tags = derivation.words, lemmas_of(derivation), tags_of(derivation)
    return [words, lemmas, tags, chunks(derivation), entities_of(derivation)]


def pieces_of(derivation: Derivation) -> Sequence[Node]:
    """The one tree of a complete derivation, or else the fragments."""
    return derivation.root.children if derivation.status == "fragments" else [derivation.root]


def nest(
    nodes: Iterable[Node],
    leaf: Callable[[Node], str],
    inner: Callable[[Node, str], str],
    between: str = " ",
) -> list[str]:
    """The text of each tree, from nodes in postorder. `inner` gets its children's texts, joined."""
    stack: list[str] = []
    for node in nodes:
        if not node.children:
            stack.append(leaf(node))
        elif len(node.children) == 1:
            stack[-1] = inner(node, stack[-1])
        else:
            stack.append(inner(node, f"{stack.pop(-2)}{between}{stack.pop()}"))
    return stack


def heading(name: str, derivation: Derivation) -> str:
    """The title over a picture: the record's name, and its score or why it is in fragments."""
    score = "" if derivation.score is None else f" score={derivation.score:.3f}"
    reason = "" if derivation.reason is None else f" fragments: {derivation.reason}"
    return " ".join(f"ID={name}{score}{reason}".split())
