"""CCGbank's predicate-argument files: words count from 0, and the argument comes first."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import unescape

from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.candc import xml_text
from spacy_ccg.formats.entry import Annotation, Entry, each, unspaced
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category

_NAME = re.compile(r'id="([^"]*)"', re.IGNORECASE)
_DEPENDENCY = re.compile(r"([0-9]{1,6})\s+([0-9]{1,6})\s+(\S+)\s+([0-9]{1,9})(\s.*)?")


def write(entry: Entry) -> str:
    """The best derivation. The number after the opening tag is that of the last word."""
    best = entry.derivations[0]
    words = unspaced(best.words)
    lines = [
        f"{argument} \t {predicate} \t {category} \t {slot} \t "
        f"{words[argument]} {words[predicate]}\n"
        for predicate, category, slot, argument in dependencies(best)
    ]
    return f'<s id="{xml_text(entry.name)}"> {len(words) - 1}\n{"".join(lines)}<\\s>\n'


def read(lines: Iterable[Line], source: object) -> Iterator[Annotation]:
    """CCGbank's marks on long-range dependencies are not read."""
    return (annotation for _, annotation in read_named(lines, source))


def read_named(lines: Iterable[Line], source: object) -> Iterator[tuple[str, Annotation]]:
    """The same with each sentence's id."""
    found: list[Dependency[int]] = []
    named: dict[int, str] = {}
    opened, name = 0, ""
    for number, text in lines:
        text = text.strip()
        with at_line(source, number):
            if text.lower().startswith("<s") and not opened:
                found, named, opened = [], {}, number
                name = unescape("".join(_NAME.findall(text)), {"&quot;": '"'})
            elif text.lower() == "<\\s>" and opened:
                opened = 0
                yield name, Annotation(dependencies=found, named_words=named)
            elif opened and (row := _DEPENDENCY.fullmatch(text)):
                found.append(Dependency(int(row[2]), Category(row[3]), int(row[4]), int(row[1])))
                named.update(zip(map(int, row.group(1, 2)), (row[5] or "").split(), strict=False))
            elif text:
                expected = (
                    "'argument predicate category slot' or '<\\s>'" if opened else "'<s ...>'"
                )
                raise CCGError(f"expected {expected}, found {text[:60]!r}")
    if opened:
        raise InputError(source, opened, "this sentence is not closed by '<\\s>'")


FORMATS = {"parg": each(write, needs_lemmas=False)}
