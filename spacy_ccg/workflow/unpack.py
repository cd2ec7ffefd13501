"""Unpacks the downloaded sources, or a local folder of archives, into one data folder."""

import tarfile
from pathlib import Path, PurePosixPath

from spacy_ccg.errors import CCGError


def unpack(archives: Path, data: Path) -> None:
    """A NAME.tar.xz holds its own folder; GitHub's NAME.tar.gz has its top folder renamed NAME."""
    paths = sorted([*archives.rglob("*.tar.xz"), *archives.rglob("*.tar.gz")])
    if not paths:
        raise CCGError(f"{archives} holds no archives; run 'spacy project assets' first")
    for path in paths:
        with tarfile.open(path) as archive:
            if path.suffix == ".xz":
                archive.extractall(data, filter="data")
            else:
                folder = data / str(path.relative_to(archives)).removesuffix(".tar.gz")
                archive.extractall(folder, filter=_without_top_folder)


def _without_top_folder(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo | None:
    if not member.isfile():
        return None
    name = PurePosixPath(*PurePosixPath(member.name).parts[1:])
    return tarfile.data_filter(member.replace(name=str(name)), folder)
