"""Makes a CCGbank for a domain, from its dependency trees, its raw text or its derivations."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.util import minibatch

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import at_line, read_lines
from spacy_ccg.formats.readers import READERS, records_of, sniff
from spacy_ccg.grammar.category import DISFLUENCY
from spacy_ccg.jobs.converting import ENDINGS
from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.files import Endings, find_files, is_docbin, suffix_of
from spacy_ccg.jobs.pipelines import (
    ccg_components,
    configure,
    converting_pipeline,
    parsing_pipeline,
)
from spacy_ccg.jobs.text_input import TEXT, read_docs
from spacy_ccg.jobs.tree_input import (
    SPANS_KEY,
    ConstraintFile,
    Converted,
    Input,
    convert_inputs,
    read_inputs,
)
from spacy_ccg.pipeline import accurate
from spacy_ccg.pipeline.constraint_sources import ConstraintFinder
from spacy_ccg.pipeline.records import has_records
from spacy_ccg.pipeline.terms import read_term
from spacy_ccg.training.augment import strip_punctuation
from spacy_ccg.training.pairs import Pair, pair_of, pairs_of_records, read_pairs, write_named_pairs
from spacy_ccg.training.progress import say
from spacy_ccg.treebank.contradictions import contradictions

SHARD_SIZE = 5000
KEPT = "kept"

_ENDINGS = Endings((*ENDINGS.listed, ".txt"))


@dataclass(frozen=True)
class Generation:
    """How to make a corpus.

    Attributes:
        labeller: The pipeline that parses raw text; by default "accurate", if it is installed.
        converter: A pipeline with a converter, in place of the bundled one.
        constraints: A constraints file.
        terms: A file of terms, one a line, to be constrained. Likewise `ents` and `noun_chunks`.
        min_confidence: Leave out sentences whose derivation has a lower confidence.
        cut_disfluencies: Take the words with category X out of the corpus.
    """

    labeller: str | None = None
    converter: str | None = None
    constraints: Path | None = None
    terms: Path | None = None
    ents: bool = False
    noun_chunks: bool = False
    min_confidence: float = 0.0
    cut_disfluencies: bool = False


class _Outcome(NamedTuple):
    """A sentence that is `KEPT`, or the cause and the details of why it is not."""

    name: str
    pair: Pair | None
    cause: str = KEPT
    details: str = ""
    words: Sequence[str] = ()


def generate(sources: Sequence[Path], output: Path, settings: Generation) -> Counter[str]:
    """Write corpus.auto, corpus/*.spacy and left-out.tsv under `output`, and count the outcomes.

    The files of an earlier run stay until this one has succeeded.
    """
    files, shards, counts = find_files(sources, _ENDINGS), output / "corpus", Counter[str]()
    for file in files:
        if (
            file.resolve() == (output / "corpus.auto").resolve()
            or shards.resolve() in file.resolve().parents
        ):
            raise CCGError(f"{file} would be replaced by the new corpus; choose another folder")
    outcomes = _Reader(settings).read(files)
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output) as temporary:
        folder = Path(temporary)
        with (
            (folder / "corpus.auto").open("w", encoding="utf-8") as derivations,
            (folder / "left-out.tsv").open("w", encoding="utf-8") as left_out,
        ):
            for number, shard in enumerate(minibatch(outcomes, SHARD_SIZE)):
                kept = [(own.name, own.pair) for own in shard if own.pair is not None]
                derivations.writelines(auto.write(Entry(n, [pair.derivation])) for n, pair in kept)
                write_named_pairs(kept, folder / f"corpus/{number:05}.spacy")
                for name, _, cause, details, words in (own for own in shard if own.pair is None):
                    fields = name, cause, details, " ".join(words)
                    left_out.write("\t".join(" ".join(field.split()) for field in fields) + "\n")
                counts.update(own.cause for own in shard)
        if not counts:
            raise CCGError(f"{', '.join(map(str, sources))} holds no sentences")
        for stale in shards.glob("[0-9]" * 5 + ".spacy"):
            stale.unlink()
        shutil.copytree(folder, output, dirs_exist_ok=True, copy_function=shutil.move)
    return counts


def read_test(source: Path, settings: Generation) -> list[Pair]:
    """The sentences to score on. Trees are converted as the corpus's are, but for its own lines."""
    reader = _Reader(replace(settings, constraints=None, min_confidence=0.0))
    pairs = [own.pair for own in reader.read(find_files([source], _ENDINGS)) if own.pair]
    if not pairs:
        raise CCGError(f"{source} holds no sentence to score on")
    return pairs


def describe_counts(counts: Counter[str], output: Path) -> str:
    """The coverage, and how many sentences were left out for each cause."""
    kept, total = counts[KEPT], counts.total()
    lines = [f"Kept {kept:,} of {total:,} sentences ({kept / total:.1%})."]
    for cause, number in counts.most_common():
        if cause != KEPT:
            lines.append(f"Left out {number:,}: {cause}. See {output / 'left-out.tsv'}.")
    return "\n".join(lines)


class _Reader:
    """Gives each sentence of any kind of file its derivation. It loads what it needs only then."""

    def __init__(self, settings: Generation) -> None:
        self._settings, self._count, self._terms = settings, 0, list[str]()
        self._constraints = ConstraintFile(settings.constraints)
        for number, line in read_lines(settings.terms) if settings.terms else ():
            with at_line(settings.terms, number):
                read_term(line)
            self._terms.append(line)

    @cached_property
    def _converter(self) -> Language:
        return converting_pipeline(self._settings.converter)

    @cached_property
    def _labeller(self) -> Language:
        name = self._settings.labeller
        if name is None and accurate.is_installed():
            name = accurate.ACCURATE
        elif name is None:
            say(f"Labelling raw text with 'fast'. To gain more, install {accurate.BASE}.")
        return configure(parsing_pipeline(name), key=SPANS_KEY)

    def read(self, files: Iterable[Path]) -> Iterator[_Outcome]:
        for outcome in chain.from_iterable(map(self._read_file, files)):
            self._count += 1
            yield outcome._replace(name=outcome.name or str(self._count))
        self._constraints.check_all_used()

    def _read_file(self, file: Path) -> Iterable[_Outcome]:
        if is_docbin(file):
            docs = read_docbin(file, spacy.blank("en").vocab)
            if any(has_records(doc) for doc, _ in docs):
                whole = (pair for pair in read_pairs(file) if pair.derivation.reason is None)
                return (_Outcome("", pair) for pair in whole)
            return self._converted(self._converter, read_inputs(file, self._converter.vocab, ()))
        layout, lines = sniff(read_lines(file))
        if layout in READERS:
            return (
                _given(own, file) for own in records_of(file, layout, lines, lambda fault: None)
            )
        if suffix_of(file) == ".txt" and layout != "conllu":
            return self._labelled(file, lines)
        return self._converted(self._converter, read_inputs(file, self._converter.vocab, lines))

    def _labelled(self, file: Path, lines: Iterable[tuple[int, str]]) -> Iterator[_Outcome]:
        """Constraints go in between the components that find sentences and those that follow."""
        nlp, first = self._labeller, ccg_components(self._labeller)[0]
        later, rest = (
            nlp.pipe_names[nlp.pipe_names.index(first.name) :],
            spacy.blank(nlp.lang or "xx", vocab=nlp.vocab),
        )
        for name in later:
            rest.add_pipe(name, source=nlp)

        def inputs() -> Iterator[Input]:
            docs = nlp.pipe(read_docs(nlp, lines, TEXT), batch_size=32, disable=later)
            for number, doc in enumerate(docs, 1):
                first.find_sentences([doc])
                yield Input(doc, f"{file}, passage {number}")

        return self._converted(rest, inputs(), obey=False)

    def _converted(
        self, nlp: Language, inputs: Iterable[Input], obey: bool = True
    ) -> Iterator[_Outcome]:
        settings = self._settings
        if self._terms or settings.ents or settings.noun_chunks:
            find = ConstraintFinder(
                nlp, SPANS_KEY, settings.ents, settings.noun_chunks, self._terms
            )
            inputs = (item if item.fault else item._replace(doc=find(item.doc)) for item in inputs)
        for sentence in convert_inputs(inputs, nlp, self._constraints, self._count + 1):
            yield _judged(sentence, settings, obey)


def _given(record: Entry | Annotation, file: Path) -> _Outcome:
    """A record that cannot be read has no words, and its fault as the reason."""
    (pair,) = pairs_of_records([record], file)
    name, reason = (
        (record.name, pair.derivation.reason) if isinstance(record, Entry) else ("", None)
    )
    if not pair.tokens:
        return _Outcome(name, None, "unusable input", reason or "")
    if reason is not None:
        return _Outcome(name, None, "no complete derivation", reason, pair.derivation.words)
    return _Outcome(name, pair)


def _judged(sentence: Converted, settings: Generation, obey: bool) -> _Outcome:
    def rejected(cause: str, details: str) -> _Outcome:
        return _Outcome(sentence.name, None, cause, details, sentence.words)

    if sentence.ccg is None:
        return rejected("unusable input", sentence.fault or "")
    if sentence.ccg.reason is not None:
        return rejected("no complete derivation", sentence.ccg.reason)
    if sentence.ccg.category == DISFLUENCY:
        return rejected("only disfluencies", "")
    pair, confidence = pair_of(sentence.ccg), sentence.ccg.confidence or 0.0
    if obey and (claims := contradictions(*pair)):
        return rejected("contradicts the tree", f"in the tree, {claims[0].describe(pair.tokens)}")
    if confidence < settings.min_confidence:
        return rejected("low confidence", f"{confidence:.3f}")
    if settings.cut_disfluencies and DISFLUENCY in pair.derivation.supertags:
        pair = strip_punctuation(pair, is_wanted=lambda mark: mark.category != DISFLUENCY)
    return _Outcome(sentence.name, pair)
