"""Reads the tables of linguistic facts that ship beside the code."""

from importlib.resources import files


def read_table(package: str, name: str) -> list[list[str]]:
    """The rows of a text file of space-separated fields, without its `#` comments."""
    lines = files(package).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [fields for line in lines if (fields := line.split("#")[0].split())]


def read_classes(package: str, name: str) -> dict[str, set[str]]:
    """A table whose rows are the name of a class and some of its words."""
    classes: dict[str, set[str]] = {}
    for kind, *words in read_table(package, name):
        classes.setdefault(kind, set()).update(words)
    return classes
