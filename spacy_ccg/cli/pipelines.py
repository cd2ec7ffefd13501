"""Loads the pipeline for a command, and changes its settings."""

from dataclasses import asdict, replace
from typing import Any

import spacy
from spacy.language import Language

from spacy_ccg.cli.conversion import SPANS_KEY
from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline import load
from spacy_ccg.pipeline.component import CCGComponent


def ccg_components(nlp: Language) -> list[CCGComponent]:
    """The pipeline's parsers and converters."""
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, CCGComponent)]


def upstream_of(nlp: Language, name: str) -> list[str]:
    """The components that the named one listens to."""
    return [n for n, pipe in nlp.pipeline if name in getattr(pipe, "listening_components", ())]


def configure(nlp: Language, **settings: Any) -> Language:
    """Change settings of the CCG components. None leaves one as it is."""
    for component in ccg_components(nlp):
        for name, value in settings.items():
            change: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value}
            if value is None:
                continue
            if name in asdict(component.search):
                component.search = replace(component.search, **change)
            elif name in asdict(component.constraints):
                component.constraints = replace(component.constraints, **change)
            else:
                setattr(component, name, value)
    return nlp


def parsing_pipeline(model: str | Language | None) -> Language:
    """The given pipeline. If it has no CCG component, it gets the one that suits it."""
    nlp = load() if model is None else model if isinstance(model, Language) else spacy.load(model)
    if not ccg_components(nlp):
        parses = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
        nlp.add_pipe("ccg_converter" if parses else "ccg_parser")
    return nlp


def converting_pipeline(model: str | None) -> Language:
    """A converter and what it listens to, with nothing that would overwrite the input's trees."""
    nlp = spacy.blank("en") if model is None else spacy.load(model)
    if model is None:
        nlp.add_pipe("ccg_converter")
    converter = next((c for c in ccg_components(nlp) if c.reads_trees), None)
    if converter is None:
        raise CCGError(f"{model} has no ccg_converter; leave out --model for the bundled one")
    nlp.select_pipes(enable=[*upstream_of(nlp, converter.name), converter.name])
    return configure(nlp, key=SPANS_KEY)
