"""The gold treebanks, and the part of each that is for training, development and testing."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.formats.tokens import Token
from spacy_ccg.training.pairs import sentence_key
from spacy_ccg.treebank.brackets.tree import Tree, fluent_words, read_trees
from spacy_ccg.treebank.dependency.editing import without_disfluencies
from spacy_ccg.workflow.corpora.composed import composed_sentences
from spacy_ccg.workflow.corpora.joined import joined_sentences
from spacy_ccg.workflow.corpora.lexicon import Lexicon
from spacy_ccg.workflow.corpora.masc import masc3_files, respell_brackets, respell_words
from spacy_ccg.workflow.corpora.short import short_sentences
from spacy_ccg.workflow.corpora.texts import LICENSED_PREFIXES

# GUM's other genres are licensed for non-commercial use only.
_OPEN_GENRES = (
    *("academic", "bio", "conversation", "court", "interview"),
    *("news", "speech", "textbook", "vlog", "voyage"),
)


def read_treebank(path: Path) -> Iterator[list[Token]]:
    """The sound trees of a CoNLL-U file."""
    return (tree.tokens for tree in read_conllu(read_lines(path), path) if tree.fault is None)


def _trees(path: Path, respell: Callable[[str], str] = str) -> Iterator[Tree]:
    content = respell(path.read_text(encoding="utf-8", errors="replace"))
    # MASC has stray brackets between trees, so each tree is read apart from the line it starts on.
    for text in re.split(r"\n(?=\()", content):
        tree = next(read_trees(text, str(path)), None)
        if tree is not None and tree.words():
            yield tree


def _craft_articles(data: Path, split: str) -> list[str]:
    return (data / f"craft/articles/ids/craft-ids-{split}.txt").read_text().split()


def craft_brackets(data: Path, split: str) -> Iterator[Tree]:
    """Biomedical articles."""
    for article in _craft_articles(data, split):
        yield from _trees(data / f"craft/structural-annotation/treebank/penn/{article}.tree")


def craft_files(data: Path, split: str) -> list[Path]:
    """The CoNLL-U file of each article."""
    folder = data / "craft/structural-annotation/dependency/conllu"
    return [folder / f"{article}.conllu" for article in _craft_articles(data, split)]


def craft_dependencies(data: Path, split: str) -> Iterator[list[Token]]:
    """The same sentences as ClearNLP trees."""
    return chain.from_iterable(map(read_treebank, craft_files(data, split)))


def masc_brackets(data: Path, split: str) -> Iterator[Tree]:
    """General text. All of this first part of MASC is for training."""
    for path in sorted((data / "masc/PropBankNew/PennTreeBank").glob("*.mrg")):
        if split == "train" and not path.name.startswith(LICENSED_PREFIXES):
            yield from _trees(path)


def masc3_brackets(data: Path, split: str) -> Iterator[Tree]:
    """General text and speech in some twenty genres."""
    return chain.from_iterable(map(masc3_trees, masc3_files(data, split)))


def masc3_trees(path: Path) -> Iterator[Tree]:
    """The trees in one of its files."""
    for tree in _trees(path, respell_brackets):
        respell_words(tree)
        yield tree


def gum_files(data: Path, split: str) -> list[Path]:
    """The CoNLL-U file of each document in the open genres."""
    sections = re.split(r"^## ", (data / "gum/splits.md").read_text(), flags=re.MULTILINE)
    section = next(text for text in sections if text.split()[0] == split)
    names = re.findall(r"(GUM_([a-z]+)_\w+)", section)
    return [data / f"gum/dep/{name}.conllu" for name, genre in names if genre in _OPEN_GENRES]


def gum(data: Path, split: str) -> Iterator[list[Token]]:
    """Ten written and spoken genres."""
    return chain.from_iterable(map(read_treebank, gum_files(data, split)))


def childes(data: Path, split: str) -> Iterator[list[Token]]:
    """Speech with children. The per-child files overlap the dev file, which is kept out."""
    folder = data / "ud/childes"
    development = list(read_treebank(folder / "en_childes-ud-dev.conllu"))
    if split == "dev":
        yield from development
    elif split == "train":
        held_out = {sentence_key([token.form for token in tokens]) for tokens in development}
        for child in ("Adam", "Sarah"):
            for tokens in read_treebank(next(folder.rglob(f"{child}_Brown_eud_gold.conllu"))):
                if sentence_key([token.form for token in tokens]) not in held_out:
                    yield tokens


def composed(data: Path, split: str) -> Iterator[list[Token]]:
    """Rare constructions, put together from the phrases of EWT and GUM, for training only."""
    if split == "train":
        yield from composed_sentences(chain(UNIVERSAL["ewt"](data, split), gum(data, split)))


def short(data: Path, split: str) -> Iterator[list[Token]]:
    """Short sentences and noun phrases from a grammar over WordNet's words, for training only."""
    if split == "train":
        trees = chain(UNIVERSAL["ewt"](data, split), gum(data, split))
        yield from short_sentences(Lexicon(data / "wordnet", trees))


def joined(data: Path) -> Iterator[list[Token]]:
    """Long sentences from the clauses and phrases of EWT and GUM, for the converter's training."""
    trees = chain(UNIVERSAL["ewt"](data, "train"), gum(data, "train"))
    return joined_sentences(map(without_disfluencies, trees))


def _universal(name: str) -> Callable[[Path, str], Iterator[list[Token]]]:
    return lambda data, split: read_treebank(data / f"ud/{name}/en_{name}-ud-{split}.conllu")


BRACKETED: dict[str, Callable[[Path, str], Iterator[Tree]]] = {
    "craft": craft_brackets,
    "masc": masc_brackets,
    "masc3": masc3_brackets,
}
UNIVERSAL: dict[str, Callable[[Path, str], Iterator[list[Token]]]] = {
    "ewt": _universal("ewt"),
    "gum": gum,
    "atis": _universal("atis"),
    "eslspok": _universal("eslspok"),
    "childes": childes,
    "composed": composed,
    "short": short,
}
GOLD = (*BRACKETED, *UNIVERSAL)
SPOKEN = ("eslspok", "childes", "meetings", "earnings")
# The sources that tell complements from adjuncts, and those that have no dependency trees.
MARK_COMPLEMENTS = WITHOUT_TREES = ("masc", "masc3")


def gold_sentences(
    data: Path, source: str, split: str
) -> Iterator[tuple[list[Token], Tree | None]]:
    """Each fluent sentence, with its brackets if it has any. MASC's tokens have no heads."""
    if source in UNIVERSAL:
        yield from ((without_disfluencies(t), None) for t in UNIVERSAL[source](data, split) if t)
        return
    parallel = craft_dependencies(data, split) if source == "craft" else iter(())
    trees = {tuple(token.form for token in tokens): tokens for tokens in parallel}
    for tree in BRACKETED[source](data, split):
        if words := fluent_words(tree):
            plain = [Token(word.word, "", "", word.label, word.position or 0, "") for word in words]
            yield trees.get(tuple(word.word for word in words), plain), tree
