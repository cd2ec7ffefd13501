"""`spacy-ccg convert`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_ccg import formats
from spacy_ccg.cli import options
from spacy_ccg.cli.output import open_output, write_entries
from spacy_ccg.cli.pipelines import converting_pipeline
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.grammar import Category, Derivation, Node
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import tree_doc

_UNKNOWN = Category("UNKNOWN")

# A sentence's own name, if it has one; and its words and what is wrong, if it cannot be converted.
Context = tuple[str | None, tuple[str, ...], str | None]


def convert(
    file: Annotated[
        Path, typer.Argument(help="CoNLL-U (- for standard input), or a .spacy DocBin.")
    ],
    format: options.Format = "deriv",
    model: options.Model = None,
    nbest: options.NBest = None,
    workers: options.Workers = 1,
    output: options.Output = None,
) -> None:
    """Turn dependency trees (UD v1, UD v2 or ClearNLP) into derivations."""
    formats.writer(format)
    faults: list[str] = []
    with open_output(output, file) as stream:
        nlp = converting_pipeline(model, nbest)
        read = _read_docbin if file.suffix.lower() == ".spacy" else _read_conllu
        docs = nlp.pipe(read(file, nlp.vocab), as_tuples=True, batch_size=512, n_process=workers)
        write_entries(_entries(docs, faults), format, stream)
    if faults:
        raise CCGError(f"{len(faults)} unusable in {file}; their records hold only their words")


def _read_conllu(file: Path, vocab: Vocab) -> Iterator[tuple[Doc, Context]]:
    for tokens, name, fault in read_conllu(read_lines(file), file):
        if fault is None:
            yield tree_doc(vocab, tokens), (name, (), None)
        else:
            yield Doc(vocab), (name, tuple(token.form for token in tokens), str(fault))


def _read_docbin(file: Path, vocab: Vocab) -> Iterator[tuple[Doc, Context]]:
    data = file.read_bytes()
    try:
        docs = DocBin().from_bytes(data)
    except (ValueError, KeyError, TypeError):
        raise CCGError(f"{file} is not a DocBin, or is damaged") from None
    for number, doc in enumerate(docs.get_docs(vocab), 1):
        if doc.has_annotation("DEP") or not doc.text.strip():
            yield doc, (None, (), None)
        else:
            words = tuple(token.text for token in doc if not token.is_space)
            yield Doc(vocab), (None, words, f"{file}, Doc {number}: it has no dependency parse")


def _entries(docs: Iterable[tuple[Doc, Context]], faults: list[str]) -> Iterator[formats.Entry]:
    number = 0
    for doc, (name, words, fault) in docs:
        if fault is not None:
            number += 1
            faults.append(fault)
            print(f"error: {fault}", file=sys.stderr)
            root = Node.fragments([Node.leaf(_UNKNOWN, index) for index in range(len(words))])
            yield formats.Entry(name or str(number), [Derivation(words, root, reason=fault)])
        elif name is not None:
            number += 1
            yield DocCCG(doc).entry(name)
        else:
            for sentence in DocCCG(doc):
                if sentence.derivation.words:
                    number += 1
                    yield sentence.entry(str(number))
