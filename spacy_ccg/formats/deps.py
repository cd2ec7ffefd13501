"""C&C's dependencies: `predicate_i category slot argument_j`, and a blank line after a sentence."""

import re
from collections.abc import Iterable, Iterator

from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Annotation, Entry, columns_of, each, unspaced
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category, Derivation

_DEPENDENCY = re.compile(r"\S+_(\d+)\s+(\S+)\s+(\d+)\s+\S+_(\d+)(?:\s.*)?")
_MARKUP = re.compile(r"\{[^}]*\}|<\d+>")


def write(entry: Entry) -> str:
    """The best derivation's dependencies. The `<c>` line marks a sentence that has none."""
    best = entry.derivations[0]
    words = [f"{word}_{number}" for number, word in enumerate(unspaced(best.words), 1)]
    lines = [
        f"{words[predicate]} {category} {slot} {words[argument]}\n"
        for predicate, category, slot, argument in dependencies(best)
    ]
    return "".join(lines) + sentence_line(best)


def sentence_line(derivation: Derivation) -> str:
    """`<c> word|lemma|POS|chunk|entity|category ...`, and the blank line after it."""
    rows = zip(*map(unspaced, columns_of(derivation)), derivation.supertags, strict=True)
    return f"<c> {' '.join(map('|'.join, rows))}\n\n"


def read(lines: Iterable[Line], source: object) -> Iterator[Annotation]:
    """Read our files and C&C's. Without `<c>` lines, a further blank line is an empty sentence."""
    found: list[Dependency[int]] = []
    sentence: Annotation | None = None
    blanks, counts_blanks = 0, False
    for number, text in lines:
        text = text.strip()
        if not text:
            if found or sentence:
                yield (sentence or Annotation())._replace(dependencies=found)
                found, sentence, counts_blanks, blanks = [], None, sentence is None, 0
            else:
                blanks += counts_blanks
        elif text != "#" and not text.startswith("# "):
            yield from [Annotation(dependencies=[])] * blanks
            blanks = 0
            with at_line(source, number):
                if text.split()[0] == "<c>":
                    rows = [token.split("|") for token in text.split()[1:]]
                    # A word that holds "|" is cut short, which only `diff` shows.
                    words = tuple(row[0] or "|" for row in rows)
                    sentence = Annotation(words, [Category(row[-1]) for row in rows])
                else:
                    found.append(_dependency(text))
    if found or sentence:
        yield (sentence or Annotation())._replace(dependencies=found)


def _dependency(text: str) -> Dependency[int]:
    match = _DEPENDENCY.fullmatch(text)
    if match is None:
        raise CCGError(f"expected 'predicate_i category slot argument_j', found {text[:60]!r}")
    category = Category(_MARKUP.sub("", match[2]))
    return Dependency(int(match[1]) - 1, category, int(match[3]), int(match[4]) - 1)


FORMATS = {"deps": each(write)}
