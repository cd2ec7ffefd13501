"""Has the model "accurate" label the raw text, for the parser to learn from."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from spacy import util
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.mapping import map_to_shards
from spacy_ccg.jobs.pipelines import pipeline_checksum
from spacy_ccg.models.states import STORED
from spacy_ccg.training.pairs import COLUMNS, sentence_key
from spacy_ccg.workflow.building.annotate import WORKERS, read_shard, shard_paths
from spacy_ccg.workflow.corpora.held_out import held_out_keys
from spacy_ccg.workflow.corpora.texts import TEXTS


def distil(data: Path, work: Path, teacher: Path, only: list[str] | None = None) -> None:
    """Write distilled/TEXT under `work`, from the trees and states in parsed/TEXT."""
    nlp = util.load_model(teacher)
    label = partial(_label, nlp, held_out_keys(data))
    for name in only or TEXTS:
        shards, folder = shard_paths(work / "parsed" / name), work / "distilled" / name
        map_to_shards(
            label, shards, folder, pipeline_checksum(nlp), key=_name, size=1, workers=WORKERS
        )


def labelled_docs(work: Path, name: str) -> Iterator[Doc]:
    """The passages of one text, as `distil` wrote them."""
    for path in sorted(work.glob(f"distilled/{name}/*.spacy")):
        yield from (doc for doc, _ in read_docbin(path, Vocab()))


def _name(shard: Path) -> str:
    """It holds a checksum of the shard's text."""
    return shard.name


def _label(nlp: Language, held_out: frozenset[str], shards: Iterable[Path]) -> bytes:
    def is_free(doc: Doc) -> bool:
        return held_out.isdisjoint(sentence_key([part.text]) for part in (doc, *doc.sents))

    labelled = DocBin(COLUMNS, store_user_data=True)
    for shard in shards:
        docs = filter(is_free, read_shard(shard, nlp.vocab, states=True))
        for doc in nlp.pipe(docs, batch_size=250):
            del doc.user_data[STORED]
            labelled.add(doc)
    return labelled.to_bytes()
