"""Finds the compiled extensions for a clone, which `pip install .` builds only for its copy."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path


def folder_with_extensions(package: str, folder: str) -> list[str]:
    """The folder of an installed copy, if it was built from the same Cython and this one was not.

    Python prefers the package in the working folder to the installed one.
    """
    own = Path(folder)
    if _is_built(own):
        return []
    copies = (Path(entry, *package.split(".")) for entry in sys.path)
    return [str(copy) for copy in copies if _is_built(copy) and _cython(copy) == _cython(own)][:1]


def _is_built(folder: Path) -> bool:
    return any(folder.glob(f"*{EXTENSION_SUFFIXES[0]}"))


def _cython(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in [*folder.glob("*.pyx"), *folder.glob("*.pxi")]}
