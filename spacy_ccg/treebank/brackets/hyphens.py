"""Hyphenated words, which some tokenizers split and others keep whole."""

from collections.abc import Iterator, Sequence

from spacy_ccg.lang.en.tags import ADJECTIVES, MARKS, NOUNS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag


def hyphenated_spans(tags: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of each run like "state - of - the - art"."""
    start = 0
    while start < len(tags):
        end = start + 1
        while (
            tags[start] not in MARKS
            and end + 1 < len(tags)
            and tags[end] == "HYPH"
            and tags[end + 1] not in MARKS
        ):
            end += 2
        if end > start + 1:
            yield start, end
        start = end


def group_hyphenated(sentence: Bracketing) -> None:
    """Make each run one constituent, so that it can be joined into one word afterwards."""
    root, words = sentence
    for start, end in hyphenated_spans([word.label for word in words]):
        parents = root.parents()
        parts = [word for word in words[start:end:2] if word in parents]
        if len(parts) * 2 - 1 != end - start or Tag.COMPOUND in parents[parts[0]].tags:
            continue
        anchor = min(reversed(parts), key=lambda word: _depth(word, parents))
        label = anchor.label
        if parents[anchor].label in ("NP", "NML") and label not in NOUNS | ADJECTIVES | VERBS:
            label = "CD" if all(part.label == "CD" for part in parts) else "NN"
        siblings = parents[anchor].children
        compound = siblings[siblings.index(anchor)] = Tree(label, tags={Tag.COMPOUND})
        root.remove(set(parts))
        compound.children = words[start:end]


def _depth(node: Tree, parents: dict[Tree, Tree]) -> int:
    return 1 + _depth(parents[node], parents) if node in parents else 0
