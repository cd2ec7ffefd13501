"""Lines up the sentences of two files, and scores one against the other."""

import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.analysis.matching import match_clauses
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.errors import CCGError
from spacy_ccg.formats import clauses, sbn
from spacy_ccg.formats.auto import QUOTE_MARKS, unescape
from spacy_ccg.formats.entry import UNPARSED, Annotation, Entry
from spacy_ccg.formats.lines import at_line, read_lines
from spacy_ccg.formats.readers import read_records, records_of, sniff
from spacy_ccg.grammar import Derivation
from spacy_ccg.semantics.sbn.notation import parse

# In a word of this length, one other letter is more likely a mended typo than another word.
_LONG_WORD = 7
_PLAIN = str.maketrans({"\\": None, "’": "'", " ": "_"})


def annotation_of(derivation: Derivation) -> Annotation:
    """All that can be scored in a derivation."""
    if not derivation.words:
        return UNPARSED
    is_complete = derivation.status == "complete"
    return Annotation(
        derivation.words,
        derivation.supertags,
        dependencies(derivation),
        is_complete,
        derivation.root,
    )


def read_annotations(path: Path) -> Iterator[Annotation]:
    """All that can be scored in each sentence of a file; of an n-best list, in the best."""
    return annotations(read_records(path))


def annotations(records: Iterable[Entry | Annotation]) -> Iterator[Annotation]:
    """All that can be scored in each record of any reader; of an n-best list, in the best."""
    return (annotation_of(r.derivations[0]) if isinstance(r, Entry) else r for r in records)


def _paired[Item](
    pairs: Iterable[tuple[Item | None, Item | None]], names: tuple[str, str]
) -> Iterator[tuple[Item, Item]]:
    for number, (one, other) in enumerate(pairs):
        if one is None or other is None:
            short, long = names if one is None else names[::-1]
            raise CCGError(f"{short} ends after {number} sentences, but {long} has more")
        yield one, other


def aligned(
    first: Iterable[Annotation], second: Iterable[Annotation], names: tuple[str, str]
) -> Iterator[tuple[Annotation, Annotation]]:
    """The sentences of two files in pairs, of which both have as many words."""
    for number, (one, other) in enumerate(_paired(_less_end(first, second), names), 1):
        if one.words and other.words and len(one.words) != len(other.words):
            raise _not_the_same(number, names, f"{len(one.words)} and {len(other.words)} words")
        yield one, other


def _less_end(
    first: Iterable[Annotation], second: Iterable[Annotation]
) -> Iterator[tuple[Annotation | None, Annotation | None]]:
    """Blank lines at the end are only sentences as far as the other file has some."""
    blanks = []
    for pair in zip_longest(first, second):
        blanks.append(pair)
        if not all(side is None or side.blank_line for side in pair):
            yield from blanks
            blanks.clear()


def _not_the_same(number: int, names: tuple[str, str], detail: str) -> CCGError:
    return CCGError(
        f"sentence {number} has different words in {names[0]} and {names[1]} ({detail}); "
        "parse the same tokens, with --input-format tokens"
    )


def different_words(one: Annotation, other: Annotation) -> list[tuple[int, str, str]]:
    """Each place where both name a word, and these differ by more than case or escapes."""
    own, others = (dict(enumerate(s.words or ())) or s.named_words for s in (one, other))
    return [
        (place, word, others[place])
        for place, word in sorted(own.items())
        if others.get(place, word) != word and _plain(others[place]) != _plain(word)
    ]


def _plain(word: str) -> str:
    """Tools escape brackets, slashes and quotes each in its own way."""
    word = unicodedata.normalize("NFC", unescape(word)).casefold().translate(_PLAIN)
    return word if word.strip(QUOTE_MARKS) else '"'


def _is_typo(one: str, other: str) -> bool:
    is_long = len(one) == len(other) >= _LONG_WORD and (one + other).isalpha()
    return is_long and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def compare_files(gold: Path, predicted: Path) -> Evaluation:
    """Score what both files give: clauses, SBN, or else supertags, dependencies or both."""
    evaluation, names = Evaluation(), (str(gold), str(predicted))
    # Each is opened only once, since it may be a pipe.
    files = [(path, *sniff(read_lines(path))) for path in (gold, predicted)]
    if all(name == "clauses" for _, name, _ in files):
        first, second = (clauses.read(lines, path) for path, _, lines in files)
        for one, other in _paired(zip_longest(first, second), names):
            evaluation.add_sentence(None)
            match_clauses(one, other, evaluation.clauses)
        return evaluation
    # The first line of a prediction may be too ill-formed to show its format.
    if files[0][1] == "sbn" and files[1][1] in ("sbn", None):
        texts = zip_longest(sbn.read(files[0][2]), sbn.read(files[1][2]))
        for ((number, expected), _), ((_, found), _) in _paired(texts, names):
            evaluation.add_sentence(None)
            with at_line(gold, number):
                sbn.add_score(parse(expected, is_gold=True), found, evaluation.smatch)
        return evaluation
    for name in {"clauses", "sbn"} & {name for _, name, _ in files}:
        raise CCGError(f"only one of {gold} and {predicted} is in the format {name}")
    wanted, given = (annotations(records_of(*file)) for file in files)
    return compare(wanted, given, names)


def compare(
    gold: Iterable[Annotation], predicted: Iterable[Annotation], names: tuple[str, str]
) -> Evaluation:
    """Score supertags, dependencies or both. A sentence without a gold parse scores nothing."""
    evaluation, blank_line = Evaluation(), None
    try:
        for number, (expected, found) in enumerate(aligned(gold, predicted, names), 1):
            blank_line = blank_line or expected.blank_line or found.blank_line
            for _, one, other in different_words(expected, found):
                if not _is_typo(one, other):
                    raise _not_the_same(number, names, f"{one!r} and {other!r}")
                warnings.warn(f"sentence {number}: {one!r} is taken for {other!r}", stacklevel=2)
            _score(evaluation, expected, found)
    except CCGError as error:
        hint = f". The lone blank line at {blank_line} counts as a sentence without a parse"
        raise CCGError(f"{error}{hint}") if blank_line else error from None
    if not evaluation.supertags.gold and not evaluation.relations:
        raise CCGError(f"{names[0]} and {names[1]} share neither supertags nor dependencies")
    return evaluation


def _score(evaluation: Evaluation, expected: Annotation, found: Annotation) -> None:
    evaluation.add_sentence(found.is_complete)
    if expected.is_unparsed:
        return
    if expected.supertags is not None and found.supertags is not None:
        evaluation.add_supertags(
            dict(enumerate(expected.supertags)), dict(enumerate(found.supertags))
        )
    if expected.dependencies is not None and found.dependencies is not None:
        evaluation.add_dependencies(expected.dependencies, found.dependencies)
