"""The words of a dependency tree, whichever file or Doc they come from."""

from typing import NamedTuple


class Token(NamedTuple):
    """A word. Unknown fields are empty.

    Attributes:
        pos: The coarse part-of-speech tag, and `tag` the fine one.
        head: The position of its head, from 0. The root heads itself.
        space: Whether a space follows it.
        features: Its morphology as CoNLL-U spells it, such as "Number=Sing|Person=3".
        entity: Its IOB tag, such as "B-PERSON", "I-PERSON" or "O".
    """

    form: str
    lemma: str
    pos: str
    tag: str
    head: int
    label: str
    space: bool = True
    features: str = ""
    entity: str = ""
