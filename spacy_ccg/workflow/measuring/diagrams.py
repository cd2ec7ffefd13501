"""Measures the parser for lambeq on lambeq's own two data sets."""

from pathlib import Path
from typing import Any

from spacy_ccg.formats.lines import read_lines

_FOLDER = "domains/lambeq/docs/examples/datasets"
_VERB, _ADJECTIVE = r"(s\n)/n", "n/n"


def diagram_accuracy(data: Path, model: str | None = None) -> dict[str, int]:
    """Print how many trees give each word the type that it has in the papers behind the sets."""
    from spacy_ccg.integrations.lambeq import SpacyCCGParser

    counts = {}
    for name, roots, is_right in (("mc", None, _is_sentence), ("rp", ["NP", "N"], _is_relative)):
        paths = sorted((data / _FOLDER).glob(f"{name}_*_data.txt"))
        sentences = [text.split()[1:] for path in paths for _, text in read_lines(path) if text]
        parser = SpacyCCGParser(model, roots, verbose="suppress")
        trees = parser.sentences2trees(sentences, tokenised=True, suppress_exceptions=True)
        counts[name] = sum(tree is not None and is_right(_types(tree)) for tree in trees)
        print(f"{name.upper()}: {counts[name]} of {len(sentences)}")
    return counts


def _types(tree: Any) -> list[str]:
    """The categories of the words, less the full stop."""
    if tree.children:
        return [own for child in tree.children for own in _types(child)]
    return [] if tree.text == "." else [tree.biclosed_type.to_string().replace("np", "n")]


def _is_sentence(types: list[str]) -> bool:
    """A noun, a transitive verb and a noun; either noun may have an adjective."""
    return [own for own in types if own != _ADJECTIVE] == ["n", _VERB, "n"]


def _is_relative(types: list[str]) -> bool:
    return types in (["n", r"(n\n)/(s\n)", _VERB, "n"], ["n", r"(n\n)/(s/n)", "n", _VERB])
