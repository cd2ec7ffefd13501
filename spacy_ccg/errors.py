"""Errors caused by input or settings."""


class CCGError(ValueError):
    """Something is wrong with the input or the pipeline, and the message says what."""


class InputError(CCGError):
    """A fault at a known line of a file."""

    def __init__(self, source: object, line: int, cause: object) -> None:
        super().__init__(source, line, cause)

    def __str__(self) -> str:
        return "{}, line {}: {}".format(*self.args)
