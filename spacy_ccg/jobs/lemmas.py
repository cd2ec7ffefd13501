"""Finds the lemmas that given derivations or trees lack, with the bundled pipeline."""

from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from spacy_ccg.formats.entry import UNKNOWN, Entry

if TYPE_CHECKING:
    from spacy.language import Language


def completed(entries: list[Entry]) -> list[Entry]:
    """The records, with lemmas for those that have none. Missing tags are predicted too."""
    bests = enumerate(entry.derivations[0] for entry in entries)
    lacking = {
        place: best
        for place, best in bests
        if not any(best.lemmas) and any(tag != UNKNOWN for tag in best.supertags)
    }
    if not lacking:
        return entries
    # spaCy takes seconds to import, and a search seldom needs it.
    from spacy_ccg.jobs.job import forgetting
    from spacy_ccg.pipeline.trees import plain_doc, read_columns

    nlp, entries = _pipeline(), list(entries)
    with forgetting(nlp):
        docs = [plain_doc(nlp.vocab, best.words) for best in lacking.values()]
        for doc, best in zip(docs, lacking.values(), strict=True):
            for token, tag in zip(doc, best.tags, strict=False):
                token.tag_ = tag
        untagged = [doc for doc in docs if not doc.has_annotation("TAG", require_complete=True)]
        list(nlp.pipe(untagged))
        for place, doc in zip(lacking, docs, strict=True):
            words, tags, lemmas, _ = read_columns(nlp.get_pipe("ccg_lemmatizer")(doc)[:])
            if words == lacking[place].words:
                found = [replace(d, tags=tags, lemmas=lemmas) for d in entries[place].derivations]
                entries[place] = entries[place]._replace(derivations=found)
    return entries


@cache
def _pipeline() -> Language:
    """The smallest budget ends the search at once, since no derivation is wanted."""
    from spacy_ccg.jobs.pipelines import configure
    from spacy_ccg.pipeline import load

    return configure(load(), budget=1)
