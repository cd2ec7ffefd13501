"""Inputs that the experiments in adaptation need, and that their sources lack."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import blocks, read_lines
from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en.tags import NOUNS

_FEWEST_USES = 5


def list_terms(trees: list[Path], output: Path) -> None:
    """Write a term dictionary: the noun compounds that recur as whole phrases, commonest first."""
    sentences = (tree.tokens for path in trees for tree in read_conllu(read_lines(path), path))
    counts = Counter(term for tokens in sentences for term in _compounds(tokens))
    output.parent.mkdir(parents=True, exist_ok=True)
    terms = (term for term, count in counts.most_common() if count >= _FEWEST_USES)
    output.write_text("".join(f"{term}\n" for term in terms), encoding="utf-8")


def _compounds(tokens: list[Token]) -> Iterator[str]:
    for end, head in enumerate(tokens):
        start = end
        while start and tokens[start - 1].label == "compound" and tokens[start - 1].head <= end:
            start -= 1
        if start < end and head.tag in NOUNS and head.label != "compound":
            yield " ".join(token.form.lower() for token in tokens[start : end + 1])


def split_treebank(trees: Path, first: Path, second: Path) -> None:
    """Write the two halves of a CoNLL-U file that has no splits of its own."""
    sentences = ["".join(f"{text}\n" for _, text in own) for own in blocks(read_lines(trees))]
    half = len(sentences) // 2
    for path, part in ((first, sentences[:half]), (second, sentences[half:])):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{sentence}\n" for sentence in part), encoding="utf-8")
