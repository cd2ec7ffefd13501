"""Finds the damaged file in a pipeline that does not load. spaCy's own errors do not name it."""

import configparser
from collections.abc import Callable
from pathlib import Path

import srsly
from spacy import util

LOADING_ERRORS = ValueError, EOFError, KeyError, configparser.Error

# spaCy's files, each with a function that fails if it is damaged.
_CHECKS: dict[str, Callable[[Path], object]] = {
    "**/*.json": srsly.read_json,
    "*/cfg": srsly.read_json,
    "tokenizer": srsly.read_msgpack,
    "*/model": srsly.read_msgpack,
    "**/lookups.bin": srsly.read_msgpack,
    "config.cfg": lambda path: util.load_model_from_config(util.load_config(path)),
}


def damaged_file(folder: Path) -> Path | None:
    """The first of a pipeline's files that cannot be read by itself."""
    for pattern, check in _CHECKS.items():
        for path in sorted(folder.glob(pattern)):
            try:
                check(path)
            except LOADING_ERRORS:
                return path
    return None
