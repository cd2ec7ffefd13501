"""What the columns of a model's scores mean."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import POS, TAG
from spacy.strings import get_string_id

from spacy_ccg.grammar import Category, Grammar
from spacy_ccg.pipeline.confidence import Calibration

ATTRIBUTES = [TAG, POS]


@dataclass(frozen=True)
class Labels:
    """A model's grammar, any fine and coarse tags that it predicts, and its calibration."""

    grammar: Grammar
    attributes: tuple[tuple[str, ...], ...] = ((), ())
    calibration: Calibration = field(default_factory=Calibration)

    @cached_property
    def supertag_columns(self) -> dict[Category, int]:
        """Each supertag's column."""
        return {tag: column for column, tag in enumerate(self.grammar.supertags)}

    @cached_property
    def _symbols(self) -> list[tuple[int, int, NDArray[np.uint64]]]:
        """For each attribute that is predicted: its number, first column and string ids."""
        ids = [np.array([get_string_id(n) for n in names], np.uint64) for names in self.attributes]
        return [(i, sum(map(len, ids[:i])), own) for i, own in enumerate(ids) if len(own)]

    def attribute_columns(self, values: NDArray[np.uint64]) -> NDArray[np.int64]:
        """Words × attributes, from string ids to columns; -1 where there is none."""
        columns = np.full(values.shape, -1)
        for attribute, first, symbols in self._symbols:
            words, matches = np.nonzero(values[:, attribute, None] == symbols)
            columns[words, attribute] = first + matches
        return columns

    def best_attributes(self, scores: NDArray[np.float32]) -> NDArray[np.uint64]:
        """Words × attributes, from scores to string ids; 0 for an attribute not predicted."""
        values = np.zeros((len(scores), len(ATTRIBUTES)), dtype=np.uint64)
        for attribute, first, symbols in self._symbols:
            values[:, attribute] = symbols[scores[:, first : first + len(symbols)].argmax(1)]
        return values

    def to_dict(self) -> dict[str, Any]:
        """The labels as plain data."""
        return {
            "grammar": self.grammar.to_dict(),
            "attributes": self.attributes,
            "calibration": asdict(self.calibration),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Labels":
        """The inverse of `to_dict`."""
        return cls(
            Grammar.from_dict(data["grammar"]),
            tuple(map(tuple, data["attributes"])),
            Calibration(**data.get("calibration", {})),
        )
