"""The sentences that must stay out of training, in whichever source a copy turns up."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_ccg.formats import sbn
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.training.pairs import sentence_key
from spacy_ccg.workflow.corpora.outside import OUTSIDE, UNSEEN, news_lines, wikigold
from spacy_ccg.workflow.corpora.sources import GOLD, gold_sentences, read_treebank

# Shorter sentences, like "Thank you.", recur by chance.
_SHORTEST_COPY = 6


def outside_keys(data: Path) -> frozenset[str]:
    """The `sentence_key` of each sentence in the outside test sets."""
    sentences = [reference.words for read in OUTSIDE.values() for reference in read(data)]
    return frozenset(map(sentence_key, [*sentences, *news_lines(data)])) - {""}


def held_out_keys(data: Path) -> frozenset[str]:
    """The same with the development and test parts of all the other data."""
    records = sbn.read(read_lines(data / "meaning/pmb5/data/pmb-5.1.0/split/en/dev/standard.sbn"))
    lines = read_lines(data / "pmb/drs/data/pmb-2.2.0/gold/dev.txt.raw")
    meanings = (text for texts in (records, lines) for _, text in texts)
    longer = (words for words in _other_sentences(data) if len(words) >= _SHORTEST_COPY)
    return outside_keys(data) | {*map(sentence_key, [*longer, *meanings])} - {""}


def _other_sentences(data: Path) -> Iterator[Sequence[str]]:
    for source in GOLD:
        for split in ("dev", "test"):
            yield from ([t.form for t in own] for own, _ in gold_sentences(data, source, split))
    for path in UNSEEN.values():
        yield from ([token.form for token in tokens] for tokens in read_treebank(data / path))
    yield from (words for words, _ in wikigold(data))
