"""The spaCy components, and `._.ccg`. Importing this registers them."""

from spacy_ccg.pipeline import corpus, extension, factories, leaves
from spacy_ccg.pipeline.bundle import load

__all__ = ["corpus", "extension", "factories", "leaves", "load"]
