"""The spaCy components, and the values of `._.ccg`. Importing this registers the components.

spaCy imports it for every pipeline that it makes, so the code behind them is imported on first use.
"""

from spacy_ccg.pipeline import factories, schedules
from spacy_ccg.pipeline.bundle import load

__all__ = ["factories", "load", "schedules"]
