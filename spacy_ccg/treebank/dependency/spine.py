"""The spine of a clause, and the layer of it that each later dependent joins."""

from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_ccg.lang.en.tags import FINITE
from spacy_ccg.treebank.dependency.graph import ARGUMENTS, PREDICATES, SUBJECTS, Vertex
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Unconvertible


class Spine(NamedTuple):
    """A clause's main verb, the auxiliaries before it, and its subject."""

    verb: Vertex
    auxiliaries: list[Vertex]
    subject: Vertex | None

    @classmethod
    def of(cls, verb: Vertex) -> Spine:
        """The spine of the clause that a word heads."""
        subjects = verb.find("expl") or verb.find(*SUBJECTS)
        auxiliaries = [word for word in verb.before if word.label == "aux"]
        return cls(verb, auxiliaries, subjects[-1] if subjects else None)

    @property
    def first(self) -> Vertex:
        """The first verb."""
        return self.auxiliaries[0] if self.auxiliaries else self.verb

    @property
    def is_inverted(self) -> bool:
        """Whether the subject comes after the first verb."""
        return self.subject is not None and self.subject.position > self.first.position

    @property
    def asks(self) -> bool:
        """Whether an inverted clause is a question."""
        verb, first = self.verb, self.first
        if verb.filler is not None:
            return True
        fronted = [word for word in verb.before if word.position < first.position]
        if any(Tag.FRONTED in word.tags for word in fronted) or verb.label == "advcl":
            return False
        if first.lemma not in ("be", "have", "do") and first.tag != "MD":
            return False
        return (verb.head is not None and Tag.QUESTION in verb.head.tags) or not any(
            word.label in ("advmod", "neg", "prep", "xcomp", *PREDICATES) or word.lemma == "nor"
            for word in fronted
        )


@dataclass
class Layers:
    """What follows a verb, by the part of the clause that it joins. The innermost come first.

    Attributes:
        verb: Conjuncts of the verb alone: "likes and feeds cats".
        dependents: The verb's own, up to the first conjunct of anything larger.
        verb_phrases: For the verb's phrase, and then for that of each auxiliary from last to first.
        clause: For the verb phrase with its subject.
        introduced: For the clause with its wh-phrase or complementiser.
    """

    verb_phrases: list[list[Vertex]]
    verb: list[Vertex] = field(default_factory=list)
    dependents: list[Vertex] = field(default_factory=list)
    clause: list[Vertex] = field(default_factory=list)
    introduced: list[Vertex] = field(default_factory=list)

    @classmethod
    def of(cls, spine: Spine) -> Layers:
        """A conjunct or a run-on clause closes every layer inside the one that it joins."""
        layers = cls([[] for _ in (spine.verb, *spine.auxiliaries)])
        layers.verb = [word for word in spine.verb.after if word.joins_verb]
        after = [word for word in spine.verb.after if not word.joins_verb]
        still_open = [layers.dependents, *layers.verb_phrases, layers.clause, layers.introduced]
        for index, word in enumerate(after):
            joined = next((w for w in after[index:] if w.label != "cc"), word)
            if joined.label == "conj" or (joined.label == "parataxis" and joined.is_verbal):
                wanted = layers._joined_by(joined, spine)
                del still_open[: next((i for i, x in enumerate(still_open) if x is wanted), 0)]
            elif still_open[0] is not layers.dependents and word.label in ARGUMENTS:
                raise Unconvertible("argument shared by conjuncts")
            still_open[0].append(word)
        return layers

    def _joined_by(self, word: Vertex, spine: Spine) -> list[Vertex]:
        has_filler = spine.verb.filler is not None
        if word.filler is not None or (word.find("mark") and word.label == "conj"):
            return self.introduced
        if word.label == "parataxis":
            return self.introduced if has_filler else self.clause
        if word.find(*SUBJECTS):
            return self.introduced if has_filler and spine.is_inverted else self.clause
        if not word.is_verbal:
            return self.verb_phrases[0]
        lead = (word.find("aux") or [word])[0].tag
        chain = [vertex.tag for vertex in (spine.verb, *spine.auxiliaries[::-1])]
        if lead in FINITE or lead not in chain:
            return self.verb_phrases[0 if spine.is_inverted else -1]
        return self.verb_phrases[chain.index(lead)]
