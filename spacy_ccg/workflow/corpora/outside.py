"""The test sets that others made."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy_ccg.formats.comparison import read_annotations
from spacy_ccg.formats.lines import blocks, read_lines
from spacy_ccg.grammar import Category
from spacy_ccg.training.scoring import Reference, as_references

# Gold dependency trees that no model learns from.
UNSEEN = {
    "PUD": "ud/pud/en_pud-ud-test.conllu",
    "LinES": "domains/lines/en_lines-ud-dev.conllu",
    "CTeTex": "domains/ctetex/en_ctetex-ud-test.conllu",
}

_PROLOG_LEAF = re.compile(r"\bt\((?P<category>','|[^,]+), ?(?P<word>'(?:\\.|''|[^'])*'|[^,]+),")
_PROLOG_ATOMS = {"period": ".", "comma": ",", "colon": ":", "semi": ";", "conj": "conj"}


def _file(name: str) -> Callable[[Path], list[Reference]]:
    return lambda data: as_references(read_annotations(data / name))


def fracas(data: Path) -> list[Reference]:
    """The distinct sentences of FraCaS, with the supertags on which C&C and EasyCCG agree."""
    folder = data / "reference/langpro/ccg_sen_d"
    one, other = (dict(_prolog_sentences(folder / f"fracas_{n}ccg.pl")) for n in "oe")
    return [
        Reference(words, {i: tag for i, tag in enumerate(tags) if tag == other[words][i]})
        for words, tags in one.items()
        if words in other
    ]


def _prolog_sentences(path: Path) -> Iterator[tuple[tuple[str, ...], list[Category]]]:
    for term in re.split(r"^ccg\(", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        leaves = list(_PROLOG_LEAF.finditer(term))
        words = (re.sub(r"^'|'$|\\(?=')|'(?='.)", "", leaf["word"]) for leaf in leaves)
        yield tuple(words), [prolog_category(leaf["category"]) for leaf in leaves]


def prolog_category(text: str) -> Category:
    r"""A category from its spelling in Prolog, such as `s:dcl\np`."""

    def spell(atom: re.Match[str]) -> str:
        name = _PROLOG_ATOMS.get(atom[1], atom[1].upper())
        return f"{name}[{atom[2]}]" if atom[2] and atom[2].islower() else name

    return Category(re.sub(r"([a-z]+)(?::(\w+))?", spell, re.sub("[ ']", "", text)))


def news_lines(data: Path) -> list[str]:
    """Raw news, one sentence a line, with no annotation."""
    return [text for _, text in read_lines(data / "text/ntrex/NTREX-128/newstest2019-src.eng.txt")]


def wikigold(data: Path) -> list[tuple[tuple[str, ...], ...]]:
    """The words of some Wikipedia sentences, and their entity tags, such as "I-PER"."""
    lines = read_lines(data / "domains/wikigold/data/wikigold/CONLL-format/data/wikigold.conll.txt")
    sentences = (zip(*(text.split() for _, text in block), strict=True) for block in blocks(lines))
    return [columns for columns in map(tuple, sentences) if columns[0] != ("-DOCSTART-",)]


OUTSIDE: dict[str, Callable[[Path], list[Reference]]] = {
    "biomedical": _file("paper/biomedical/GENIA1000.staggedgold"),
    "questions": _file("paper/questionbank/questions/qus_train.staggedGold"),
    "geometry": _file("paper/geometry/geo-dev.auto"),
    "fracas": fracas,
}
