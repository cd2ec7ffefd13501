"""Assembles each model's training and development data from the treebank."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from multiprocessing import Pool
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.workflow import augment
from spacy_ccg.workflow.build import predicted_trees
from spacy_ccg.workflow.pairs import Pair, read_pairs, write_pairs
from spacy_ccg.workflow.sources import GOLD, UNIVERSAL
from spacy_ccg.workflow.texts import TEXTS

_SPOKEN = ("eslspok", "childes")
# News and questions, whose ClearNLP trees the gold sources have few of.
_CONVERTER_TEXTS = ("onestop", "questions")
_DEV_SENTENCES = 250

Recipe = Callable[[Path, str, str, random.Random], Iterable[Pair]]


def _restyle(pair: Pair, source: str, chance: random.Random) -> Pair:
    if chance.random() < 0.5:
        pair = augment.join_hyphens(pair)
    style = chance.random()
    if style < (0.5 if source in _SPOKEN else 0.02 if source == "craft" else 0.08):
        return augment.as_transcript(pair)
    if style > 0.99:
        return augment.recase(pair, chance.choice([str.capitalize, str.upper]))
    return augment.strip_full_stop(pair) if style > 0.93 else pair


def _for_converter(work: Path, source: str, split: str, chance: random.Random) -> Iterator[Pair]:
    """Each derivation with its gold tree, and with the trees that real parsers give it."""
    guesses = [predicted_trees(folder / f"{source}.{split}") for folder in _reparsed(work)]
    for pair in read_pairs(work / f"treebank/{source}.{split}.spacy"):
        words = pair.derivation.words
        variants = [Pair(trees[words], pair.derivation) for trees in guesses if words in trees]
        if source in UNIVERSAL and chance.random() < 0.4:
            variants.append(augment.as_version_1(pair))
        elif pair.tokens[0].label:
            variants.append(pair)
        for variant in variants:
            variant = _restyle(variant, source, chance)
            # Users' UD trees often lack fine tags; spaCy's, whose root is "ROOT", never do.
            is_universal = source in UNIVERSAL and all(t.label != "ROOT" for t in variant.tokens)
            if chance.random() < (0.4 if is_universal else 0.05):
                variant = augment.without_fields(variant, "tag")
            elif chance.random() < 0.05:
                variant = augment.without_fields(variant, "pos")
            yield variant


def _reparsed(work: Path) -> list[Path]:
    return sorted((work / "reparsed").iterdir())


def _for_parser(
    labelled_text: str, work: Path, source: str, split: str, chance: random.Random
) -> Iterator[Pair]:
    folder = labelled_text if source in TEXTS else "treebank"
    for pair in read_pairs(work / f"{folder}/{source}.{split}.spacy"):
        if source == "craft":
            pair = augment.without_fields(pair, "pos", "lemma")  # It has conventions of its own.
        # Gold general text is scarce, so it counts twice.
        for _ in range(2 if source in ("ewt", "gum", "masc") and split == "train" else 1):
            yield _restyle(pair, source, chance)


_RECIPES: dict[str, tuple[Recipe, tuple[str, ...]]] = {
    "converter": (_for_converter, _CONVERTER_TEXTS),
    "parser": (partial(_for_parser, "distilled"), tuple(TEXTS)),
    # The same text as the rules label it, which needs no converter.
    "rules": (partial(_for_parser, "treebank"), tuple(TEXTS)),
}


def mix(work: Path, component: str) -> None:
    """Write corpus/COMPONENT/train and corpus/COMPONENT/dev under `work`."""
    if component not in _RECIPES:
        raise CCGError(f"there is no corpus {component!r}, only {', '.join(_RECIPES)}")
    parts = [(source, "train") for source in (*GOLD, *_RECIPES[component][1])]
    parts += [
        (source, "dev") for source in GOLD if (work / f"treebank/{source}.dev.spacy").exists()
    ]
    with Pool() as pool:
        pool.map(partial(_mix_part, work, component), parts, 1)


def _mix_part(work: Path, component: str, part: tuple[str, str]) -> None:
    source, split = part
    pairs = _RECIPES[component][0](work, source, split, random.Random(source))
    if split == "dev":
        pairs = islice(pairs, 0, 3 * _DEV_SENTENCES, 3)
    write_pairs(pairs, work / f"corpus/{component}/{split}/{source}.spacy")
