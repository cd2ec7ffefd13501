"""The way from a source tree to a derivation."""

from collections.abc import Sequence

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.treebank.backend import derive_sentence
from spacy_ccg.treebank.brackets.complements import Complements
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree, fluent_words
from spacy_ccg.treebank.constructions import analyse_sentence
from spacy_ccg.treebank.dependency.editing import without_disfluencies
from spacy_ccg.treebank.dependency.graph import build_graph
from spacy_ccg.treebank.dependency.projection import project
from spacy_ccg.treebank.dependency.universal import from_universal, is_universal
from spacy_ccg.treebank.passes import (
    BRACKET_PASSES,
    DEPENDENCY_PASSES,
    SHAPING_PASSES,
    Watcher,
    run_passes,
)
from spacy_ccg.treebank.phrases import Unconvertible


def _ignore(name: str, stage: object) -> None:
    pass


def convert_brackets(
    tree: Tree, complements: Complements | None = None, watch: Watcher = _ignore
) -> Derivation:
    """Derive a Penn-style tree, less its disfluencies. The tree is used up.

    Args:
        complements: Decides which prepositional phrases are complements, if the source does not.
        watch: Is given the name of each stage, and a printable form of the sentence after it.

    Raises:
        Unconvertible: With the cause.
    """
    sentence = Bracketing(tree, fluent_words(tree))
    run_passes(BRACKET_PASSES, sentence, watch)
    return _derive(sentence, complements, watch)


def convert_dependencies(
    tokens: Sequence[Token], complements: Complements | None = None, watch: Watcher = _ignore
) -> Derivation:
    """The same for a UD or ClearNLP tree with Penn tags."""
    tokens = without_disfluencies(tokens)
    top, words = build_graph(tokens)
    if is_universal(tokens):
        run_passes([from_universal], top, watch)
    run_passes(DEPENDENCY_PASSES, top, watch)
    sentence = Bracketing(Tree("TOP", [project(root) for root in top.children]), words)
    watch("project", sentence)
    return _derive(sentence, complements, watch)


def _derive(sentence: Bracketing, complements: Complements | None, watch: Watcher) -> Derivation:
    words = sentence.words
    forms, tags = tuple(word.word for word in words), tuple(word.label for word in words)
    run_passes(SHAPING_PASSES, sentence, watch)
    if complements is not None:
        run_passes([complements.tag_complements], sentence, watch)
    phrase = analyse_sentence(sentence.root)
    watch("analyse", phrase)
    root = derive_sentence(phrase)
    if [leaf.start for leaf in root.leaves()] != list(range(len(words))):
        raise Unconvertible("words out of order")
    return Derivation(forms, root, tags=tags)
