"""Scores a pipeline on sentences whose answers are known."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.analysis.summary import summarise
from spacy_ccg.formats.comparison import annotation_of
from spacy_ccg.formats.entry import Annotation
from spacy_ccg.grammar import Derivation
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc

Figures = dict[str, Any]

_LISTED = 15


class Reference(NamedTuple):
    """A sentence, the supertags that are known by position, and its dependencies if known.

    Attributes:
        ignored: The category and slot of each kind of dependency that is not scored.
    """

    words: tuple[str, ...]
    supertags: dict[Hashable, str]
    dependencies: list[Dependency[int]] | None = None
    ignored: frozenset[tuple[str, int]] = frozenset()


def as_references(annotations: Iterable[Annotation]) -> list[Reference]:
    """Fully annotated sentences as references."""
    return [
        Reference(gold.words or (), dict(enumerate(gold.supertags or ())), gold.dependencies)
        for gold in annotations
    ]


def references_of(derivations: Iterable[Derivation]) -> list[Reference]:
    """The same for derivations. Of one that is only fragments, only the supertags count."""
    annotations = map(annotation_of, derivations)
    return as_references(a if a.is_complete else a._replace(dependencies=None) for a in annotations)


def score(references: Sequence[Reference], found: Iterable[Derivation | None]) -> Figures:
    """The figures for one set. A sentence without any derivation counts as all wrong."""
    evaluation = Evaluation()
    for reference, derivation in zip(references, found, strict=True):
        evaluation.add_sentence(derivation is not None and derivation.status == "complete")
        evaluation.add_supertags(
            reference.supertags, dict(enumerate(derivation.supertags if derivation else ()))
        )
        if reference.dependencies is not None:
            predicted = dependencies(derivation) if derivation else []
            scored = [own for own in predicted if own[1:3] not in reference.ignored]
            evaluation.add_dependencies(reference.dependencies, scored)
    return summarise(evaluation, _LISTED)


def derivations_of(nlp: Language, docs: Iterable[Doc]) -> list[Derivation]:
    """The best derivation of each Doc, which is one sentence."""
    return [DocCCG(doc).entry("").derivations[0] for doc in nlp.pipe(docs, batch_size=256)]


def score_tokens(nlp: Language, references: Sequence[Reference]) -> Figures:
    """Parse the references' own tokens, and score the result."""
    docs = (plain_doc(nlp.vocab, reference.words) for reference in references)
    return score(references, derivations_of(nlp, docs))


def headline(figures: Figures) -> float:
    """The labelled F1; or the supertag accuracy, where no dependencies are known."""
    return float(
        figures["labelled"]["f1"] if "labelled" in figures else figures["supertag_accuracy"]
    )


def as_table(sets: dict[str, Figures]) -> str:
    """The main figures of each set, in Markdown."""
    rows = [("Set", "Sentences", "Complete", "Supertags", "UF1", "LF1")]
    for name, found in sets.items():
        scores = (found.get(key, {}).get("f1", "") for key in ("unlabelled", "labelled"))
        cells = name, found["sentences"], found["coverage"], found.get("supertag_accuracy", "")
        rows.append(tuple(map(str, (*cells, *scores))))  # type: ignore[arg-type]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
