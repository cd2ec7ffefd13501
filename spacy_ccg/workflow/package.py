"""Puts trained components into the package, as its bundled weights."""

from pathlib import Path

import spacy

from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.corpus import create_reader
from spacy_ccg.pipeline.lemmatizer import SuffixLemmatizer
from spacy_ccg.pipeline.storage import BUNDLE, DEFAULT_WEIGHTS, write_files
from spacy_ccg.pipeline.weights import bundled_folder


def bundle_component(model: Path, name: str, weights: str = DEFAULT_WEIGHTS) -> None:
    """Copy a trained pipeline's component, in half precision, as the weights of this name."""
    component = spacy.load(model).get_pipe(name)
    assert isinstance(component, CCGComponent)
    component.weights = weights
    write_files(bundled_folder(name, weights), component.to_files(half=True))


def bundle_lemmatizer(corpus: Path) -> None:
    """Learn the lemma rules from a corpus."""
    nlp, lemmatizer = spacy.blank("en"), SuffixLemmatizer()
    lemmatizer.initialize(lambda: create_reader(corpus)(nlp), learn=True)
    lemmatizer.to_disk(BUNDLE / lemmatizer.name)
