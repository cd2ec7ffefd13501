"""Readers for the raw text that widens the training corpus. Each yields paragraphs."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from spacy_ccg.formats import sbn
from spacy_ccg.formats.lines import read_lines

# Upstream MASC holds Wall Street Journal and Switchboard files, which the LDC licenses.
LICENSED_PREFIXES = ("wsj_", "sw2")
_IN_MASC = "Bed012 Bmr021 nov1 Protocol_Regarding_Access ReportToCongress2002WEB".split()
_WIKIPEDIA_FILES = 51
_PASSAGE_WORDS = 72
_HEADING = re.compile(r"[A-Z][a-z]+ (and )?[A-Z]")
_FALSE_START = re.compile(r"[{<*…\"]|\w-(?!\w)|\b(?<!')[b-hj-z]\b(?!')|\b(th|wh|sh)\b")
_SENTENCE_END = re.compile(r'(?:(?<=[a-z\d)"]{4}[.?!])|(?<=[a-z][.?!]["”]))\s+(?=["“]?[A-Z])')
_CHANGE = re.compile(r"\b(up|down|rose|fell|grew|[a-z]+ed) (about |nearly )?[\d.]+ percent")


def passages(paragraphs: Iterable[str]) -> Iterator[str]:
    """The paragraphs, cut at plain sentence ends into runs that fit the transformer's window."""
    for paragraph in paragraphs:
        run: list[str] = []
        for sentence in _SENTENCE_END.split(paragraph):
            words = sentence.split()
            if run and len(run) + len(words) > _PASSAGE_WORDS:
                yield " ".join(run)
                run = []
            run += words if len(words) <= 2 * _PASSAGE_WORDS else []
        if run:
            yield " ".join(run)


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig", errors="replace").splitlines()


def onestop(data: Path) -> Iterator[str]:
    """Newspaper articles, in their unsimplified version."""
    for path in sorted((data / "text/onestop/Texts-SeparatedByReadingLevel/Adv-Txt").glob("*.txt")):
        yield from _lines(path)


def questions(data: Path) -> Iterator[str]:
    """The fluent side of Disfl-QA."""
    for name in ("train", "dev", "test"):
        pairs = json.loads((data / f"text/disfl-qa/{name}.json").read_bytes())
        yield from (pair["original"] for pair in pairs.values())


def gap(data: Path) -> Iterator[str]:
    """Wikipedia paragraphs."""
    for path in sorted((data / "text/gap").glob("gap-*.tsv")):
        for line in _lines(path)[1:]:
            yield re.sub(r"``|''", '"', line.split("\t")[1])


def litbank(data: Path) -> Iterator[str]:
    """Sentences of fiction, with spaces between their tokens."""
    for path in sorted((data / "text/litbank/entities/brat").glob("*.txt")):
        yield from _lines(path)


def problems(data: Path) -> Iterator[str]:
    """Word problems. They are much alike, so every third is enough."""
    for line in _lines(data / "text/gsm8k/grade_school_math/data/train.jsonl")[::3]:
        yield json.loads(line)["question"]


def figures(data: Path) -> Iterator[str]:
    """Sentences of business reports in which a figure rises or falls, half of them with "%"."""
    texts = (" ".join(_lines(path)) for path in sorted((data / "prose/beige-book").rglob("*.txt")))
    sentences = (found for text in texts for found in re.split(r"(?<=[a-z]\.) +(?=[A-Z])", text))
    changes = (text for text in sentences if len(text) < 200 and _CHANGE.search(text))
    for number, text in enumerate(islice(changes, 0, None, 4)):
        yield text.replace(" percent ", "% ") if number % 2 else text


def wikipedia(data: Path) -> Iterator[str]:
    """Articles, with their titles and headings, less the sentences that had a formula or a tag."""
    for path in sorted((data / "wikipedia").glob("text/A[ABC]/wiki_?[05]"))[:_WIKIPEDIA_FILES]:
        for line in _lines(path):
            sentences = _SENTENCE_END.split(re.sub(r" ?\([ ;,]*\)|(?<=\()[ ;,]+", "", line))
            yield " ".join(text for text in sentences if not re.search("formula_|codice_|<", text))


