"""The way from a source tree to a derivation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.treebank.backend import derive_sentence
from spacy_ccg.treebank.brackets.complements import Classifier, tagging_complements
from spacy_ccg.treebank.brackets.nouns import flatten_compounds, flatten_heads
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree, fluent_words
from spacy_ccg.treebank.constructions import analyse_sentence
from spacy_ccg.treebank.dependency.editing import without_disfluencies
from spacy_ccg.treebank.dependency.graph import build_graph
from spacy_ccg.treebank.dependency.projection import project
from spacy_ccg.treebank.dependency.universal import is_universal
from spacy_ccg.treebank.passes import (
    BRACKET_PASSES,
    DEPENDENCY_PASSES,
    SHAPING_PASSES,
    UNIVERSAL_PASSES,
    Watcher,
    run_passes,
)
from spacy_ccg.treebank.phrases import Unconvertible


def _ignore(name: str, stage: object) -> None:
    pass


class Options(NamedTuple):
    """How to convert a sentence.

    Attributes:
        complements: Decides which phrases are complements, for a source that does not mark them.
        keeps_compounds: Keep the brackets of "(lung cancer) ward", which CCGbank lacks.
        watch: Is given the name of each stage, and a printable form of the sentence after it.
    """

    complements: Classifier | None = None
    keeps_compounds: bool = False
    watch: Watcher = _ignore


_DEFAULTS = Options()


def convert_brackets(tree: Tree, options: Options = _DEFAULTS) -> Derivation:
    """Derive a Penn-style tree, less its disfluencies. The tree is used up.

    Raises:
        Unconvertible: With the cause.
    """
    sentence = Bracketing(tree, fluent_words(tree))
    run_passes(BRACKET_PASSES, sentence, options.watch)
    return _derive(sentence, options)


def convert_dependencies(tokens: Sequence[Token], options: Options = _DEFAULTS) -> Derivation:
    """The same for a UD or ClearNLP tree with Penn tags."""
    tokens = without_disfluencies(tokens)
    top, words = build_graph(tokens)
    if is_universal(tokens):
        run_passes(UNIVERSAL_PASSES, top, options.watch)
    run_passes(DEPENDENCY_PASSES, top, options.watch)
    sentence = Bracketing(Tree("TOP", [project(root) for root in top.children]), words)
    options.watch("project", sentence)
    return _derive(sentence, options)


def shaped_brackets(tree: Tree) -> Tree:
    """A Penn-style tree as a classifier of complements sees it. The tree is used up."""
    sentence = Bracketing(tree, fluent_words(tree))
    run_passes([*BRACKET_PASSES, *SHAPING_PASSES], sentence, _ignore)
    return sentence.root


def _derive(sentence: Bracketing, options: Options) -> Derivation:
    words = sentence.words
    forms, tags = tuple(word.word for word in words), tuple(word.label for word in words)
    flatten = flatten_heads if options.keeps_compounds else flatten_compounds
    passes: list[Callable[[Bracketing], None]] = [*SHAPING_PASSES, flatten]
    if options.complements is not None:
        passes.append(tagging_complements(options.complements))
    run_passes(passes, sentence, options.watch)
    phrase = analyse_sentence(sentence.root)
    options.watch("analyse", phrase)
    root = derive_sentence(phrase)
    if [leaf.start for leaf in root.leaves()] != list(range(len(words))):
        raise Unconvertible("words out of order")
    return Derivation(forms, root, tags=tags)
