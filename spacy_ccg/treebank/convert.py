"""The way from a source tree to a derivation."""

from collections.abc import Sequence

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.treebank.backend import derive_sentence
from spacy_ccg.treebank.brackets.clusters import group_clusters
from spacy_ccg.treebank.brackets.complements import Complements
from spacy_ccg.treebank.brackets.coordination import group_coordinations
from spacy_ccg.treebank.brackets.hyphens import group_hyphenated
from spacy_ccg.treebank.brackets.punctuation import place_punctuation, remove_punctuation
from spacy_ccg.treebank.brackets.traces import resolve_traces
from spacy_ccg.treebank.brackets.tree import Tree, fluent_words
from spacy_ccg.treebank.constructions import analyse_sentence
from spacy_ccg.treebank.dependency import project_sentence
from spacy_ccg.treebank.dependency.editing import without_disfluencies
from spacy_ccg.treebank.phrases import Unconvertible


def convert_brackets(tree: Tree, complements: Complements | None = None) -> Derivation:
    """Derive a Penn-style tree, less its disfluencies. The tree is used up.

    Raises:
        Unconvertible: With the cause.
    """
    words = fluent_words(tree)
    resolve_traces(tree)
    return _derive(tree, words, complements)


def convert_dependencies(
    tokens: Sequence[Token], complements: Complements | None = None
) -> Derivation:
    """Derive a UD or ClearNLP tree with Penn tags, less its disfluencies.

    Raises:
        Unconvertible: With the cause.
    """
    return _derive(*project_sentence(without_disfluencies(tokens)), complements)


def _derive(tree: Tree, words: list[Tree], complements: Complements | None) -> Derivation:
    forms, tags = tuple(word.word for word in words), tuple(word.label for word in words)
    remove_punctuation(tree)
    group_clusters(tree)
    group_hyphenated(tree, words)
    place_punctuation(tree, words)
    group_coordinations(tree)
    if complements is not None:
        complements.mark(tree)
    root = derive_sentence(analyse_sentence(tree))
    if [leaf.start for leaf in root.leaves()] != list(range(len(words))):
        raise Unconvertible("words out of order")
    return Derivation(forms, root, tags=tags)
