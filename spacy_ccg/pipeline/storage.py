"""A component's saved form: a few named files, on disk or packed into bytes."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.util import SimpleFrozenList

from spacy_ccg.errors import CCGError

BUNDLE = Path(__file__).parent.parent / "bundled"
DEFAULT_WEIGHTS = "fast"


class Stored:
    """Gives a component spaCy's four serialisation methods, from `to_files` and `from_files`."""

    def to_files(self) -> dict[str, bytes]:
        """The content of each file."""
        raise NotImplementedError

    def from_files(self, files: dict[str, bytes]) -> None:
        """The inverse of `to_files`."""
        raise NotImplementedError

    def to_bytes(self, *, exclude: Iterable[str] = SimpleFrozenList()) -> bytes:
        """Pack the files."""
        return srsly.msgpack_dumps(self.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = SimpleFrozenList()) -> Self:
        """The inverse of `to_bytes`."""
        self.from_files(srsly.msgpack_loads(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = SimpleFrozenList()) -> None:
        """Write the files into a folder."""
        write_files(Path(path), self.to_files())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = SimpleFrozenList()) -> Self:
        """The inverse of `to_disk`."""
        try:
            self.from_files(read_files(Path(path)))
        except KeyError as error:
            raise CCGError(f"cannot load {path}: {error} is missing") from None
        except CCGError as error:
            raise CCGError(f"cannot load {path}: {error}") from None
        return self


def read_files(folder: Path) -> dict[str, bytes]:
    """The content of each file in a folder."""
    return {path.name: path.read_bytes() for path in folder.glob("*") if path.is_file()}


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """The inverse of `read_files`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def dump_json(version: int, data: dict[str, Any]) -> bytes:
    """A JSON file that states the version of its format."""
    return json.dumps({"version": version, **data}, indent=0, ensure_ascii=False).encode()


def load_json(version: int, files: Mapping[str, bytes], name: str) -> dict[str, Any]:
    """The inverse of `dump_json`, for formats up to `version`."""
    try:
        data: dict[str, Any] = json.loads(files[name])
    except ValueError as error:
        raise CCGError(f"{name} is damaged ({error})") from None
    if data["version"] > version:
        raise CCGError(f"{name} comes from a later spacy_ccg; upgrade to read it")
    return data


def suits_language(trained_on: str | None, language: str | None) -> bool:
    """Whether a model is for a pipeline's language. Either may name none, or "xx" for any."""
    return len({trained_on, language} - {None, "", "xx"}) < 2
