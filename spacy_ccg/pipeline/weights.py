"""A network's saved form, and the bundled weights by name.

`model.json` says what the other files of a component's folder hold:

    name         that of the bundled weights, or None for weights that a user trained
    language     the code of the language that they were trained on
    checksums    the SHA-256 of each other file; empty for a component without weights
    settings     the shape of the network, and "sizes" the parts of it that come from the data
    grammar      the categories and rules, "attributes" the part-of-speech tags,
                 and "entities" the types of entity
    calibration  the weights that give confidences

Version 1 has no name, language, checksums, calibration or entities.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spacy_ccg.errors import CCGError
from spacy_ccg.models.settings import NetworkSettings, TreeSettings
from spacy_ccg.pipeline.storage import BUNDLE, DEFAULT_WEIGHTS, dump_json, load_json

VERSION = 2
HEADER = "model.json"


def bundled_folder(factory: str, name: str) -> Path:
    """Where the package keeps a factory's weights of this name, whether or not there are any."""
    return BUNDLE / (factory if name == DEFAULT_WEIGHTS else f"{factory}-{name}")


def check_bundled(factory: str, name: str) -> None:
    """Refuse a name that the package has no weights for."""
    others = (path.name.removeprefix(f"{factory}-") for path in BUNDLE.glob(f"{factory}-*"))
    if name not in (names := [DEFAULT_WEIGHTS, *sorted(others)]):
        raise CCGError(
            f"{factory} has no bundled weights named {name!r}; it has {', '.join(map(repr, names))}"
        )


def with_header(header: dict[str, Any], files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, and a `model.json` that vouches for them."""
    checksums = {name: _checksum(content) for name, content in files.items()}
    return {HEADER: dump_json(VERSION, {"checksums": checksums} | header), **files}


def read_header(files: Mapping[str, bytes]) -> dict[str, Any]:
    """The content of `model.json`, in the current version."""
    return {"name": None, "language": None, "checksums": {}} | load_json(VERSION, files, HEADER)


def update_header(folder: Path, fields: dict[str, Any]) -> None:
    """Change fields of a saved component's `model.json`, and leave its weights as they are."""
    path = folder / HEADER
    path.write_bytes(dump_json(VERSION, read_header({HEADER: path.read_bytes()}) | fields))


def check_files(header: dict[str, Any], files: Mapping[str, bytes]) -> None:
    """Refuse files that are not those that the header was saved with."""
    for name, checksum in header["checksums"].items():
        if _checksum(files[name]) != checksum:
            raise CCGError(f"{name} is damaged: its checksum is not the one in {HEADER}")


def read_settings(header: dict[str, Any]) -> NetworkSettings:
    """The shape of the saved network. A setting that is newer than the file has its default."""
    fields = header["settings"]
    return NetworkSettings(**fields | {"tree": fields["tree"] and TreeSettings(**fields["tree"])})


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
