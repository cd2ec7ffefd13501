"""Assembles each model's training and development data from the treebank."""

import random
import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.workers import map_in_workers
from spacy_ccg.models.states import STORED
from spacy_ccg.pipeline.trees import plain_doc, read_tokens
from spacy_ccg.training import augment
from spacy_ccg.training.lessons import VARIED
from spacy_ccg.training.pairs import Pair, read_pairs, write_pairs, write_pairs_with_states
from spacy_ccg.training.styles import restyle
from spacy_ccg.workflow.building.annotate import WORKERS, annotate, load_annotator, read_shards
from spacy_ccg.workflow.building.build import (
    CONVERTED_TEXTS,
    FOR_CONVERTER,
    JOINED,
    parsers_trees,
    predicted_trees,
)
from spacy_ccg.workflow.corpora.sources import GOLD, MARK_COMPLEMENTS, SPOKEN, UNIVERSAL

_DEV_SENTENCES = 250
# The share of CRAFT's gold trees that also stand in for a good parser's.
_GOLD_AS_PARSED = 0.3
# Of these sources, a model that is given trees needs only one sentence in so many.
_STRIDES = {"short": 3}
# One sentence in so many is offered to `restyle` for the model "accurate".
_RESTYLED = 3
# The converter learns from one labelled passage in so many, and of its sentences one in so many
# keeps the transformer pipeline's tree.
_LABELLED_STRIDE, _KEPT_TREES = 8, 4

Part = tuple[str, str]


def _treebank(work: Path, folder: str, part: Part) -> Iterable[Pair]:
    source, split = part
    pairs = read_pairs(work / f"{folder}/{source}.{split}.spacy", _STRIDES.get(source, 1))
    return islice(pairs, 0, 3 * _DEV_SENTENCES, 3) if split == "dev" else pairs


def _varied(pair: Pair, source: str, chance: random.Random) -> Pair:
    return restyle(pair, chance, source in SPOKEN) if chance.random() < VARIED else pair


def _to_obey(work: Path, part: Part, chance: random.Random) -> Iterator[Pair]:
    """Each derivation with the tree that it follows, as users' treebanks may have it."""
    source, is_universal = part[0], part[0] in (*UNIVERSAL, JOINED)
    for pair in _treebank(work, "obeyed", part):
        if is_universal and chance.random() < 0.25:
            pair = augment.as_version_1(pair)
        pair, lack = _varied(pair, source, chance), chance.random()
        # UD trees often lack fine tags, and some lack features too.
        if lack < (0.25 if is_universal else 0.05):
            pair = augment.without_fields(pair, "tag", "features")
        elif lack < 0.45 and is_universal:
            pair = augment.without_fields(pair, "tag")
        elif lack > 0.94:
            pair = augment.without_fields(pair, "pos", "features")
        yield pair


def _to_mend(work: Path, part: Part, chance: random.Random) -> Iterator[Pair]:
    """Each derivation with the trees that real parsers give its sentence."""
    source, guesses = part[0], parsers_trees(work, *part)
    for pair in _treebank(work, "treebank", part):
        trees = [own[pair.derivation.words] for own in guesses if pair.derivation.words in own]
        if source not in MARK_COMPLEMENTS:
            # The best gold keeps a tree from each parser, and the rest one tree.
            is_gold_too = pair.tokens[0].label and chance.random() < _GOLD_AS_PARSED
            trees = [chance.choice(trees)] if trees and not is_gold_too else [pair.tokens]
        for tokens in (own for own in trees if own[0].label):
            yield _varied(Pair(tokens, pair.derivation), source, chance)


def _mix_converter(work: Path, folder: Path, part: Part) -> None:
    chance = random.Random(part[0])
    write_pairs(_to_obey(work, part, chance), folder / f"{part[0]}-obey.spacy")
    if part[0] != JOINED:
        write_pairs(_to_mend(work, part, chance), folder / f"{part[0]}-mend.spacy", is_parsed=True)


def mix_labelled(work: Path, model: str) -> None:
    """Add a sample of the labelled text to the converter's corpus, with two parsers' trees.

    Most of its sentences get the trees of `model`, and the rest keep the transformer pipeline's.
    """
    shards = [p for p in work.glob("distilled/*/*.spacy") if p.parent.name not in FOR_CONVERTER]
    if not shards:
        raise CCGError(f"{work} has no labelled text: run the step 'distil' first")
    folder = work / "corpus/converter/train/labelled"
    shutil.rmtree(folder, ignore_errors=True)
    map_in_workers(partial(_mix_labelled, load_annotator(model), folder), shards, WORKERS)


