"""The scores that `spacy train` and `spacy evaluate` report."""

from collections.abc import Callable, Hashable, Iterable
from itertools import accumulate
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_ccg.analysis.dependencies import Dependency
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.factories import SCORE_WEIGHTS
from spacy_ccg.pipeline.records import has_records


def score_ccg(examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    """Supertag accuracy, unlabelled and labelled F1, and coverage; None without gold."""
    evaluation, has_own_spans = Evaluation(), False
    for example in examples:
        has_own_spans |= "sc" in example.reference.spans
        if not has_records(example.reference):
            continue
        gold, predicted = _read(example.reference), _read(example.predicted)
        evaluation.add_supertags(gold[0], predicted[0])
        evaluation.add_dependencies(gold[1], predicted[1])
        for sentence in DocCCG(example.predicted):
            evaluation.add_sentence(sentence.status == "complete")
    if not evaluation.sentences:
        return dict.fromkeys(SCORE_WEIGHTS)
    scores: dict[str, Any] = {
        "ccg_tag_acc": evaluation.supertags.recall,
        "ccg_uf": evaluation.unlabelled.f1,
        "ccg_lf": evaluation.labelled.f1,
        "ccg_coverage": evaluation.coverage,
    }
    # `spacy evaluate` prints only the scores that spaCy knows, so ours borrow its table of spans.
    if not has_own_spans:
        rows = evaluation.supertags, evaluation.unlabelled, evaluation.labelled
        scores["spans_sc_per_type"] = {
            name: {"p": counts.precision, "r": counts.recall, "f": counts.f1}
            for name, counts in zip(("ccg_tag_acc", "ccg_uf", "ccg_lf"), rows, strict=True)
        }
    return scores


def _read(doc: Doc) -> tuple[dict[Hashable, str], list[Dependency[Hashable]]]:
    """Words are known by the characters that they cover, so tokenisations may differ."""
    ends = list(accumulate((0 if token.text.isspace() else len(token) for token in doc), initial=0))
    keys: list[Hashable] = [(ends[token.i], ends[token.i + 1]) for token in doc]
    ccg = DocCCG(doc)
    supertags: dict[Hashable, str] = {
        key: tag for key, tag in zip(keys, ccg.supertags, strict=True) if tag is not None
    }
    return supertags, [
        Dependency(keys[predicate.i], category, slot, keys[argument.i])
        for predicate, category, slot, argument in ccg.dependencies
    ]


@registry.scorers("spacy_ccg.Scorer.v1")
def make_scorer() -> Callable[..., dict[str, Any]]:
    """The default scorer of both components."""
    return score_ccg
