"""A sentence's dependency tree with its derivation, and files of them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.readers import read_records
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.pipeline.extension import DocCCG, SentenceCCG
from spacy_ccg.pipeline.records import set_derivations
from spacy_ccg.pipeline.trees import read_words, tree_doc


class Pair(NamedTuple):
    """Both analyses are over the same words."""

    tokens: list[Token]
    derivation: Derivation


def pair_of(ccg: SentenceCCG) -> Pair:
    """A parsed sentence, less its white space."""
    return Pair(read_words(ccg.span), ccg.derivation)


def without_tree(derivation: Derivation) -> Pair:
    """A derivation that has no dependency tree. Each word heads itself."""
    rows = enumerate(
        zip(derivation.words, derivation.tags or [""] * len(derivation.words), strict=True)
    )
    return Pair([Token(word, "", "", tag, i, "") for i, (word, tag) in rows], derivation)


def pair_doc(vocab: Vocab, pair: Pair) -> Doc:
    """A Doc of one sentence, with the tree unless that has several roots."""
    doc = tree_doc(vocab, pair.tokens)
    # spaCy starts a sentence at each root.
    if len(list(doc.sents)) > 1:
        doc = tree_doc(vocab, [token._replace(head=i) for i, token in enumerate(pair.tokens)])
    set_derivations(doc, [pair.derivation])
    return doc


def write_pairs(pairs: Iterable[Pair], path: Path) -> None:
    """Write a DocBin that `spacy_ccg.Corpus.v1` reads, with one sentence in each Doc."""
    write_named_pairs(((None, pair) for pair in pairs), path)


def write_named_pairs(pairs: Iterable[tuple[str | None, Pair]], path: Path) -> None:
    """The same, with each name in `Doc.user_data["sent_id"]`."""
    vocab = Vocab()
    docs = DocBin(["TAG", "POS", "LEMMA", "HEAD", "DEP", "SENT_START"], store_user_data=True)
    for name, pair in pairs:
        doc = pair_doc(vocab, pair)
        if name is not None:
            doc.user_data["sent_id"] = name
        docs.add(doc)
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    docs.to_disk(unfinished)
    unfinished.replace(path)


def read_pairs(path: Path, stride: int = 1) -> Iterator[Pair]:
    """The sentences of a DocBin, a folder of them, or a file of derivations or of supertags.

    With only supertags, each word is a fragment of its own. `stride` skips Docs of a DocBin.
    """
    if path.is_dir() or path.suffix == ".spacy":
        for file in walk_corpus(path, ".spacy") if path.is_dir() else [path]:
            for doc in islice(DocBin().from_disk(file).get_docs(Vocab()), 0, None, stride):
                yield from (pair_of(ccg) for ccg in DocCCG(doc) if ccg.derivation.words)
        return
    for record in read_records(path):
        if isinstance(record, Entry):
            yield without_tree(record.derivations[0])
        elif record.words is None or record.supertags is None:
            raise CCGError(f"{path} has only dependencies; give derivations or supertags")
        else:
            root = Node.fragments([Node.leaf(tag, i) for i, tag in enumerate(record.supertags)])
            yield without_tree(Derivation(record.words, root, reason="only supertags are known"))
