"""Builds the open CCGbank, and reports its coverage."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spacy_ccg.formats.tokens import Token
from spacy_ccg.jobs.workers import map_in_workers
from spacy_ccg.lang.en.tags import MARKS
from spacy_ccg.pipeline.trees import read_tokens
from spacy_ccg.training.own_treebank import SPLITS
from spacy_ccg.training.pairs import Pair, sentence_key, write_pairs
from spacy_ccg.treebank import Options, Unconvertible, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.complements import Classifier
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.contradictions import contradictions
from spacy_ccg.workflow.building.annotate import WORKERS, read_shards
from spacy_ccg.workflow.building.complements import ComplementClassifier
from spacy_ccg.workflow.corpora.held_out import held_out_keys
from spacy_ccg.workflow.corpora.sources import (
    GOLD,
    MARK_COMPLEMENTS,
    WITHOUT_TREES,
    gold_sentences,
    joined,
)

# Questions and reports of figures, whose ClearNLP trees the gold sources have few of.
CONVERTED_TEXTS = ("questions", "figures")
# The parser learns neither from these, which it gets as labelled text, nor from joined sentences.
JOINED = "joined"
FOR_CONVERTER = (*CONVERTED_TEXTS, JOINED)
# Of the trees that each parser gives a source without gold ones, the rules convert one in so many.
_STRIDE = 5


class Source(NamedTuple):
    """A sentence as a dependency tree, as brackets, or as both."""

    tokens: list[Token]
    brackets: Tree | None = None


def build_treebank(
    data: Path, work: Path, complements: ComplementClassifier, only: list[str] | None = None
) -> None:
    """Write two DocBins for each source and split, under `work`.

    treebank/SOURCE.SPLIT.spacy has the derivations as CCGbank would, with a .json report beside it.
    obeyed/SOURCE.SPLIT.spacy has those that say just what a dependency tree does, with its
    compounds' brackets.
    """
    parts = [(source, split) for source in GOLD for split in SPLITS]
    parts += [(name, "train") for name in FOR_CONVERTER]
    parts = [part for part in parts if not only or part[0] in only]
    build = partial(_build_part, data, work, complements, held_out_keys(data))
    map_in_workers(build, parts, WORKERS)


def predicted_trees(folder: Path) -> dict[tuple[str, ...], list[Token]]:
    """The trees that `annotate_treebanks` wrote to a folder, by their words."""
    trees = (read_tokens(doc[:]) for doc in read_shards(folder))
    return {tuple(token.form for token in tokens): tokens for tokens in trees}


def parsers_trees(work: Path, source: str, split: str) -> list[dict[tuple[str, ...], list[Token]]]:
    """The same for each parser, in the order of their names."""
    folders = sorted((work / "reparsed").iterdir())
    return [predicted_trees(folder / f"{source}.{split}") for folder in folders]


def source_sentences(
    data: Path, work: Path, source: str, split: str, held_out: frozenset[str]
) -> Iterator[Source]:
    """Each sentence of a treebank or parsed text. Training parts lose the held-out ones."""
    for sentence in _sentences(data, work, source, split):
        if split != "train" or sentence_key([t.form for t in sentence.tokens]) not in held_out:
            yield sentence


def _sentences(data: Path, work: Path, source: str, split: str) -> Iterator[Source]:
    if source in CONVERTED_TEXTS:
        for doc in read_shards(work / "parsed" / source):
            yield from (Source(read_tokens(sentence)) for sentence in doc.sents)
        return
    if source == JOINED:
        yield from map(Source, joined(data))
        return
    sentences = [Source(*sentence) for sentence in gold_sentences(data, source, split)]
    if any(not token.tag for tokens, _ in sentences for token in tokens):
        tagged = predicted_trees(work / f"reparsed/trf/{source}.{split}")
        for tokens, _ in sentences:
            for index, guess in enumerate(tagged.get(tuple(t.form for t in tokens), ())):
                tokens[index] = tokens[index]._replace(tag=tokens[index].tag or guess.tag)
    yield from sentences


def _convert(sentence: Source, options: Options) -> Pair:
    if sentence.brackets is None:
        derivation = convert_dependencies(sentence.tokens, options)
    else:
        derivation = convert_brackets(sentence.brackets.copy(), options)
    tagged = zip(sentence.tokens, derivation.tags, strict=True)
    # The builder's tags for marks are the same in all sources, and joining hyphens needs them.
    return Pair([t._replace(tag=tag) if tag in MARKS else t for t, tag in tagged], derivation)


def _obeying(sentence: Source, complements: Classifier, flat: Pair | None = None) -> list[Pair]:
    """The sentence with its compounds' brackets, unless that derivation contradicts the tree."""
    try:
        pair = flat
        if pair is None or _has_compound(sentence.tokens):
            pair = _convert(sentence, Options(complements, keeps_compounds=True))
    except Unconvertible:
        return []
    return [] if contradictions(*pair) else [pair]


def _has_compound(tokens: list[Token]) -> bool:
    """Whether a word before a noun has a dependent."""
    heads = (tokens[token.head] for token in tokens if token.label not in ("punct", "case", "cc"))
    return any(head.label.startswith(("compound", "nmod:desc", "amod")) for head in heads) or any(
        token.label == "nmod" and position < token.head for position, token in enumerate(tokens)
    )


def _build_part(
    data: Path,
    work: Path,
    complements: ComplementClassifier,
    held_out: frozenset[str],
    part: tuple[str, str],
) -> None:
    source, split = part
    sentences = list(source_sentences(data, work, source, split, held_out))
    if not sentences:
        return
    options = Options(
        complements.knowledge.is_habitual if source in MARK_COMPLEMENTS else complements
    )
    failures: Counter[str] = Counter()
    pairs: list[Pair] = []
    obeyed: list[Pair] = []
    for sentence in sentences:
        try:
            pairs.append(_convert(sentence, options))
        except Unconvertible as failure:
            failures[failure.cause] += 1
            continue
        if sentence.tokens[0].label:
            obeyed += _obeying(sentence, complements, pairs[-1])
    write_pairs(pairs, work / f"treebank/{source}.{split}.spacy")
    supertags = Counter(str(tag) for pair in pairs for tag in pair.derivation.supertags)
    report = {
        "sentences": len(sentences),
        "converted": len(pairs),
        "failures": dict(failures.most_common()),
        "supertags": dict(supertags.most_common()),
    }
    (work / f"treebank/{source}.{split}.json").write_text(json.dumps(report, indent=1))

    if source in WITHOUT_TREES:
        # A parser's tree can be obeyed too, and its mistakes teach that the tree decides.
        for start, trees in enumerate(parsers_trees(work, source, split)):
            for _, derivation in pairs[start::_STRIDE]:
                if derivation.words in trees:
                    obeyed += _obeying(Source(trees[derivation.words]), complements)
    write_pairs(obeyed, work / f"obeyed/{source}.{split}.spacy")
