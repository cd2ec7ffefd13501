"""Puts trained components into the package, as its bundled weights."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import spacy

from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.lemmatizer import SuffixLemmatizer
from spacy_ccg.pipeline.storage import BUNDLE, DEFAULT_WEIGHTS, write_files
from spacy_ccg.pipeline.weights import bundled_folder
from spacy_ccg.training.adapt import REHEARSAL
from spacy_ccg.training.augment import without_fields
from spacy_ccg.training.pairs import read_pairs, write_pairs
from spacy_ccg.workflow.corpora.texts import TEXTS
from spacy_ccg.workflow.corpora.wordnet import wordnet_reader
from spacy_ccg.workflow.learning.distil import labelled_docs

_INFLECTED = {"NNS": "n", "VBZ": "v", "VBD": "v", "VBN": "v", "VBG": "v", "JJR": "a", "JJS": "a"}
# One sentence in so many of each source is rehearsed.
_REHEARSED = {"masc3": 7, "masc": 6, "ewt": 7, "gum": 5, "craft": 90, "short": 40, "composed": 20}
_TEST_STRIDE = 4


def bundle_component(model: Path, name: str, weights: str = DEFAULT_WEIGHTS) -> None:
    """Copy a trained pipeline's component, in half precision, as the weights of this name."""
    component = spacy.load(model).get_pipe(name)
    assert isinstance(component, CCGComponent)
    component.weights = weights
    write_files(bundled_folder(name, weights), component.to_files(half=True))


def bundle_lemmatizer(data: Path, work: Path) -> None:
    """Learn the lemma rules from the gold corpus, the labelled text and WordNet's inflections."""
    uses: Counter[tuple[str, str, str]] = Counter()
    for path in sorted((work / "corpus/parser/train").glob("*.spacy")):
        tokens = (token for pair in read_pairs(path) for token in pair.tokens)
        uses.update((t.form, t.tag, t.lemma) for t in tokens if t.tag and t.lemma)
    known = {(form.lower(), tag) for form, tag, _ in uses}
    for form, tag, lemma in _inflections(data, work):
        if (form, tag) not in known:
            uses[form, tag, lemma] = 2
    lemmatizer = SuffixLemmatizer()
    lemmatizer.learn(uses)
    lemmatizer.to_disk(BUNDLE / lemmatizer.name)


def _inflections(data: Path, work: Path) -> Iterator[tuple[str, str, str]]:
    """The labelled text's inflected words, each with the commonest lemma that WordNet allows."""
    reader = wordnet_reader(data / "wordnet")
    docs = (doc for name in TEXTS for doc in labelled_docs(work, name))
    counts = Counter((token.text.lower(), token.tag_) for doc in docs for token in doc)
    for (form, tag), count in counts.items():
        if count > 1 and tag in _INFLECTED and form.isalpha():
            letter = _INFLECTED[tag]
            # A noun may be its own plural, as "species" is.
            found = reader._morphy(form, letter)
            lemmas = [lemma for lemma in found if lemma != form or letter == "n"] or found
            if lemmas:
                frequency = {
                    n: sum(own.count() for own in reader.lemmas(n, letter)) for n in lemmas
                }
                yield form, tag, max(lemmas, key=frequency.__getitem__)


def bundle_rehearsal(work: Path) -> None:
    """Put a sample of the gold corpus into the package, for `spacy-ccg adapt`."""
    train = (
        pair
        for source, stride in _REHEARSED.items()
        for pair in read_pairs(work / f"corpus/parser/train/{source}.spacy", stride)
    )
    paths = (work / f"treebank/{source}.test.spacy" for source in ("masc3", "ewt", "gum"))
    test = (pair for path in paths for pair in read_pairs(path, _TEST_STRIDE))
    for name, pairs in (("train", train), ("test", test)):
        bare = (without_fields(pair, "lemma", "features", "label") for pair in pairs)
        flat = (
            p._replace(tokens=[t._replace(head=i) for i, t in enumerate(p.tokens)]) for p in bare
        )
        write_pairs(flat, REHEARSAL / f"{name}.spacy")
