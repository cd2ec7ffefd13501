"""Has the converter label the raw text, for the parser to learn from."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from spacy_ccg.jobs.pipelines import configure, converting_pipeline
from spacy_ccg.jobs.workers import map_in_workers
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import tree_doc
from spacy_ccg.workflow.annotate import WORKERS
from spacy_ccg.workflow.build import source_sentences
from spacy_ccg.workflow.held_out import held_out_keys
from spacy_ccg.workflow.pairs import Pair, write_pairs
from spacy_ccg.workflow.texts import TEXTS

# A mean log probability below this marks text that is hardly a sentence, or a bad tree.
_LOWEST_SCORE = -0.5


def distil(data: Path, work: Path, converter: str) -> None:
    """Write distilled/TEXT.train.spacy under `work`, from the trees in parsed/TEXT."""
    label = partial(_distil_text, data, work, converter, held_out_keys(data))
    map_in_workers(label, list(TEXTS), WORKERS)


def _distil_text(
    data: Path, work: Path, converter: str, held_out: frozenset[str], name: str
) -> None:
    nlp = configure(converting_pipeline(converter), obey=False)
    trees = (tokens for tokens, _ in source_sentences(data, work, name, "train", held_out))
    docs = ((tree_doc(nlp.vocab, tokens), tokens) for tokens in trees)

    def pairs() -> Iterator[Pair]:
        for doc, tokens in nlp.pipe(docs, as_tuples=True):
            ccg = DocCCG(doc)[0]
            is_sure = ccg.status == "complete" and ccg.score > _LOWEST_SCORE * len(tokens)
            if is_sure and len(ccg.derivation.words) == len(tokens):
                yield Pair(tokens, ccg.derivation)

    write_pairs(pairs(), work / f"distilled/{name}.train.spacy")
