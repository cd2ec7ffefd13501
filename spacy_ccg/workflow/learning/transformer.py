"""`spacy train` for a transformer on a CPU. spacy-transformers has mixed precision on GPUs only."""

from pathlib import Path
from typing import Any

import torch
from spacy.cli.train import train

from spacy_ccg.models.cpu import has_fast_bfloat16


def train_in_bfloat16(config: Path, output: Path, overrides: dict[str, Any]) -> None:
    """Train with matrix products in bfloat16, if the CPU has it."""
    # The cache of converted weights would go stale at the first update.
    autocast = torch.autocast("cpu", enabled=has_fast_bfloat16(), cache_enabled=False)
    with autocast, torch.nn.modules.module.register_module_forward_hook(_widen_pooler):
        train(config, output, overrides=overrides)


def _widen_pooler(module: torch.nn.Module, inputs: Any, output: Any) -> Any:
    """The pooler's output goes to NumPy, which has no bfloat16."""
    return output.float() if type(module).__name__.endswith("Pooler") else None
