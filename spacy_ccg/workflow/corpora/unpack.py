"""Unpacks the downloaded sources, or a local folder of archives, into one data folder."""

import shutil
import tarfile
from pathlib import Path

from spacy_ccg.errors import CCGError


def unpack(archives: Path, data: Path, wordnet: Path | None = None) -> None:
    """A NAME.tar.xz holds its own folder; GitHub's NAME.tar.gz has its top folder renamed NAME.

    Any folder `wordnet` is copied too.
    """
    paths = sorted([*archives.rglob("*.tar.xz"), *archives.rglob("*.tar.gz")])
    if not paths:
        raise CCGError(f"{archives} holds no archives; run 'spacy project assets' first")
    for path in paths:
        if path.suffix == ".xz":
            extract_files(path, data)
        else:
            folder = data / str(path.relative_to(archives)).removesuffix(".tar.gz")
            extract_files(path, folder, has_top_folder=True)
    if wordnet is not None and wordnet.is_dir():
        shutil.copytree(wordnet, data / "wordnet", dirs_exist_ok=True)


def extract_files(path: Path, folder: Path, has_top_folder: bool = False) -> None:
    """Write an archive's plain files into a folder, and nothing outside it.

    `TarFile.extractall` has no safety filter before Python 3.11.4.
    """
    folder = folder.resolve()
    with tarfile.open(path) as archive:
        for member in archive:
            is_file = member.isfile() or member.islnk()
            if not is_file or (content := archive.extractfile(member)) is None:
                continue
            target = folder.joinpath(*Path(member.name).parts[has_top_folder:]).resolve()
            if folder not in target.parents:
                raise CCGError(f"{path} holds {member.name!r}, which would lie outside {folder}")
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)
