"""The oldest releases that pyproject.toml allows. As a script, prints them for pip."""

import re
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]


def oldest(*extras):
    declared = [PROJECT["dependencies"], *map(PROJECT["optional-dependencies"].get, extras)]
    return [re.sub(r">=([^,]*).*", r"==\1", line) for lines in declared for line in lines]


if __name__ == "__main__":
    # Later releases of pyarrow, which Ray brings, need NumPy 2 without declaring it.
    print(*oldest("prover", "ray", "server"), "pyarrow<19", sep="\n")
