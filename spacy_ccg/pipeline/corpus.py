"""The corpus reader for training. spaCy's own gives the model neither sentences nor trees."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.attrs import DEP, HEAD, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.corpus import walk_corpus
from spacy.util import registry

from spacy_ccg.errors import CCGError
from spacy_ccg.models.inputs import PARSED
from spacy_ccg.models.states import STORED
from spacy_ccg.pipeline.records import has_records


@registry.readers("spacy_ccg.Corpus.v1")
def create_reader(
    path: Path | None, trees: bool = False, max_length: int = 0, limit: int = 0
) -> Callable[[Language], Iterator[Example]]:
    """Read DocBins of derivations, and give the model their tokens and sentence boundaries.

    Args:
        path: A .spacy file, or a folder of them.
        trees: Give it their tags and dependency trees too, as the converter needs.
        max_length: Skip Docs with more tokens than this, unless it is 0.
        limit: Stop after this many Docs, unless it is 0.
    """
    if path is None:
        raise CCGError("the corpus has no path: set paths.train and paths.dev")

    def read(nlp: Language) -> Iterator[Example]:
        count = 0
        for file in walk_corpus(path, ".spacy"):
            for doc in DocBin().from_disk(file).get_docs(nlp.vocab):
                if not len(doc) or 0 < max_length < len(doc):
                    continue
                if not has_records(doc):
                    raise CCGError(
                        f"{file} has a Doc without derivations; "
                        "write it with DocBin(store_user_data=True)"
                    )
                yield example_of(doc, trees)
                count += 1
                if count == limit:
                    return

    return read


def example_of(gold: Doc, trees: bool = False) -> Example:
    """An example whose input has the gold tokens and sentences, and with `trees` the trees."""
    words, spaces = [token.text for token in gold], [bool(token.whitespace_) for token in gold]
    columns = [POS, TAG, MORPH, DEP, HEAD] if trees and gold.has_annotation("DEP") else [SENT_START]
    given = Doc(gold.vocab, words, spaces).from_array(columns, gold.to_array(columns))
    given.user_data |= {k: gold.user_data[k] for k in (PARSED, STORED) if k in gold.user_data}
    return Example(given, gold)
