"""Unpacks the downloaded sources, or a local folder of archives, into one data folder."""

import shutil
import tarfile
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path

from spacy_ccg.errors import CCGError
from spacy_ccg.workflow.corpora.subsets import SUBSETS, cut_genia


def unpack(
    archives: Path, data: Path, wordnet: Path | None = None, only: list[str] | None = None
) -> None:
    """A NAME.tar.xz holds its own folder; GitHub's NAME.tar.gz has its top folder renamed NAME.

    Any folder `wordnet` is copied too. `only` names the folders to make, if not all.
    """
    paths = sorted([*archives.rglob("*.tar.xz"), *archives.rglob("*.tar.gz")])
    if not paths:
        raise CCGError(f"{archives} holds no archives; run 'spacy project assets' first")
    downloads = set()
    for path in paths:
        name = path.relative_to(archives).with_suffix("").with_suffix("")
        if only and name.parts[0] not in only:
            continue
        if path.suffix == ".xz":
            _extract(path, data)
        else:
            _extract(path, data / name, True, SUBSETS.get(name.as_posix(), ()))
            downloads.add(name.as_posix())
    if "paper" in downloads:
        cut_genia(data)
    if wordnet is not None and wordnet.is_dir():
        shutil.copytree(wordnet, data / "wordnet", dirs_exist_ok=True)


def _extract(
    path: Path, folder: Path, has_top_folder: bool = False, patterns: Collection[str] = ()
) -> None:
    """Write an archive's plain files into a folder, and nothing outside it.

    With patterns, only the files that match one are written, and the licences.
    """
    folder, unmatched = folder.resolve(), set(patterns)
    with tarfile.open(path) as archive:
        for member in archive:
            inside = Path(*Path(member.name).parts[has_top_folder:])
            matched = {own for own in patterns if fnmatchcase(inside.as_posix(), own)}
            is_wanted = matched or not patterns or "LICENSE" in inside.name
            is_file = member.isfile() or member.islnk()
            if not (is_wanted and is_file) or (content := archive.extractfile(member)) is None:
                continue
            target, unmatched = (folder / inside).resolve(), unmatched - matched
            if folder not in target.parents:
                raise CCGError(f"{path} holds {member.name!r}, which would lie outside {folder}")
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)
    if unmatched:
        raise CCGError(f"{path} lacks {min(unmatched)}; is it the download that project.yml names?")
