"""Finds where a derivation says something other than the dependency tree that it was made from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation
from spacy_ccg.grammar.category import DISFLUENCY
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.features import penn_tags
from spacy_ccg.lang.en.tags import FINITE, NOUNS, VERBS

CLAUSES = ("S[dcl]", "S[q]", "S[wq]")

_ROLES = {"nsubj": "subject", "nsubjpass": "subject", "obj": "object", "dobj": "object"}
_FILLERS = WORDS["wh"] | WORDS["wh_noun"] | {"that", "whichever"}
_AUXILIARIES = ("aux", "auxpass", "cop")


class Claim(NamedTuple):
    """What a tree says of a verb: that it heads a main clause, or has a subject or an object.

    Attributes:
        role: "clause", "subject" or "object".
        verb: For a clause, its finite verb.
        phrase: The positions of the words of the subject or object.
    """

    role: str
    verb: int
    phrase: tuple[int, ...] = ()

    def describe(self, tokens: Sequence[Token]) -> str:
        """The claim in words."""
        verb = tokens[self.verb].form
        if self.role == "clause":
            return f"{verb!r} is the verb of a main clause"
        return f"{' '.join(tokens[i].form for i in self.phrase)!r} is the {self.role} of {verb!r}"


def claims(tokens: Sequence[Token]) -> Iterator[Claim]:
    """The claims of a UD or ClearNLP tree that any right derivation shares.

    A relative or question word, and the phrases of a clause with an expletive, are left out: CCG
    has other analyses for them.
    """
    columns = ([getattr(t, name) for t in tokens] for name in ("form", "pos", "tag", "features"))
    tags = penn_tags(*columns)
    labels = [token.label.lower().partition(":")[0] for token in tokens]
    children: list[list[int]] = [[] for _ in tokens]
    for position, token in enumerate(tokens):
        if token.head != position:
            children[token.head].append(position)

    def below(position: int) -> list[int]:
        found = [position]
        for word in found:
            found += children[word]
        return sorted(found)

    for head, own in enumerate(children):
        own_labels = {labels[child] for child in own}
        is_verb = tags[head] in VERBS or (not tags[head] and tokens[head].pos == "VERB")
        if tokens[head].head == head and own_labels & {"nsubj", "nsubjpass", "csubj", "expl"}:
            first = min([*(c for c in own if labels[c] in _AUXILIARIES), *[head][:is_verb]] or [-1])
            is_finite = tags[first] in FINITE or (not tags[first] and tokens[first].pos == "AUX")
            if first >= 0 and is_finite and "mark" not in own_labels:
                yield Claim("clause", first)
        if not is_verb or own_labels & {"expl", "cop"} or labels[head] in ("amod", "compound"):
            continue
        for child in own:
            token = tokens[child]
            is_noun = tags[child] in NOUNS | {"PRP"} or token.pos in ("NOUN", "PROPN", "PRON")
            if labels[child] in _ROLES and is_noun and not token.label.endswith("outer"):
                phrase = below(child)
                if all(tokens[i].form.lower() not in _FILLERS for i in (phrase[0], child)):
                    yield Claim(_ROLES[labels[child]], head, tuple(phrase))


def contradictions(tokens: Sequence[Token], derivation: Derivation) -> list[Claim]:
    """The tree's claims that the derivation, which has the same words, does not bear out."""
    supertags = derivation.supertags
    links = {(link.predicate, link.argument) for link in dependencies(derivation)}

    def holds(claim: Claim) -> bool:
        if claim.role == "clause":
            return derivation.root.category in CLAUSES
        if supertags[claim.verb] == DISFLUENCY:
            return True
        is_verb = next(supertags[claim.verb].atoms()).name == "S"
        return is_verb and any((claim.verb, word) in links for word in claim.phrase)

    return [claim for claim in claims(tokens) if not holds(claim)]
