"""Turns a user's AUTO treebank, and any dependency trees of its sentences, into training data."""

import sys
from collections.abc import Iterator
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.treebank.dependency.editing import without
from spacy_ccg.workflow.pairs import Pair, without_tree, write_pairs
from spacy_ccg.workflow.sources import SPLITS

# CCGbank's sections, as everyone splits them.
_SECTIONS = {"00": "dev", "23": "test", **{f"{n:02}": "train" for n in range(2, 22)}}
_QUOTES = ("``", "''", "`", '"', "“", "”")

Trees = dict[tuple[str, ...], list[Token]]


def import_treebank(treebank: Path, trees: Path | None, output: Path) -> None:
    """Write parser/SPLIT.spacy under `output`, and converter/SPLIT.spacy if there are trees.

    An AUTO file's folder gives its split: train, dev or test, or a CCGbank section.
    """
    paths: dict[str, list[Path]] = {split: [] for split in SPLITS}
    for path in _files(treebank, ".auto"):
        folder = path.parent.name.lower()
        paths.get(_SECTIONS.get(folder, folder), []).append(path)
    if missing := [split for split in ("train", "dev") if not paths[split]]:
        raise CCGError(
            f"{treebank} has no .auto files for {missing[0]}: put them in folders named train, "
            "dev and test, or in CCGbank's sections (02 to 21, 00 and 23)"
        )
    known = {} if trees is None else _read_trees(trees)
    for split in SPLITS:
        gold = [derivation for path in paths[split] for derivation in _derivations(path)]
        matched = [Pair(_reworded(known[k], d), d) for d in gold if (k := _key(d.words)) in known]
        write_pairs(map(without_tree, gold), output / f"parser/{split}.spacy")
        print(f"{split}: {len(gold):,} derivations, {len(matched):,} with a dependency tree")
        if trees is not None:
            if gold and not matched:
                raise CCGError(f"no tree in {trees} has the words of a {split} sentence")
            write_pairs(matched, output / f"converter/{split}.spacy")


def _files(path: Path, suffix: str) -> list[Path]:
    if not path.exists():
        raise CCGError(f"{path} does not exist")
    return (
        [path]
        if path.is_file()
        else sorted(p for p in path.rglob("*") if p.suffix.lower() == suffix)
    )


def _derivations(path: Path) -> Iterator[Derivation]:
    def skip(fault: CCGError) -> None:
        print(f"left out: {fault}", file=sys.stderr)

    best = (entry.derivations[0] for entry in auto.read(read_lines(path), path, on_fault=skip))
    return (derivation for derivation in best if derivation.status == "complete")


def _read_trees(folder: Path) -> Trees:
    trees: Trees = {}
    for path in _files(folder, ".conllu"):
        for tokens, _, _, fault, _ in read_conllu(read_lines(path), path):
            if fault is not None:
                print(f"left out: {fault}", file=sys.stderr)
                continue
            # CCGbank drops the quotation marks that dependency trees of the same text have.
            quotes = {i for i, t in enumerate(tokens) if t.form in _QUOTES or t.tag in _QUOTES}
            for variant in (without(tokens, quotes), tokens):
                trees[_key(tuple(token.form for token in variant))] = variant
    return trees


def _key(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(auto.unescape(word).replace("\\", "").lower() for word in words)


def _reworded(tokens: list[Token], derivation: Derivation) -> list[Token]:
    return [token._replace(form=w) for token, w in zip(tokens, derivation.words, strict=True)]
