"""Where a sentence came from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from spacy_ccg.errors import CCGError

_KINDS = {"file": str, "line": int, "start": int, "end": int, "id": str}


class Origin(NamedTuple):
    """A sentence's place in the input. What the input does not say is None.

    Attributes:
        line: The line that it starts on, from 1. In a DocBin, the number of its Doc.
        start: The offset of its first character, and `end` that after its last. They count in the
            file; or in the text of its JSON object or Doc.
        id: What the input calls the sentence, or the text that it is in.
    """

    file: str
    line: int | None = None
    start: int | None = None
    end: int | None = None
    id: str | None = None

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Origin:
        """The inverse of `_asdict`, where numbers may be text, and unknown fields missing."""
        try:
            known = {name: fields[name] for name in _KINDS if fields.get(name) is not None}
            return cls(**{name: _KINDS[name](value) for name, value in known.items()})
        except TypeError, ValueError, OverflowError, AttributeError:
            raise CCGError("the origin needs a file, and whole numbers for its places") from None


def origin_fields(origin: Origin | None) -> dict[str, str]:
    """The known fields, as the formats without nested objects name them: `origin_file`."""
    fields = origin._asdict() if origin else {}
    return {f"origin_{name}": str(value) for name, value in fields.items() if value is not None}
