"""Measures how well the converter follows gold trees from treebanks that it has never seen."""

from collections import Counter
from pathlib import Path

from spacy.language import Language

from spacy_ccg.formats.comparison import annotation_of
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import converting_pipeline
from spacy_ccg.pipeline.trees import tree_doc
from spacy_ccg.training.scoring import as_references, derivations_of, score
from spacy_ccg.treebank.contradictions import claims, contradictions
from spacy_ccg.workflow.corpora.outside import UNSEEN
from spacy_ccg.workflow.corpora.sources import read_treebank


def convert_trees(nlp: Language, trees: list[list[Token]]) -> list[Derivation]:
    """The best derivation of each tree."""
    return derivations_of(nlp, (tree_doc(nlp.vocab, tokens) for tokens in trees))


def count_claims(trees: list[list[Token]], derivations: list[Derivation]) -> Counter[str]:
    """How many finite main clauses and main verbs there are, and how many of each are "kept".

    A main verb counts if it has a subject or an object, and is kept if it keeps them all.
    """
    counts: Counter[str] = Counter()
    for tokens, derivation in zip(trees, derivations, strict=True):
        broken = contradictions(tokens, derivation)
        kept: dict[str, bool] = {}
        for claim in claims(tokens):
            if claim.role == "clause" or tokens[claim.verb].head == claim.verb:
                kind = "clauses" if claim.role == "clause" else "verbs"
                kept[kind] = kept.get(kind, True) and claim not in broken
        counts.update([*kept, *(f"{kind} kept" for kind in kept if kept[kind])])
        counts.update(sentences=1, contradicted=bool(broken))
    return counts


def measure_obedience(data: Path, model: str | None = None) -> None:
    """Print a table for the unseen treebanks, with the LF1 without fine tags against that with."""
    nlp = converting_pipeline(model)
    print("| Treebank | Sentences | Main verbs | Main clauses | Any contradiction | No XPOS |")
    print("|---|---|---|---|---|---|")
    for name, path in UNSEEN.items():
        trees = list(read_treebank(data / path))
        derivations = convert_trees(nlp, trees)
        counts = count_claims(trees, derivations)
        untagged = convert_trees(nlp, [[t._replace(tag="") for t in tokens] for tokens in trees])
        alike = score(as_references(map(annotation_of, derivations)), untagged)["labelled"]["f1"]
        shares = (f"{counts[f'{kind} kept']} of {counts[kind]}" for kind in ("verbs", "clauses"))
        cells = name, counts["sentences"], *shares, counts["contradicted"], alike
        print(f"| {' | '.join(map(str, cells))} |")
