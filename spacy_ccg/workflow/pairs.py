"""A sentence's dependency tree with its derivation, and files of them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_ccg.formats.conllu import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.pipeline.records import set_derivations
from spacy_ccg.pipeline.trees import read_tokens, tree_doc


class Pair(NamedTuple):
    """Both analyses are over the same words."""

    tokens: list[Token]
    derivation: Derivation


def write_pairs(pairs: Iterable[Pair], path: Path) -> None:
    """Write a DocBin that `spacy_ccg.Corpus.v1` reads, with one sentence in each Doc."""
    vocab = Vocab()
    docs = DocBin(["TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START"], store_user_data=True)
    for tokens, derivation in pairs:
        doc = tree_doc(vocab, tokens)
        # spaCy starts a sentence at each root.
        if len(list(doc.sents)) == 1:
            set_derivations(doc, [derivation])
            docs.add(doc)
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    docs.to_disk(unfinished)
    unfinished.replace(path)


def read_pairs(path: Path) -> Iterator[Pair]:
    """The inverse of `write_pairs`."""
    for doc in DocBin().from_disk(path).get_docs(Vocab()):
        yield Pair(read_tokens(doc[:]), doc._.ccg[0].derivation)
