"""What the columns of a model's scores mean."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ENT_IOB, ENT_TYPE, POS, TAG
from spacy.strings import StringStore, get_string_id

from spacy_ccg.grammar import Category, Grammar
from spacy_ccg.pipeline.confidence import Calibration
from spacy_ccg.pipeline.entities import best_entities, entity_column, entity_columns

ATTRIBUTES = [TAG, POS, ENT_TYPE, ENT_IOB]


@dataclass(frozen=True)
class Labels:
    """A model's grammar, its calibration, and any tags and entity types that it predicts."""

    grammar: Grammar
    attributes: tuple[tuple[str, ...], ...] = ((), ())
    calibration: Calibration = field(default_factory=Calibration)
    entities: tuple[str, ...] = ()

    @cached_property
    def supertag_columns(self) -> dict[Category, int]:
        """Each supertag's column."""
        return {tag: column for column, tag in enumerate(self.grammar.supertags)}

    @cached_property
    def supertag_array(self) -> NDArray[np.object_]:
        """The supertags, for looking up many columns at once."""
        return np.array(self.grammar.supertags, dtype=object)

    def add_names(self, strings: StringStore, symbols: NDArray[np.uint64]) -> None:
        """Let a Doc's strings spell these tags and entity types."""
        for symbol in {*symbols.ravel().tolist()} - {0}:
            strings.add(self._names[symbol])

    @cached_property
    def _names(self) -> dict[int, str]:
        return {get_string_id(name): name for name in chain(*self.attributes, self.entities)}

    @cached_property
    def _symbols(self) -> list[NDArray[np.uint64]]:
        """The string ids of the fine tags, the coarse tags and the entity types."""
        groups = *self.attributes, self.entities
        return [np.array([*map(get_string_id, names)], np.uint64) for names in groups]

    @cached_property
    def _columns(self) -> list[slice]:
        """The columns of the same three."""
        edges = accumulate([*map(len, self.attributes), entity_columns(self.entities)], initial=0)
        return [slice(*pair) for pair in pairwise(edges)]

    @cached_property
    def attribute_sizes(self) -> tuple[int, ...]:
        """How many columns there are for each attribute that is predicted."""
        return tuple(own.stop - own.start for own in self._columns if own.stop > own.start)

    def attribute_columns(self, values: NDArray[np.uint64]) -> NDArray[np.int64]:
        """From words × `ATTRIBUTES` to the columns of the two tags and the entity; -1 for none."""
        found = np.full((len(values), len(self._symbols)), -1)
        for attribute, symbols in enumerate(self._symbols):
            words, matches = np.nonzero(values[:, attribute, None] == symbols)
            found[words, attribute] = matches
        found[:, 2] = entity_column(found[:, 2], values[:, 3], len(self.entities))
        return np.where(found >= 0, found + [own.start for own in self._columns], -1)

    def best_attributes(self, scores: NDArray[np.float32], starts: list[int]) -> NDArray[np.uint64]:
        """Words × `ATTRIBUTES`, for sentences with these starts; 0 for what is not predicted."""
        values = np.zeros((len(scores), len(ATTRIBUTES)), dtype=np.uint64)
        for attribute, symbols in enumerate(self._symbols[:2]):
            if len(symbols):
                values[:, attribute] = symbols[scores[:, self._columns[attribute]].argmax(1)]
        if self.entities:
            types, values[:, 3] = best_entities(scores[:, self._columns[2]], starts)
            values[:, 2] = np.where(types >= 0, self._symbols[2][types], 0)
        return values

    def to_dict(self) -> dict[str, Any]:
        """The labels as plain data."""
        return {
            "grammar": self.grammar.to_dict(),
            "attributes": self.attributes,
            "calibration": asdict(self.calibration),
            "entities": self.entities,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Labels:
        """The inverse of `to_dict`."""
        return cls(
            Grammar.from_dict(data["grammar"]),
            tuple(map(tuple, data["attributes"])),
            Calibration(**data.get("calibration", {})),
            tuple(data.get("entities", ())),
        )
