from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

FOUND: int
EXHAUSTED: int
OVER_BUDGET: int

class Search:
    def __init__(
        self,
        category_count: int,
        supertag_count: int,
        rules: NDArray[np.int32],
        penalties: NDArray[np.float64],
        roots: Sequence[int],
    ) -> None: ...
    def run(
        self,
        tags: NDArray[np.float32],
        heads: NDArray[np.float32],
        betas: Sequence[float],
        nbest: int,
        budget: int,
        constraints: Sequence[tuple[int, int, int, bool]] = (),
    ) -> tuple[int, list[tuple[float, list[int]]]]: ...
