"""Scores a pipeline on BioInfer's Stanford dependencies, as Yoshikawa et al. (2019) did.

The mapping was written from the first 100 sentences only.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_ccg.analysis.clearnlp import clearnlp_tree
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.analysis.word_tree import WordTree
from spacy_ccg.formats.lines import blocks, read_lines
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.lang.en import WORDS
from spacy_ccg.pipeline.trees import plain_doc
from spacy_ccg.training.scoring import derivations_of

# A label, a head and a dependent.
Relation = tuple[str, int, int]

SEEN = 100
_FOLDER = "domains/bioinfer/biomedical"
_RELATION = re.compile(r"\((\w+) \S+_(\d+) \S+_(\d+)\)")
_NUMBER = re.compile(r"[\d.,-]*\d|[IVX]+")
_BEFORE_NOUN = "compound", "amod", "nmod", "nummod"
_LABELS = {
    **dict.fromkeys(("compound", "amod"), "nmod"),
    **dict.fromkeys(("agent", "dative"), "prep"),
    **dict.fromkeys(("attr", "oprd", "acomp"), "dobj"),
    **dict.fromkeys(("npadvmod", "quantmod"), "advmod"),
    "nummod": "num",
    "pcomp": "pobj",
    "acl": "partmod",
    "relcl": "rcmod",
    "csubj": "nsubj",
    "parataxis": "ccomp",
    "expl": "nsubj",
}
_UNLISTED = "punct", "ROOT", "case"


def bioinfer_accuracy(data: Path, model: str | None = None) -> None:
    """Print the F1 on the sentences that the mapping was written from, on the rest, and on all."""
    matches = {name: Matches() for name in (f"The first {SEEN}", "The others", "All")}
    first, others, whole = matches.values()
    for number, (gold, derivation) in enumerate(parsed_bioinfer(data, model)):
        found = stanford_dependencies(derivation)
        for counts in (first if number < SEEN else others, whole):
            counts.add(gold, found)
    for name, counts in matches.items():
        print(f"{name}: {100 * counts.f1:.2f}")


def parsed_bioinfer(data: Path, model: str | None) -> Iterator[tuple[set[Relation], Derivation]]:
    """Each sentence's gold relations, and the derivation of its gold tokens."""
    nlp = parsing_pipeline(model)
    texts = (text.split() for _, text in read_lines(data / _FOLDER / "BioInfer_test.raw"))
    derivations = derivations_of(nlp, (plain_doc(nlp.vocab, words) for words in texts))
    # The file of relations ends in another parser's scores.
    gold = blocks(read_lines(data / _FOLDER / "BioInfer_test.gold.sd"))
    for derivation, block in zip(derivations, gold, strict=False):
        rows = (row for _, text in block for row in _RELATION.findall(text))
        yield {(label, int(head), int(word)) for label, head, word in rows}, derivation


def stanford_dependencies(derivation: Derivation) -> set[Relation]:
    """The relations of the derivation's ClearNLP tree, in BioInfer's variant of Stanford's."""
    tree = clearnlp_tree(derivation)
    for rearrange in (_flatten_modifiers, _number_after_noun, _flatten_conjuncts, _copula, _idiom):
        for word in tree.bottom_up():
            rearrange(tree, derivation, word)
    found = {
        (_label(tree, derivation, word), head, word)
        for word, head in enumerate(tree.heads)
        if head != word and tree.labels[word] not in _UNLISTED
    }
    return found | {*_relatives(tree, derivation), *_controlled_subjects(tree, derivation)}


def _flatten_modifiers(tree: WordTree, derivation: Derivation, word: int) -> None:
    """All the words before a noun modify it: "actin filament core bundles"."""
    if tree.labels[word] in _BEFORE_NOUN and word < tree.heads[word]:
        for child in tree.find(word, *_BEFORE_NOUN):
            tree.attach(child, tree.heads[word])


def _number_after_noun(tree: WordTree, derivation: Derivation, word: int) -> None:
    """The noun heads "syntaxin 3"."""
    if _NUMBER.fullmatch(derivation.words[word]) and word - 1 in tree.find(word, *_BEFORE_NOUN):
        tree.promote(word - 1, "nummod")


def _flatten_conjuncts(tree: WordTree, derivation: Derivation, word: int) -> None:
    """Each conjunct and conjunction hangs from the first conjunct."""
    if tree.labels[word] == "conj":
        for child in tree.find(word, "conj", "cc"):
            if child > word:
                tree.attach(child, tree.heads[word])


def _copula(tree: WordTree, derivation: Derivation, word: int) -> None:
    """The predicate heads "is essential"."""
    is_be = derivation.words[word].lower() in WORDS["be"] and not tree.find(word, "expl")
    if is_be and (predicates := tree.find(word, "attr", "acomp")):
        tree.promote(predicates[-1], "cop")


def _idiom(tree: WordTree, derivation: Derivation, word: int) -> None:
    """The preposition heads "in vitro", and the last word "rather than"."""
    pair = " ".join(derivation.words[word - 1 : word + 1]).lower()
    if word and pair in ("in vitro", "in vivo", "in situ"):
        if tree.heads[word - 1] == word:
            tree.promote(word - 1, "dep")
        tree.attach(word, word - 1)
        tree.labels[word] = "dep"
        is_before_noun = word < tree.heads[word - 1] <= word + 3
        tree.labels[word - 1] = "nmod" if is_before_noun else "prep"
    elif word and pair in ("such as", "rather than", "due to"):
        if tree.heads[word] == word - 1:
            tree.promote(word, "dep")
        tree.attach(word - 1, word)
        tree.labels[word - 1] = "dep"


def _label(tree: WordTree, derivation: Derivation, word: int) -> str:
    label, head = tree.labels[word], tree.heads[word]
    if label in _BEFORE_NOUN and _NUMBER.fullmatch(derivation.words[word]):
        return "num"
    if label == "mark" and derivation.words[word].lower() in ("that", "whether"):
        return "complm"
    if label == "advcl" and not tree.find(word, "mark", "nsubj", "nsubjpass"):
        return "xcomp" if _is_infinitive(tree, derivation, word) else "partmod"
    if label == "amod" and word > head:
        return "amod"
    return _LABELS.get(label, label)


def _is_infinitive(tree: WordTree, derivation: Derivation, verb: int) -> bool:
    return any(derivation.words[word].lower() == "to" for word in tree.find(verb, "aux"))


def _relatives(tree: WordTree, derivation: Derivation) -> Iterator[Relation]:
    """A relative pronoun belongs to its verb and to its noun too."""
    for word, tag in enumerate(derivation.tags):
        verb = next((own for own in tree.path(word) if tree.labels[own] == "relcl"), None)
        if tag in ("WDT", "WP", "WP$", "WRB") and verb is not None and word < verb:
            yield "rel", verb, word
            if tag != "WRB":
                yield "ref", tree.heads[verb], word


def _controlled_subjects(tree: WordTree, derivation: Derivation) -> Iterator[Relation]:
    """The subject of an infinitive is that of the verb above it."""
    with_subject = {link.predicate for link in dependencies(derivation) if link.slot == 1}
    for verb, head in enumerate(tree.heads):
        if _is_infinitive(tree, derivation, verb) and verb in with_subject:
            yield from (("xsubj", verb, own) for own in tree.find(head, "nsubj", "nsubjpass"))
