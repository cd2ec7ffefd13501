"""A sentence's dependency tree with its derivation, and files of them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc, DocBin
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.readers import read_records
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.files import open_output
from spacy_ccg.models.inputs import PARSED
from spacy_ccg.models.states import STORED
from spacy_ccg.pipeline.extension import DocCCG, SentenceCCG
from spacy_ccg.pipeline.records import set_derivations
from spacy_ccg.pipeline.trees import read_words, tree_doc

COLUMNS = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "SENT_START", "ENT_IOB", "ENT_TYPE"]


class Pair(NamedTuple):
    """Both analyses are over the same words."""

    tokens: list[Token]
    derivation: Derivation


def sentence_key(words: Iterable[str]) -> str:
    """What two copies of a sentence share, however they are tokenised, cased or punctuated."""
    return "".join(filter(str.isalnum, "".join(words).lower()))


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


def write_pairs(pairs: Iterable[Pair], path: Path, is_parsed: bool = False) -> None:
    """Write a DocBin that `spacy_ccg.Corpus.v1` reads, with one sentence in each Doc.

    Args:
        is_parsed: The trees are a statistical parser's, which a converter learns to mend.
    """
    _write(((pair, {PARSED: True} if is_parsed else {}) for pair in pairs), path)


def write_pairs_with_states(pairs: Iterable[tuple[Pair, bytes]], path: Path) -> None:
    """The same for a transformer pipeline's trees, each with its words' packed states."""
    _write(((pair, {PARSED: True, STORED: states}) for pair, states in pairs), path)


def write_named_pairs(pairs: Iterable[tuple[str, Pair]], path: Path) -> None:
    """The same, with each name in `Doc.user_data["sent_id"]`."""
    _write(((pair, {"sent_id": name}) for name, pair in pairs), path)


def _write(pairs: Iterable[tuple[Pair, Mapping[str, object]]], path: Path) -> None:
    vocab, docs = Vocab(), DocBin(COLUMNS, store_user_data=True)
    for pair, user_data in pairs:
        doc = pair_doc(vocab, pair)
        doc.user_data.update(user_data)
        docs.add(doc)
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(path) as stream:
        stream.write(docs.to_bytes())


def read_pairs(path: Path, stride: int = 1) -> Iterator[Pair]:
    """The sentences of a DocBin, a folder of them, or a file of derivations or of supertags.

    With only supertags, each word is a fragment of its own. `stride` skips Docs of a DocBin.
    """
    if path.is_dir() or path.suffix == ".spacy":
        for file in walk_corpus(path, ".spacy") if path.is_dir() else [path]:
            for doc, _ in islice(read_docbin(file, Vocab()), 0, None, stride):
                yield from (pair_of(ccg) for ccg in DocCCG(doc) if ccg.derivation.words)
        return
    yield from pairs_of_records(read_records(path), path)


def pairs_of_records(records: Iterable[Entry | Annotation], path: Path) -> Iterator[Pair]:
    """The same for the records of a file."""
    for record in records:
        if isinstance(record, Entry):
            yield without_tree(record.derivations[0])
        elif record.words is None or record.supertags is None:
            raise CCGError(f"{path} has only dependencies; give derivations or supertags")
        else:
            root = Node.fragments([Node.leaf(tag, i) for i, tag in enumerate(record.supertags)])
            yield without_tree(Derivation(record.words, root, reason="only supertags are known"))
