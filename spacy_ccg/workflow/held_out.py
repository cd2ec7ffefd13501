"""The sentences that must stay out of training, in whichever source a copy turns up."""

from pathlib import Path

from spacy_ccg.workflow.outside import OUTSIDE, news_lines
from spacy_ccg.workflow.sources import GOLD, gold_sentences, sentence_key

# Shorter sentences, like "Thank you.", recur by chance.
_SHORTEST_COPY = 6


def outside_keys(data: Path) -> frozenset[str]:
    """The `sentence_key` of each sentence in the outside test sets."""
    sentences = [reference.words for read in OUTSIDE.values() for reference in read(data)]
    return frozenset(map(sentence_key, [*sentences, *news_lines(data)])) - {""}


def held_out_keys(data: Path) -> frozenset[str]:
    """The same with the development and test splits of the gold treebanks."""
    return outside_keys(data) | {
        sentence_key([token.form for token in tokens])
        for source in GOLD
        for split in ("dev", "test")
        for tokens, _ in gold_sentences(data, source, split)
        if len(tokens) >= _SHORTEST_COPY
    }
