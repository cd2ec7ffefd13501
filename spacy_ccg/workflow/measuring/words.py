"""Measures tags and lemmas on gold trees, and entities on WikiGold."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.jobs.pipelines import load_model
from spacy_ccg.pipeline.trees import plain_doc, read_tokens
from spacy_ccg.workflow.corpora.outside import UNSEEN, wikigold
from spacy_ccg.workflow.corpora.sources import read_treebank

_TREEBANKS = {"PUD": UNSEEN["PUD"], "EWT": "ud/ewt/en_ewt-ud-test.conllu"}
_FIELDS = "tag", "pos", "lemma"
# WikiGold's four types, for those of spaCy's English pipelines. It has no dates or numbers.
_TYPES = {
    "PERSON": "PER",
    "ORG": "ORG",
    **dict.fromkeys(("GPE", "LOC", "FAC"), "LOC"),
    **dict.fromkeys(("NORP", "LANGUAGE", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW"), "MISC"),
}


def word_accuracy(data: Path, models: list[str]) -> None:
    """Print each pipeline's figures, from the gold tokens."""
    columns = [f"{name} {field}" for name in _TREEBANKS for field in _FIELDS]
    print(
        f"| Pipeline | {' | '.join(columns)} | WikiGold entities |\n|{'---|' * (len(columns) + 2)}"
    )
    for model in models:
        nlp = load_model(model)
        shares = [share for path in _TREEBANKS.values() for share in tag_shares(nlp, data / path)]
        shares.append(entity_matches(nlp, data).f1)
        print(f"| {model} | {' | '.join(f'{100 * share:.2f}' for share in shares)} |")


def tag_shares(nlp: Language, path: Path) -> list[float]:
    """The shares of right fine tags, coarse tags and lemmas. A lemma's case does not count."""
    trees = list(read_treebank(path))
    docs = (plain_doc(nlp.vocab, [t.form for t in own], [t.space for t in own]) for own in trees)
    found = (token for doc in nlp.pipe(docs) for token in read_tokens(doc[:]))
    both = list(zip((token for tokens in trees for token in tokens), found, strict=True))
    return [
        sum(getattr(a, field).lower() == getattr(b, field).lower() for a, b in both) / len(both)
        for field in _FIELDS
    ]


def entity_matches(nlp: Language, data: Path) -> Matches:
    """An entity is right if its words and its type are."""
    sentences, matches = wikigold(data), Matches()
    docs = nlp.pipe(plain_doc(nlp.vocab, words) for words, _ in sentences)
    for (_, tags), doc in zip(sentences, docs, strict=True):
        matches.add(set(_gold_entities(tags)), set(_found_entities(doc)))
    return matches


def _gold_entities(tags: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    end = 0
    for tag, run in groupby(tags):
        start, end = end, end + len(list(run))
        if tag != "O":
            yield start, end, tag[2:]


def _found_entities(doc: Doc) -> Iterator[tuple[int, int, str]]:
    """WikiGold leaves "the" and a possessive out of a name."""
    for span in doc.ents:
        if span.label_ in _TYPES:
            start, end = span.start + (span[0].text == "the"), span.end - (span[-1].text == "'s")
            yield start, end, _TYPES[span.label_]
