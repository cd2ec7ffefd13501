"""The meaning of the derivations that the page shows, and what follows from it."""

from collections.abc import Iterator
from typing import Any

from spacy_ccg.formats.texts import with_positions
from spacy_ccg.jobs.job import forgetting
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.jobs.tree_input import Input
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.premises import pose
from spacy_ccg.semantics import DRS, interpret
from spacy_ccg.semantics.discourse import PlacedDerivation
from spacy_ccg.server.editor.state import Message, Record, read_record
from spacy_ccg.server.limits import check_text, check_word_count
from spacy_ccg.server.service import Service, analyse


class Passage(Message):
    """Sentences that have one DRS. Their words count from 0, through them all."""

    derivations: list[Record]

    def sentences(self) -> Iterator[PlacedDerivation]:
        """Each derivation with the positions of its words."""
        entries = list(map(read_record, self.derivations))
        check_word_count(sum(len(entry.derivations[0].words) for entry in entries))
        return with_positions(completed(entries))


class Claim(Passage):
    """Premises, and a text that may follow from them."""

    hypothesis: str
    same_situation: bool = False
    axioms: tuple[str, ...] = ()


def draw(_: object, passage: Passage) -> dict[str, Any]:
    """The DRS with the words behind each condition, and the sentences with no whole meaning."""
    drs = interpret(passage.sentences())
    return {"boxes": list(_boxes(drs)), "gaps": [gap._asdict() for gap in drs.gaps]}


def entails(service: Service, claim: Claim) -> dict[str, Any]:
    """The prover's answer, with its reasons."""
    check_text(" ".join([claim.hypothesis, *claim.axioms]))
    nlp = service.parser
    with forgetting(nlp):
        doc = nlp.tokenizer(claim.hypothesis)
        analyse(nlp, [Input(doc, "")], has_trees=False)
        parsed = [(ccg.derivation, range(len(ccg.derivation.words))) for ccg in DocCCG(doc)]
    problem = pose(list(claim.sentences()), parsed, claim.same_situation, claim.axioms)
    return problem.entailment()._asdict()


def _boxes(drs: DRS) -> Iterator[dict[str, Any]]:
    """Each box, with numbers in place of its inner ones, since JSON writers limit the nesting."""
    boxes = [drs]

    def numbered(box: DRS) -> int:
        boxes.append(box)
        return len(boxes) - 1

    for box in boxes:
        conditions = [
            {
                "words": condition.tokens,
                "pieces": [p if isinstance(p, str) else numbered(p) for p in condition.pieces()],
            }
            for condition in box.conditions
        ]
        yield {"referents": [referent.name for referent in box.referents], "conditions": conditions}
