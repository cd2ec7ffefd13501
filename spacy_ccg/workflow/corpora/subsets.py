"""Cuts the downloads down to the data behind the bundled weights and the figures."""

from collections.abc import Iterable
from pathlib import Path

from spacy_ccg.formats import supertags
from spacy_ccg.formats.auto import unescape
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import blocks, read_lines
from spacy_ccg.grammar.tables import read_classes
from spacy_ccg.training.pairs import sentence_key

# For the folder of a download, patterns for the files that are unpacked.
SUBSETS = read_classes(__package__, "subsets.txt")

_GENIA_GOLD = "paper/biomedical/GENIA1000.staggedgold"
_GENIA_SCORED = 500


def cut_genia(data: Path) -> None:
    """Take GENIA1000's sentences out of the GENIA trees, and keep its first 500 to score on."""
    gold = data / _GENIA_GOLD
    lines = [line for line in read_lines(gold) if list(supertags.read([line], gold))]
    held_out = {_key(sentence.words or ()) for sentence in supertags.read(lines, gold)}
    for path in (data / "genia").glob("*.conllu"):
        kept = (
            "".join(f"{text}\n" for _, text in block) + "\n"
            for block in blocks(read_lines(path))
            for tree in read_conllu(block, path)
            if _key(token.form for token in tree.tokens) not in held_out
        )
        path.write_text("".join(kept), encoding="utf-8")
    gold.write_text("".join(f"{text}\n" for _, text in lines[:_GENIA_SCORED]), encoding="utf-8")


def _key(words: Iterable[str]) -> str:
    return sentence_key(map(unescape, words))
