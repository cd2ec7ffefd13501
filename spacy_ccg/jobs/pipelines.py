"""Loads the pipeline for a command, and changes its settings."""

import hashlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.damage import LOADING_ERRORS, damaged_file
from spacy_ccg.jobs.files import file_checksum, find_files
from spacy_ccg.jobs.tree_input import SPANS_KEY
from spacy_ccg.pipeline import load
from spacy_ccg.pipeline.component import CCGComponent


def ccg_components(nlp: Language) -> list[CCGComponent]:
    """The pipeline's parsers and converters."""
    return [pipe for _, pipe in nlp.pipeline if isinstance(pipe, CCGComponent)]


def upstream_of(nlp: Language, name: str) -> list[str]:
    """The components that the named one listens to."""
    return [n for n, pipe in nlp.pipeline if name in getattr(pipe, "listening_components", ())]


def converter_of(nlp: Language) -> CCGComponent | None:
    """The pipeline's first converter."""
    return next((component for component in ccg_components(nlp) if component.reads_trees), None)


def transformers_of(nlp: Language, converter: CCGComponent) -> list[str]:
    """The components whose states a converter reads off the Doc, as that of "accurate" does."""
    layer = nlp.get_pipe_config(converter.name)["model"].get("tok2vec") or {}
    if layer.get("@architectures") != "spacy_ccg.TransformerStates.v1":
        return []
    return [name for name in nlp.pipe_names if "doc._.trf_data" in nlp.get_pipe_meta(name).assigns]


def converting_components(nlp: Language) -> list[str]:
    """The converter and the components that feed it. The others would overwrite a given tree."""
    converter = converter_of(nlp)
    assert converter is not None
    return [*upstream_of(nlp, converter.name), *transformers_of(nlp, converter), converter.name]


def with_sentences(nlp: Language, docs: list[Doc]) -> list[str]:
    """Take Docs as far as their sentences. Gives the names of the components that are left."""
    first = ccg_components(nlp)[0]
    later = nlp.pipe_names[nlp.pipe_names.index(first.name) :]
    first.find_sentences(list(nlp.pipe(docs, disable=later)))
    return later


def configure(nlp: Language, **settings: Any) -> Language:
    """Change settings of the CCG components. None leaves one as it is."""
    for component in ccg_components(nlp):
        search, constraints = asdict(component.search), asdict(component.constraints)
        own = nlp.get_pipe_config(component.name).keys() & vars(component).keys()
        known = sorted({*search, *constraints, *own} - {"model", "constraints"})
        if unknown := [name for name in settings if name not in known]:
            raise CCGError(f"unknown setting {unknown[0]!r}; the settings are {', '.join(known)}")
        for name, value in settings.items():
            change: dict[str, Any] = {name: tuple(value) if isinstance(value, list) else value}
            if value is None:
                continue
            if name in search:
                component.search = replace(component.search, **change)
            elif name in constraints:
                component.constraints = replace(component.constraints, **change)
            else:
                setattr(component, name, value)
    return nlp


def parsing_pipeline(model: str | Language | None) -> Language:
    """The given pipeline. If it has no CCG component, it gets the one that suits it."""
    nlp = load() if model is None else model if isinstance(model, Language) else load_model(model)
    if not ccg_components(nlp):
        parses = any("token.dep" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names)
        nlp.add_pipe("ccg_converter" if parses else "ccg_parser")
    return nlp


def pipeline_checksum(nlp: Language) -> str:
    """Differs if the pipeline's config, its files or the weights of an added component do."""
    checksum = hashlib.sha256(nlp.config.to_str().encode())
    # Some components, transformers among them, give other bytes each time that they are loaded.
    for file in find_files([nlp.path]) if nlp.path else ():
        checksum.update(file_checksum(file).encode())
    for name, component in nlp.pipeline:
        if hasattr(component, "to_bytes") and not (nlp.path and (nlp.path / name).exists()):
            checksum.update(component.to_bytes(exclude=["vocab"]))
    return checksum.hexdigest()


def _is_ours(name: str) -> bool:
    return name in ("fast", "accurate") and not Path(name).exists()


def load_model(name: str) -> Language:
    """One of our models, or else `spacy.load`, with a damaged file as an error that names it."""
    if _is_ours(name):
        return load(name)
    try:
        return spacy.load(name)
    except CCGError:
        raise
    except LOADING_ERRORS as error:
        cause = " ".join(str(error).split())
        raise CCGError(f"cannot load {damaged_file(Path(name)) or name}: {cause}") from None


def converting_pipeline(model: str | None) -> Language:
    """A converter and what it listens to, with nothing that would overwrite the input's trees."""
    # Given a tree, both of our models use the converter that reads nothing else.
    is_ours = model is None or _is_ours(model)
    nlp = spacy.blank("en") if model is None or is_ours else load_model(model)
    if is_ours:
        nlp.add_pipe("ccg_converter")
    if converter_of(nlp) is None:
        raise CCGError(f"{model} has no ccg_converter; leave out --model for the bundled one")
    nlp.select_pipes(enable=converting_components(nlp))
    return configure(nlp, key=SPANS_KEY, obey=True)
