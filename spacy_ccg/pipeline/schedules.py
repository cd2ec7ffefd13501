"""The learning rate of the training configs."""

import sys
from typing import Any

from thinc.api import registry, warmup_linear


@registry.schedules("spacy_ccg.warmup_linear.v1")
def make_schedule(initial_rate: float, warmup_steps: int, total_steps: int | str) -> Any:
    """thinc's `warmup_linear`, for a `total_steps` that may be a variable of the config.

    `spacy train` fills the variable in. `nlp.initialize` and `spacy debug data` do not, and have no
    last step, so there the rate stays at its peak.
    """
    is_variable = str(total_steps).startswith("${")
    return warmup_linear(
        initial_rate, warmup_steps, sys.maxsize if is_variable else int(total_steps)
    )
