"""Assembles each model's training and development data from the treebank."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.workers import map_in_workers
from spacy_ccg.workflow import augment
from spacy_ccg.workflow.annotate import WORKERS
from spacy_ccg.workflow.build import parsers_trees
from spacy_ccg.workflow.pairs import Pair, read_pairs, write_pairs
from spacy_ccg.workflow.sources import GOLD, MARK_COMPLEMENTS, UNIVERSAL
from spacy_ccg.workflow.texts import TEXTS

_SPOKEN = ("eslspok", "childes")
# Questions and reports of figures, whose ClearNLP trees the gold sources have few of.
_CONVERTER_TEXTS = ("questions", "figures")
_DEV_SENTENCES = 250
# The share of CRAFT's gold trees that also stand in for a good parser's.
_GOLD_AS_PARSED = 0.3

Recipe = Callable[[Path, str, str, random.Random], Iterable[Pair]]


def _restyle(pair: Pair, source: str, chance: random.Random) -> Pair:
    if chance.random() < 0.5:
        pair = augment.join_hyphens(pair)
    style = chance.random()
    if style < (0.5 if source in _SPOKEN else 0.02 if source == "craft" else 0.08):
        return augment.as_transcript(pair)
    if style > 0.99:
        return augment.recase(pair, chance.choice([str.capitalize, str.upper]))
    is_short = len(pair.tokens) <= 5
    return augment.strip_full_stop(pair) if style > (0.6 if is_short else 0.93) else pair


def _to_obey(work: Path, source: str, split: str, chance: random.Random) -> Iterator[Pair]:
    """Each derivation with the tree that it follows, as users' treebanks may have it."""
    for pair in read_pairs(work / f"obeyed/{source}.{split}.spacy"):
        if source in UNIVERSAL and chance.random() < 0.25:
            pair = augment.as_version_1(pair)
        pair, lack = _restyle(pair, source, chance), chance.random()
        # UD trees often lack fine tags, and some lack features too.
        if lack < (0.25 if source in UNIVERSAL else 0.05):
            pair = augment.without_fields(pair, "tag", "features")
        elif lack < 0.45 and source in UNIVERSAL:
            pair = augment.without_fields(pair, "tag")
        elif lack > 0.94:
            pair = augment.without_fields(pair, "pos", "features")
        yield pair


def _to_mend(work: Path, source: str, split: str, chance: random.Random) -> Iterator[Pair]:
    """Each derivation with the trees that real parsers give its sentence."""
    guesses = parsers_trees(work, source, split)
    for pair in read_pairs(work / f"treebank/{source}.{split}.spacy"):
        trees = [own[pair.derivation.words] for own in guesses if pair.derivation.words in own]
        if source in MARK_COMPLEMENTS:
            # The best gold with the best parser's tree counts twice.
            trees += trees[-1:]
        elif pair.tokens[0].label:
            share = 1 if source in TEXTS else _GOLD_AS_PARSED if source == "craft" else 0.1
            trees += [pair.tokens] if chance.random() < share else []
        for tokens in trees:
            yield _restyle(Pair(tokens, pair.derivation), source, chance)


def _for_parser(
    labelled_text: str, work: Path, source: str, split: str, chance: random.Random
) -> Iterator[Pair]:
    folder = labelled_text if source in TEXTS else "treebank"
    for pair in read_pairs(work / f"{folder}/{source}.{split}.spacy"):
        if source == "craft":
            pair = augment.without_fields(pair, "pos", "lemma")  # It has conventions of its own.
        # Gold general text is scarce, so it counts twice.
        is_general = source in ("ewt", "gum", *MARK_COMPLEMENTS)
        for _ in range(2 if is_general and split == "train" else 1):
            yield _restyle(pair, source, chance)


# For each corpus: its recipes by the ends of their files' names, and its raw texts.
_CORPORA: dict[str, tuple[dict[str, Recipe], tuple[str, ...]]] = {
    "converter": ({"-obey": _to_obey, "-mend": _to_mend}, _CONVERTER_TEXTS),
    "parser": ({"": partial(_for_parser, "distilled")}, tuple(TEXTS)),
    # The same text as the rules label it, which needs no converter.
    "rules": ({"": partial(_for_parser, "treebank")}, tuple(TEXTS)),
}


def mix(work: Path, component: str) -> None:
    """Write corpus/COMPONENT/train and corpus/COMPONENT/dev under `work`."""
    if component not in _CORPORA:
        raise CCGError(f"there is no corpus {component!r}, only {', '.join(_CORPORA)}")
    recipes, texts = _CORPORA[component]
    with_dev = (source for source in GOLD if (work / f"treebank/{source}.dev.spacy").exists())
    splits = chain(((s, "train") for s in (*GOLD, *texts)), ((s, "dev") for s in with_dev))
    parts = [(source, split, ending) for source, split in splits for ending in recipes]
    map_in_workers(partial(_mix_part, work, component), parts, WORKERS)


def _mix_part(work: Path, component: str, part: tuple[str, str, str]) -> None:
    source, split, ending = part
    recipe = _CORPORA[component][0][ending]
    pairs = recipe(work, source, split, random.Random(source + ending))
    if split == "dev":
        pairs = islice(pairs, 0, 3 * _DEV_SENTENCES, 3)
    path = work / f"corpus/{component}/{split}/{source}{ending}.spacy"
    write_pairs(pairs, path, is_parsed=recipe is _to_mend)
