"""Reads a user's AUTO treebank, with any dependency trees and PARG files of its sentences."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto, parg
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Category, Derivation
from spacy_ccg.jobs.files import Endings, find_files
from spacy_ccg.training.pairs import Pair, without_tree
from spacy_ccg.training.progress import say
from spacy_ccg.training.scoring import Reference, references_of
from spacy_ccg.treebank.dependency.editing import without

SPLITS = ("train", "dev", "test")
# CCGbank's sections, as everyone splits them.
_SECTIONS = {"00": "dev", "23": "test", **{f"{n:02}": "train" for n in range(2, 22)}}
_QUOTES = ("``", "''", "`", '"', "“", "”")
# PARG files leave a kind of dependency out if they list less than this share of it.
_LISTED_SHARE = 0.1

Trees = dict[tuple[str, ...], list[Token]]


class Treebank(NamedTuple):
    """The sentences of each split, and the references for those splits that are scored."""

    pairs: dict[str, list[Pair]]
    references: dict[str, list[Reference]]
    has_trees: bool


def read_treebank(treebank: Path, trees: Path | None, pargs: Path | None = None) -> Treebank:
    """An AUTO file's folder gives its split: train, dev or test, or a CCGbank section.

    Without a folder for training, every tenth sentence is for development. With `trees`, only the
    sentences that have one are kept. With `pargs`, the dependencies to score on are those there.
    """
    paths = find_files([treebank], Endings((".auto",)))
    names = [_SECTIONS.get(name := path.parent.name.lower(), name) for path in paths]
    if "train" in names:
        found = {
            split: _read(path for path, name in zip(paths, names, strict=True) if name == split)
            for split in SPLITS
        }
    else:
        whole = _read(paths)
        found = {"train": [own for n, own in enumerate(whole, 1) if n % 10], "dev": whole[9::10]}
    known = None if trees is None else _read_trees(trees)
    if known is not None:
        found = {s: [own for own in found[s] if _key(own.derivation.words) in known] for s in found}
    if not found["train"]:
        cause = "a complete derivation" if trees is None else f"the words of a tree in {trees}"
        raise CCGError(f"{treebank} has no sentence to train on: none has {cause}")
    pairs = {split: [_pair(own.derivation, known) for own in found[split]] for split in found}
    scored = {split: _references(found[split], pargs) for split in SPLITS[1:] if found.get(split)}
    return Treebank(pairs, scored, known is not None)


class _Named(NamedTuple):
    file: Path
    name: str
    derivation: Derivation


def _read(paths: Iterable[Path]) -> list[_Named]:
    return [
        _Named(path, entry.name, entry.derivations[0])
        for path in paths
        for entry in auto.read(read_lines(path), path, on_fault=_leave_out)
        if entry.derivations[0].status == "complete"
    ]


def _leave_out(fault: CCGError) -> None:
    say(f"left out: {fault}")


def _pair(derivation: Derivation, trees: Trees | None) -> Pair:
    if trees is None:
        return without_tree(derivation)
    both = zip(trees[_key(derivation.words)], derivation.words, strict=True)
    return Pair([token._replace(form=word) for token, word in both], derivation)


def _references(sentences: list[_Named], pargs: Path | None) -> list[Reference]:
    """As in the published figures, the kinds of dependency that PARG leaves out are not scored."""
    references = references_of(own.derivation for own in sentences)
    if pargs is None:
        return references
    stems = {own.file.stem for own in sentences}
    given = {
        (path.stem, name): annotation.dependencies or []
        for path in find_files([pargs], Endings((".parg",)))
        if path.stem in stems
        for name, annotation in parg.read_named(read_lines(path), path)
    }
    listed, made = [], Counter[tuple[Category, int]]()
    for (file, name, _), reference in zip(sentences, references, strict=True):
        if (file.stem, name) not in given:
            raise CCGError(f"{pargs} has no {file.stem}.parg with the sentence {name!r} of {file}")
        listed.append(given[file.stem, name])
        made.update(own[1:3] for own in reference.dependencies or ())
    kept = Counter(own[1:3] for dependencies in listed for own in dependencies)
    ignored = frozenset(kind for kind in made if kept[kind] < _LISTED_SHARE * made[kind])
    both = zip(references, listed, strict=True)
    return [reference._replace(dependencies=own, ignored=ignored) for reference, own in both]


def _read_trees(folder: Path) -> Trees:
    trees: Trees = {}
    for path in find_files([folder], Endings((".conllu", ".conllup", ".conllx", ".conll"))):
        for tokens, _, _, fault, _ in read_conllu(read_lines(path), path):
            if fault is not None:
                _leave_out(fault)
                continue
            # CCGbank drops the quotation marks that dependency trees of the same text have.
            quotes = {i for i, t in enumerate(tokens) if t.form in _QUOTES or t.tag in _QUOTES}
            for variant in (without(tokens, quotes), tokens):
                trees[_key(tuple(token.form for token in variant))] = variant
    return trees


def _key(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(auto.unescape(word).replace("\\", "").lower() for word in words)
