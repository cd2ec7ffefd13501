"""Derivations that are stored by their sentence, so that tests of meaning need no model.

To add those of new sentences, with the bundled parser: `python tests/stored_parses.py "Kim left."`
"""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from spacy_ccg.formats import auto
from spacy_ccg.grammar import Category, Derivation, Node
from spacy_ccg.grammar.combinators import infer_rule
from spacy_ccg.semantics import interpret
from spacy_ccg.semantics.inference import Problem

# Each line has a sentence, its lemmas, and its derivation in AUTO.
PATH = Path(__file__).parent / "semantics/derivations.tsv"


@cache
def _rows():
    rows = (line.split("\t") for line in PATH.read_text(encoding="utf-8").splitlines())
    return {sentence: rest for sentence, *rest in rows}


def _split(text):
    return re.split(r"(?<!Mr\.)(?<!Mrs\.)(?<=[.?]) ", text)


def _stored(sentence):
    lemmas, tree = _rows()[sentence]
    (entry,) = auto.read([(1, "ID=1"), (2, tree)], PATH)
    return replace(entry.derivations[0], lemmas=tuple(lemmas.split()))


def built(spec):
    """A derivation from `"word tag category"` or `(category, child, ...)`. `_` is a space."""
    leaves = []

    def node(part):
        if isinstance(part, str):
            leaves.append(part.split())
            return Node.leaf(Category(leaves[-1][2]), len(leaves) - 1)
        category, children = Category(part[0]), [node(child) for child in part[1:]]
        return Node.over(category, infer_rule(category, *(c.category for c in children)), *children)

    root = node(spec)
    words, tags, _ = zip(*leaves, strict=True)
    return Derivation(tuple(word.replace("_", " ") for word in words), root, tags=tags)


def sentences(text):
    """The derivations of a stored text, or a given one, with their positions."""
    start = 0
    for derivation in map(_stored, _split(text)) if isinstance(text, str) else [text]:
        yield derivation, range(start, start := start + len(derivation.words))


def drs_of(text):
    return interpret(sentences(text))


def answer(premises, hypothesis):
    return Problem(sentences(premises), sentences(hypothesis)).entailment(seconds=60)


def add(texts):
    import spacy_ccg
    from spacy_ccg.pipeline.trees import sentence_doc

    nlp, rows = spacy_ccg.load(), dict(_rows())
    new = [own for text in texts for own in _split(text) if own not in rows]
    for sentence, doc in zip(new, nlp.pipe(sentence_doc(nlp, own) for own in new), strict=True):
        rows[sentence] = (
            " ".join(doc._.ccg[0].derivation.lemmas),
            doc._.ccg.to("auto").split("\n")[1],
        )
    lines = ("\t".join((sentence, *rest)) + "\n" for sentence, rest in sorted(rows.items()))
    PATH.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    add(sys.argv[1:])
