"""The labeller's features, which are made for many examples at once.

An example is described by some records, which are named tuples of plain values. A template such
as "left.lemma right.tag" names some of their fields, and a feature is the hash of those values.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain, product
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = tuple[str | int, ...]

_MOST_KEPT = 200_000


class _Hashes(dict[str | int, int]):
    """The hash of each value that was seen lately."""

    def __missing__(self, value: str | int) -> int:
        if len(self) > _MOST_KEPT:
            self.clear()
        is_text = isinstance(value, str)
        found = self[value] = crc32(str(value).encode(errors="replace")) if is_text else int(value)
        return found


_HASHES = _Hashes()


def hashed(records: Sequence[Record], width: int) -> Array:
    """A row for each record, with the hash of each of its fields."""
    values = map(_HASHES.__getitem__, chain.from_iterable(records))
    return np.fromiter(values, np.uint64, len(records) * width).reshape(len(records), width)


def spread(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """All the numbers of some ranges, and which range each is in."""
    owners = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owners)) + (starts + sizes - sizes.cumsum())[owners], owners


def crossed(*lists: Iterable[str]) -> list[str]:
    """The templates that join one from each list."""
    return [" ".join(parts) for parts in product(*lists)]


def fields(record: str, names: str) -> list[str]:
    """A template for each of these fields of a record."""
    return [f"{record}.{name}" for name in names.split()]


class Templates:
    """Some templates over the records that the keywords name, in that order.

    Each keyword's value is the names of the record's fields.
    """

    def __init__(self, *templates: str, **records: Sequence[str]) -> None:
        names = [f"{record}.{field}" for record, own in records.items() for field in own]
        parts = list(dict.fromkeys(tuple(template.split()) for template in templates))
        width = max(1, *map(len, parts))
        self._columns = np.zeros((width, len(parts)), np.intp)
        self._factors = np.zeros((width, len(parts)), np.uint64)
        self._addends = np.array([_odd_number(own) for own in parts], np.uint64)
        for number, own in enumerate(parts):
            for place, name in enumerate(own):
                self._columns[place, number] = names.index(name)
                self._factors[place, number] = _odd_number((*own, name))

    def keys(self, *tables: Array) -> Array:
        """A row of features for each row of the records' hashes, by multiply-shift hashing."""
        values = np.concatenate(tables, axis=1)[:, self._columns]
        values *= self._factors
        return ((values.sum(axis=1) + self._addends) >> np.uint64(32)).astype(np.uint32)


def _odd_number(seed: tuple[str, ...]) -> int:
    return int.from_bytes(blake2b(" ".join(seed).encode(), digest_size=8).digest()) | 1


class Features:
    """The features of some examples."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._keys: list[Array] = []
        self._owners: list[Array] = []

    def add(self, keys: Array, owners: Array | None = None) -> Features:
        """Give each example its row of keys; or, with `owners`, give each row to that example."""
        self._keys.append(keys.ravel())
        self._owners.append(
            (np.arange(self.size) if owners is None else owners).repeat(keys.shape[1])
        )
        return self

    def add_each(self, texts: Sequence[Sequence[str]]) -> Features:
        """Give each example some features that are spelled out."""
        values = [(text,) for own in texts for text in own]
        owners = np.arange(self.size).repeat(list(map(len, texts)))
        return self.add(hashed(values, 1).astype(np.uint32), owners)

    def flat(self) -> tuple[Array, Array]:
        """All keys, and the example of each."""
        return np.concatenate(self._keys), np.concatenate(self._owners)