def wikinews(data: Path) -> Iterator[str]:
    """News articles and their headlines."""
    for path in sorted((data / "prose/wikinews/data").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as stream:
            for row in csv.DictReader(stream):
                yield from (row["title"], *row["text"].splitlines())


def oanc(data: Path) -> Iterator[str]:
    """Government reports and newspaper articles, less those that MASC has, and their tables."""
    for path in sorted((data / "prose/oanc/technical").rglob("*.txt")):
        if path.stem not in _IN_MASC:
            for paragraph in re.split(r"\n\s*\n", "\n".join(_lines(path))):
                # The 9/11 report's footnotes are numbers that follow a full stop.
                text = re.sub(r'(?<=[a-z][.,])(")?\d{1,3}\b', r"\1", " ".join(paragraph.split()))
                yield " ".join(filter(_is_prose, _SENTENCE_END.split(text)))


def _is_prose(sentence: str) -> bool:
    words = sentence.split()
    is_wordy = sum(word.islower() for word in words) > len(words) / 2
    return is_wordy and sentence[-1] in '.?!"' and len(words) < _PASSAGE_WORDS


def beige_book(data: Path) -> Iterator[str]:
    """Business reports. They are much alike, so every fifth is enough."""
    for path in sorted((data / "prose/beige-book").rglob("*.txt"))[::5]:
        text = re.sub(r"(?<=[a-z]-) (?!and|to|or)", "", " ".join(_lines(path)))
        # A heading runs into the sentence after it.
        sentences = (s for s in _SENTENCE_END.split(text) if not _HEADING.match(s))
        text = " ".join(filter(_is_prose, sentences))
        yield text.replace(" percent", "%") if len(text) % 2 else text


def tatoeba(data: Path) -> Iterator[str]:
    """Short everyday sentences."""
    for path in sorted((data / "prose/tatoeba/data/tatoeba/v1").glob("*.eng")):
        yield from _lines(path)


def pmb(data: Path) -> Iterator[str]:
    """The short texts that the Parallel Meaning Bank has for training."""
    records = sbn.read(read_lines(data / "meaning/pmb5/data/pmb-5.1.0/split/en/train/gold.sbn"))
    return (text for _, text in records)


def examples(data: Path) -> Iterator[str]:
    """WordNet's examples of use. Those that begin with a pronoun are spelt as sentences."""
    for kind in ("verb", "noun", "adj", "adv"):
        for line in _lines(data / f"wordnet/data.{kind}"):
            for text in re.findall(r'"([^"`]{8,})"', line.partition("|")[2]):
                is_sentence = re.match("(I|[Ss]?[Hh]e|[Tt]hey|[Ww]e|[Ii]t|[A-Z][a-z]+) ", text)
                stop = "" if text[-1] in ".?!" else "."
                yield text[0].upper() + text[1:] + stop if is_sentence else text


def earnings(data: Path) -> Iterator[str]:
    """Companies' calls with investors: two in every three."""
    for number, path in enumerate(sorted((data / "talk/earnings").rglob("*.nlp"))):
        if number % 3:
            rows = csv.DictReader(_lines(path), delimiter="|", quoting=csv.QUOTE_NONE)
            for _, turn in groupby(rows, itemgetter("speaker")):
                yield _fluent(" ".join(row["token"] + row["punctuation"] for row in turn))


def meetings(data: Path) -> Iterator[str]:
    """Research and design meetings, less those that MASC has."""
    for path in sorted((data / "talk/meetings/data").glob("*/all/*.json")):
        if path.stem not in _IN_MASC:
            for turn in json.loads(path.read_bytes())["meeting_transcripts"]:
                text = re.sub(r" ?{(pause|vocalsound|nonvocalsound|comment)}", "", turn["content"])
                yield _fluent(re.sub(r" (?=[,.?!]|'[a-z]|- )|(?<=-) |_", "", text))


def _fluent(speech: str) -> str:
    """The finished sentences without a false start, less their filled pauses and repetitions."""
    kept = []
    for sentence in re.findall(r"[^ ].*?[.?!](?= |$)", speech):
        sentence = re.sub(r"(?i),? ?\b(uh|um|ah|er|mm|hmm)\b(?!-),?", "", sentence).strip()
        sentence = re.sub(r"(?i)\b([a-z']+(?: [a-z']+){0,2})(?:,? \1(?![\w'-]))+", r"\1", sentence)
        if len(sentence.split()) > 2 and not _FALSE_START.search(sentence):
            kept.append(sentence[0].upper() + sentence[1:])
    return " ".join(kept)


TEXTS: dict[str, Callable[[Path], Iterator[str]]] = {
    read.__name__: read
    for read in (
        *(questions, figures, wikinews, onestop, tatoeba, pmb, examples, meetings, oanc),
        *(beige_book, earnings, gap, litbank, problems, wikipedia),
    )
}
