"""A* search for the best derivations under supertag and head scores."""

from importlib.util import find_spec

from spacy_ccg.compiled import folder_with_extensions

__path__ += folder_with_extensions(__name__, __path__[0])
if find_spec(f"{__name__}._astar") is None:
    raise ImportError(
        f"{__path__[0]} is source code whose decoder has not been compiled. In that clone, run "
        "'pip install .' or 'pip install --editable .'"
    )

from spacy_ccg.decoding.constraints import Constraint
from spacy_ccg.decoding.decoder import Analysis, Decoder, Result, SearchSettings

__all__ = ["Analysis", "Constraint", "Decoder", "Result", "SearchSettings"]
