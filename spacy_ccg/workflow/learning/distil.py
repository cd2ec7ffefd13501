"""Has the model "accurate" label the raw text, for the parser to learn from."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from spacy import util
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.mapping import map_to_shards
from spacy_ccg.jobs.pipelines import pipeline_checksum
from spacy_ccg.pipeline.accurate import load_base
from spacy_ccg.pipeline.records import keep_only_records
from spacy_ccg.training.pairs import COLUMNS, sentence_key
from spacy_ccg.workflow.building.annotate import WORKERS
from spacy_ccg.workflow.corpora.held_out import held_out_keys
from spacy_ccg.workflow.corpora.texts import TEXTS, passages


def distil(
    data: Path, work: Path, teacher: Path, only: list[str] | None = None, workers: int = WORKERS
) -> None:
    """Write distilled/TEXT under `work`. `teacher` has the converter that reads the states."""
    nlp = load_base(exclude=["lemmatizer"])
    converter = util.load_model(teacher, vocab=nlp.vocab)
    nlp.add_pipe("ccg_converter", source=converter)
    label, settings = partial(_label, nlp, held_out_keys(data)), pipeline_checksum(converter)
    for name in only or TEXTS:
        texts = dict.fromkeys(passages(TEXTS[name](data)))
        map_to_shards(label, texts, work / "distilled" / name, settings, workers=workers)


def labelled_docs(work: Path, name: str) -> Iterator[Doc]:
    """The passages of one text, as `distil` wrote them."""
    for path in sorted(work.glob(f"distilled/{name}/*.spacy")):
        yield from (doc for doc, _ in read_docbin(path, Vocab()))


def _label(nlp: Language, held_out: frozenset[str], texts: list[str]) -> bytes:
    def is_free(doc: Doc) -> bool:
        return held_out.isdisjoint(sentence_key([part.text]) for part in (doc, *doc.sents))

    labelled = DocBin(COLUMNS, store_user_data=True)
    # Passages of like length need less padding.
    for doc in filter(is_free, nlp.pipe(sorted(texts, key=len), batch_size=128)):
        keep_only_records(doc)
        labelled.add(doc)
    return labelled.to_bytes()
