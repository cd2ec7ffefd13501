"""Puts trained components into the package, as its bundled weights."""

from pathlib import Path

import spacy

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.corpus import create_reader
from spacy_ccg.pipeline.lemmatizer import SuffixLemmatizer
from spacy_ccg.pipeline.storage import BUNDLE, write_files


def bundle_component(model: Path, name: str) -> None:
    """Copy a trained pipeline's component, in half precision."""
    component = spacy.load(model).get_pipe(name)
    default = spacy.blank("en").add_pipe(name)
    assert isinstance(component, CCGComponent) and isinstance(default, CCGComponent)
    if (
        component.model.layers
        or component.model.attrs["settings"] != default.model.attrs["settings"]
    ):
        raise CCGError(f"{model} does not have the default shape of {name}, so it does not fit")
    write_files(BUNDLE / name, component.to_files(half=True))


def bundle_lemmatizer(corpus: Path) -> None:
    """Learn the lemma rules from a corpus."""
    nlp, lemmatizer = spacy.blank("en"), SuffixLemmatizer()
    lemmatizer.initialize(lambda: create_reader(corpus)(nlp))
    lemmatizer.to_disk(BUNDLE / lemmatizer.name)
