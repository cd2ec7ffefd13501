"""Makes a CCGbank for a domain, from its dependency trees or its raw text."""

import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.util import minibatch

from spacy_ccg.errors import CCGError
from spacy_ccg.formats import auto
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.grammar.category import DISFLUENCY
from spacy_ccg.jobs.pipelines import configure, converting_pipeline
from spacy_ccg.jobs.text_input import TEXT, read_docs
from spacy_ccg.jobs.tree_input import (
    SPANS_KEY,
    ConstraintFile,
    Converted,
    Input,
    convert_inputs,
    read_inputs,
)
from spacy_ccg.pipeline.constraint_sources import ConstraintFinder
from spacy_ccg.treebank.contradictions import contradictions
from spacy_ccg.workflow.augment import strip_punctuation
from spacy_ccg.workflow.pairs import Pair, pair_of, write_named_pairs

SHARD_SIZE = 5000


@dataclass(frozen=True)
class Generation:
    """How to make a corpus.

    Attributes:
        parser: The spaCy pipeline that parses raw text.
        converter: A pipeline with a converter, in place of the bundled one.
        constraints: A constraints file.
        terms: A file of terms, one a line, to be constrained as NP. Likewise `ents`, `noun_chunks`.
        min_confidence: Leave out sentences whose derivation has a lower confidence.
        cut_disfluencies: Take the words with category X out of the corpus.
    """

    parser: str = "en_core_web_sm"
    converter: str | None = None
    constraints: Path | None = None
    terms: Path | None = None
    ents: bool = False
    noun_chunks: bool = False
    min_confidence: float = 0.0
    cut_disfluencies: bool = False


def generate(source: Path, output: Path, settings: Generation) -> Counter[str]:
    """Write corpus.auto, corpus/*.spacy and left-out.tsv under `output`, and count the outcomes.

    A .txt source is raw text. The files of an earlier run stay until this one has succeeded.
    """
    if not 0 <= settings.min_confidence <= 1:
        raise CCGError(f"min_confidence must be from 0 to 1, not {settings.min_confidence}")
    shards = output / "corpus"
    if shards.resolve() in source.resolve().parents:
        raise CCGError(f"{source} is in the output's corpus folder; write to another folder")
    obey = not _is_raw_text(source)
    nlp, counts = configure(converting_pipeline(settings.converter), obey=obey), Counter[str]()
    constraints = ConstraintFile(settings.constraints)
    sentences = convert_inputs(_inputs(source, nlp, settings), nlp, constraints)
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output) as temporary:
        folder = Path(temporary)
        with (
            (folder / "corpus.auto").open("w", encoding="utf-8") as derivations,
            (folder / "left-out.tsv").open("w", encoding="utf-8") as left_out,
        ):
            for number, shard in enumerate(minibatch(sentences, SHARD_SIZE)):
                kept = []
                for sentence in shard:
                    if rejection := _rejection(sentence, settings.min_confidence, obey):
                        fields = sentence.name, *rejection, " ".join(sentence.words)
                        left_out.write("\t".join(" ".join(f.split()) for f in fields) + "\n")
                    else:
                        pair = _pair(sentence, settings.cut_disfluencies)
                        derivations.write(auto.write(Entry(sentence.name, [pair.derivation])))
                        kept.append((sentence.name, pair))
                    counts[rejection[0] if rejection else "kept"] += 1
                write_named_pairs(kept, folder / f"corpus/{number:05}.spacy")
        constraints.check_all_used()
        if not counts:
            raise CCGError(f"{source} holds no sentences")
        for stale in shards.glob("[0-9]" * 5 + ".spacy"):
            stale.unlink()
        shutil.copytree(folder, output, dirs_exist_ok=True, copy_function=shutil.move)
    return counts


def print_counts(counts: Counter[str], output: Path) -> None:
    """The coverage, and how many sentences were left out for each cause."""
    kept, total = counts["kept"], counts.total()
    print(f"Kept {kept:,} of {total:,} sentences ({kept / total:.1%}).")
    for cause, number in counts.most_common():
        if cause != "kept":
            print(f"Left out {number:,}: {cause}. See {output / 'left-out.tsv'}.")


def _is_raw_text(source: Path) -> bool:
    return source.suffix.lower() == ".txt"


def _inputs(source: Path, nlp: Language, settings: Generation) -> Iterator[Input]:
    if _is_raw_text(source):
        parser = spacy.load(settings.parser, vocab=nlp.vocab)
        docs = parser.pipe(read_docs(parser, read_lines(source), TEXT), batch_size=32)
        inputs = (Input(doc, f"{source}, passage {n}") for n, doc in enumerate(docs, 1))
    else:
        inputs = (item for item in read_inputs(source, nlp.vocab, read_lines(source)))
    terms = [] if settings.terms is None else [text for _, text in read_lines(settings.terms)]
    if not (terms or settings.ents or settings.noun_chunks):
        return inputs
    find = ConstraintFinder(nlp, SPANS_KEY, settings.ents, settings.noun_chunks, terms)
    return (item if item.fault else item._replace(doc=find(item.doc)) for item in inputs)


def _rejection(sentence: Converted, min_confidence: float, obey: bool) -> tuple[str, str] | None:
    """Why a sentence stays out of the corpus: the cause, and the details."""
    if sentence.ccg is None:
        return "unusable input", sentence.fault or ""
    if sentence.ccg.reason is not None:
        return "no complete derivation", sentence.ccg.reason
    if sentence.ccg.category == DISFLUENCY:
        return "only disfluencies", ""
    pair = pair_of(sentence.ccg)
    if obey and (claims := contradictions(*pair)):
        return "contradicts the tree", f"in the tree, {claims[0].describe(pair.tokens)}"
    confidence = sentence.ccg.confidence or 0.0
    return ("low confidence", f"{confidence:.3f}") if confidence < min_confidence else None


def _pair(sentence: Converted, cut_disfluencies: bool) -> Pair:
    assert sentence.ccg is not None
    pair = pair_of(sentence.ccg)
    if cut_disfluencies and DISFLUENCY in pair.derivation.supertags:
        return strip_punctuation(pair, is_wanted=lambda mark: mark.category != DISFLUENCY)
    return pair
