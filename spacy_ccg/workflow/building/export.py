"""Writes the open CCGbank as AUTO files, with each sentence's dependency tree and the credits."""

from importlib.resources import files
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto
from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.formats.entry import Entry
from spacy_ccg.training.pairs import read_pairs


def export(treebank: Path, output: Path) -> None:
    """Write SPLIT/SOURCE.auto, SPLIT/SOURCE.conllu where the source has trees, and CREDITS.txt."""
    paths = sorted(treebank.glob("*.spacy"))
    if not paths:
        raise CCGError(f"{treebank} holds no treebank; run 'spacy project run treebank' first")
    for path in paths:
        source, split = path.stem.split(".")
        named = {f"{source}.{split}.{n}": pair for n, pair in enumerate(read_pairs(path), 1)}
        texts = {
            "auto": [auto.write(Entry(name, [pair.derivation])) for name, pair in named.items()],
            "conllu": [write_conllu(name, t) for name, (t, _) in named.items() if t[0].label],
        }
        (output / split).mkdir(parents=True, exist_ok=True)
        for suffix, records in texts.items():
            if records:
                (output / split / f"{source}.{suffix}").write_text("".join(records), "utf-8")
    (output / "CREDITS.txt").write_bytes((files("spacy_ccg") / "bundled/CREDITS.txt").read_bytes())
