"""The figures of an evaluation, as plain data."""

from typing import Any

from spacy_ccg.analysis.scoring import Evaluation, Matches

# Attachment decisions, which are listed however rare they are.
_NAMED_RELATIONS = {
    (r"(NP\NP)/NP", 1): "PP attached to a noun",
    (r"((S\NP)\(S\NP))/NP", 2): "PP attached to a verb",
    (r"(NP\NP)/(S[dcl]\NP)", 1): "subject relative",
    (r"(NP\NP)/(S[dcl]/NP)", 1): "object relative",
}


def _figures(matches: Matches) -> dict[str, float]:
    shares = {"precision": matches.precision, "recall": matches.recall, "f1": matches.f1}
    return {name: round(100 * share, 2) for name, share in shares.items()} | {"gold": matches.gold}


def summarise(evaluation: Evaluation, top: int) -> dict[str, Any]:
    """The figures that the files allow, in percent."""
    report: dict[str, Any] = {"sentences": evaluation.sentences}
    if evaluation.clauses.gold:
        report["clauses"] = _figures(evaluation.clauses)
    if evaluation.smatch.texts:
        report["smatch"] = round(100 * evaluation.smatch.f1, 2)
        report["ill_formed"] = evaluation.smatch.ill_formed
    if evaluation.with_status:
        report["coverage"] = round(100 * evaluation.coverage, 2)
    if evaluation.supertags.gold:
        report["supertag_accuracy"] = round(100 * evaluation.supertags.recall, 2)
        report["confusions"] = [
            {"gold": gold, "predicted": predicted, "count": count}
            for (gold, predicted), count in evaluation.confusions.most_common(top)
        ]
    if evaluation.relations:
        report["labelled"] = _figures(evaluation.labelled)
        report["unlabelled"] = _figures(evaluation.unlabelled)
        ranked = sorted(evaluation.relations.items(), key=lambda item: (-item[1].gold, item[0]))
        report["relations"] = [
            {"category": key[0], "slot": key[1], "name": _NAMED_RELATIONS.get(key, "")}
            | _figures(counts)
            for rank, (key, counts) in enumerate(ranked)
            if rank < top or (top and key in _NAMED_RELATIONS)
        ]
    return report
