"""The networks that score supertags and heads. PyTorch is imported when one is built."""

from spacy_ccg.compiled import folder_with_extensions

__path__ += folder_with_extensions(__name__, __path__[0])
