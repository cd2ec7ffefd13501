"""Combinatory Categorial Grammar for spaCy."""

import sys
from pathlib import PurePath

from spacy_ccg.errors import CCGError

__all__ = ["CCGError", "load"]


def _is_our_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    is_our_module = program == "-m" and sys.orig_argv[-len(sys.argv)] == __name__
    return is_our_module or PurePath(program).stem == "spacy-ccg"


# This registers `._.ccg`, but importing spaCy takes seconds that `spacy-ccg --help` should not.
if not _is_our_command():
    from spacy_ccg.pipeline import load
