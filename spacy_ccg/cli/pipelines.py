"""Loads the pipeline for a command."""

from dataclasses import replace

import spacy
from spacy.language import Language

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline import load
from spacy_ccg.pipeline.component import CCGComponent


def _components(nlp: Language) -> list[CCGComponent]:
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, CCGComponent)]


def _set_nbest(nlp: Language, nbest: int | None) -> Language:
    for component in _components(nlp):
        component.search = replace(component.search, nbest=nbest or component.search.nbest)
    return nlp


def parsing_pipeline(model: str | None, nbest: int | None) -> Language:
    """The named pipeline. If it has no CCG component, it gets the one that suits it."""
    nlp = load() if model is None else spacy.load(model)
    if not _components(nlp):
        parses = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
        nlp.add_pipe("ccg_converter" if parses else "ccg_parser")
    return _set_nbest(nlp, nbest)


def converting_pipeline(model: str | None, nbest: int | None) -> Language:
    """A converter and what it listens to, with nothing that would overwrite the input's trees."""
    if model is None:
        nlp = spacy.blank("en")
        nlp.add_pipe("ccg_converter")
        return _set_nbest(nlp, nbest)
    nlp = spacy.load(model)
    name = next((c.name for c in _components(nlp) if c.reads_trees), None)
    if name is None:
        raise CCGError(f"{model} has no ccg_converter; leave out --model for the bundled one")
    upstream = [n for n, pipe in nlp.pipeline if name in getattr(pipe, "listening_components", ())]
    nlp.select_pipes(enable=[*upstream, name])
    return _set_nbest(nlp, nbest)
