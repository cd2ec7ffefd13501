"""Keeps apart the uses of a verb that do not imply one another: "looked after it", "looked"."""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.agreement import is_alive
from spacy_ccg.semantics.drs import RELATION, Condition
from spacy_ccg.semantics.formulas import symbol
from spacy_ccg.semantics.rewriting import Rewriting, claim
from spacy_ccg.semantics.words import CLASSES, NO_WORD


def rewrite_verbs(text: Rewriting) -> None:
    """Give an idiom a predicate of its own. Who "broke a vase" did not break, so mark that too."""
    verbs = text.predicates("v")
    with_object = {verb for verb in verbs if text.relation(verb.referents[0], "patient")}
    causatives = {verb for verb in verbs if verb.symbol in CLASSES["causative"]}
    has_both_uses = bool(causatives & with_object and causatives - with_object)
    for verb in verbs:
        e = verb.referents[0]
        if verb in with_object or e in text.dropped:
            continue
        if idiom := next(filter(None, (_idiom(verb, c) for c in text.said[e])), None):
            text.replace(verb, claim(symbol("v", idiom), e))
        if has_both_uses and verb.symbol not in ("be", "exist"):
            text.add(verb, claim("intransitive", e))


def _idiom(verb: Condition, link: Condition) -> str:
    """The idiom that a verb makes with this condition's preposition, or nothing."""
    if link.kind != RELATION:
        return ""
    phrase, target = f"{verb.symbol}_{link.symbol}", link.referents[1].word or NO_WORD
    if target.kind == words.DATE or target.lemma in CLASSES["time"]:
        # Who "stood for an hour" stood.
        return ""
    is_person = target.kind in (words.NAME, words.PRONOUN) or is_alive(target.lemma)
    is_idiom = phrase in CLASSES["idiom"] or (is_person and phrase in CLASSES["personal_idiom"])
    return phrase if is_idiom else ""
