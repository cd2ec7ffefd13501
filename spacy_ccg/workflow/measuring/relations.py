"""Scores our subjects and objects against a UD treebank's enhanced graphs."""

from collections.abc import Iterator
from pathlib import Path

import conllu

from spacy_ccg.analysis.frames import frame_of
from spacy_ccg.analysis.relations import relations
from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc

Arc = tuple[str, int, int]


def score_relations(treebank: Path, model: str | None = None) -> dict[str, Matches]:
    """Print precision, recall and F1 for nsubj and obj, from the gold tokens."""
    nlp, scores = parsing_pipeline(model), {"nsubj": Matches(), "obj": Matches()}
    sentences = [
        s.filter(id=lambda i: isinstance(i, int)) for s in conllu.parse(treebank.read_text("utf-8"))
    ]
    docs = nlp.pipe(
        (plain_doc(nlp.vocab, [word["form"] for word in s]) for s in sentences), batch_size=64
    )
    for sentence, doc in zip(sentences, docs, strict=True):
        # UD heads a name by its first word, and CCG by its last.
        name = [
            w["head"] - 1 if w["deprel"].startswith("flat") else i for i, w in enumerate(sentence)
        ]
        sides = _gold(sentence), _ours(DocCCG(doc).entry("").derivations[0])
        gold, ours = ({(label, name[h], name[d]) for label, h, d in side} for side in sides)
        for label, matches in scores.items():
            matches.add(*({arc for arc in side if arc[0] == label} for side in (gold, ours)))
    print("| Relation | Gold | Precision | Recall | F1 |\n|---|---|---|---|---|")
    for label, m in scores.items():
        shares = " | ".join(f"{100 * share:.1f}" for share in (m.precision, m.recall, m.f1))
        print(f"| {label} | {m.gold} | {shares} |")
    return scores


def _gold(sentence: conllu.TokenList) -> Iterator[Arc]:
    """The enhanced arcs. A copula stands for its predicate, since we make it the head."""
    copulas = {word["head"]: i for i, word in enumerate(sentence) if word["deprel"] == "cop"}
    for position, word in enumerate(sentence):
        for label, head in word["deps"]:
            if isinstance(head, int) and label.startswith("nsubj"):
                is_bare = head not in copulas and sentence[head - 1]["upos"] not in ("VERB", "AUX")
                if not is_bare:
                    yield "nsubj", copulas.get(head, head - 1), position
            elif isinstance(head, int) and label == "obj":
                yield "obj", head - 1, position


def _ours(derivation: Derivation) -> Iterator[Arc]:
    found, supertags = relations(derivation), derivation.supertags
    # UD gives no subject to a non-finite adjunct.
    adjuncts = {r.dependent for r in found if r.name == "xmod"}
    adjuncts |= {r.dependent for r in found if r.name == "xcomp" and r.head in adjuncts}
    ditransitive = {r.head for r in found if r.name == "obj2"}
    existential = {
        r.head for r in found if r.name == "ncsubj" and supertags[r.dependent or 0] == "NP[thr]"
    }
    for name, head, dependent, _ in found:
        if dependent is None or supertags[dependent] in ("NP[thr]", "NP[expl]"):
            continue
        is_verb = frame_of(supertags[head], None, False).kind == "verb"
        if (name == "ncsubj" and head not in adjuncts) or (name == "xcomp" and head in existential):
            yield "nsubj", head, dependent
        elif name == "obj2" or (name == "dobj" and is_verb and head not in ditransitive):
            yield "obj", head, dependent