def _mix_labelled(nlp: Language, folder: Path, shard: Path) -> None:
    source, found = shard.parent.name, read_pairs(shard, _LABELLED_STRIDE)
    pairs = [pair for pair in found if pair.derivation.reason is None]
    others = [pair for number, pair in enumerate(pairs) if number % _KEPT_TREES]
    given = (plain_doc(nlp.vocab, d.words, [t.space for t in tokens]) for tokens, d in others)
    parsed = (
        Pair(read_tokens(doc[:]), pair.derivation)
        for pair, doc in zip(others, nlp.pipe(given), strict=True)
    )
    chance = random.Random(f"{source} {shard.name[:6]}")
    varied = (_varied(pair, source, chance) for pair in chain(pairs[::_KEPT_TREES], parsed))
    write_pairs(varied, folder / f"{source}-{shard.name}", is_parsed=True)


def _restyled(work: Path, part: Part) -> Iterator[Pair]:
    """Variants of some sentences, which a transformer has to read afresh."""
    chance = random.Random(part[0])
    for pair in islice(_treebank(work, "treebank", part), 0, None, _RESTYLED):
        variant = restyle(pair, chance, part[0] in SPOKEN)
        if variant.derivation.words != pair.derivation.words:
            yield variant


def annotate_variants(work: Path, model: str) -> None:
    """Parse the variants of training sentences that the model "accurate" learns from."""
    nlp = load_annotator(model)
    for source in GOLD:
        sentences = (tokens for tokens, _ in _restyled(work, (source, "train")))
        given = (([t.form for t in s], [t.space for t in s]) for s in sentences)
        annotate(nlp, given, work / f"variants/{source}.train")


def _mix_accurate(work: Path, folder: Path, part: Part) -> None:
    """Each derivation with the transformer pipeline's tree and states."""
    name = ".".join(part)
    parsed = f"parsed/{part[0]}" if part[0] in CONVERTED_TEXTS else f"reparsed/trf/{name}"
    runs = [(_treebank(work, "treebank", part), work / parsed)]
    if part[1] == "train" and part[0] in GOLD:
        runs.append((_restyled(work, part), work / "variants" / name))

    def pairs() -> Iterator[tuple[Pair, bytes]]:
        for given, shards in runs:
            derivations = {derivation.words: derivation for _, derivation in given}
            for doc in read_shards(shards, states=True):
                if derivation := derivations.get(tuple(token.text for token in doc)):
                    yield Pair(read_tokens(doc[:]), derivation), doc.user_data[STORED]

    write_pairs_with_states(pairs(), folder / f"{part[0]}.spacy")


def _mix_parser(work: Path, folder: Path, part: Part) -> None:
    """The gold derivations, with the entities that the transformer pipeline found."""
    source, split = part
    named = predicted_trees(work / f"reparsed/trf/{source}.{split}")

    def pairs() -> Iterator[Pair]:
        for pair in read_pairs(work / f"treebank/{source}.{split}.spacy"):
            if source == "craft":
                pair = augment.without_fields(pair, "pos", "lemma")  # It has its own conventions.
            if guesses := named.get(pair.derivation.words):
                both = zip(pair.tokens, guesses, strict=True)
                pair = pair._replace(tokens=[t._replace(entity=g.entity) for t, g in both])
            yield pair

    chosen = islice(pairs(), 0, 3 * _DEV_SENTENCES, 3) if split == "dev" else pairs()
    write_pairs(chosen, folder / f"{source}.spacy")


# For each corpus: how to write a source's files, and its sources.
_CORPORA: dict[str, tuple[Callable[[Path, Path, Part], None], tuple[str, ...]]] = {
    "converter": (_mix_converter, (*GOLD, *FOR_CONVERTER)),
    "accurate": (_mix_accurate, (*GOLD, *CONVERTED_TEXTS)),
    "parser": (_mix_parser, GOLD),
}


def mix(work: Path, corpus: str) -> None:
    """Write corpus/CORPUS/train and corpus/CORPUS/dev under `work`."""
    if corpus not in _CORPORA:
        raise CCGError(f"there is no corpus {corpus!r}, only {', '.join(_CORPORA)}")
    parts = [(source, split) for split in ("train", "dev") for source in _CORPORA[corpus][1]]
    built = [part for part in parts if (work / f"treebank/{'.'.join(part)}.spacy").exists()]
    map_in_workers(partial(_mix_part, work, corpus), built, WORKERS)


def _mix_part(work: Path, corpus: str, part: Part) -> None:
    _CORPORA[corpus][0](work, work / f"corpus/{corpus}/{part[1]}", part)
