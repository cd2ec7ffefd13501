"""When things hold: what "be" comes to in logic, and the times of states and of participles.

A noun or an adjective with no verb of its own holds now, or then if a problem is all in the past.
"""

from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import (
    EQUALITY,
    EVENT,
    PREDICATE,
    PROPOSITION,
    RELATION,
    STATE,
    Condition,
    Referent,
)
from spacy_ccg.semantics.formulas import INSIDE, symbol
from spacy_ccg.semantics.rewriting import ABSOLUTE, Rewriting, claim
from spacy_ccg.semantics.words import CLASSES, head_atom

_NOT_OF_PLACE = ("manner", "theme", "agent", "before", "after", "during", "until", "since")


def tenses_of(text: Rewriting) -> dict[Referent, str]:
    """The tense of each event and state that has one in logic, its own or not."""
    tenses = {c.referents[0]: c.referents[0].tense for c in text.predicates("v", "a")}
    for condition in text.conditions:
        if condition.kind == PROPOSITION and condition.detail and not condition.is_hedge:
            _share_tense(text, condition, tenses)
    for e, tense in list(tenses.items()):
        if e.complement is not None and tense:
            for theme in text.into[e.complement.resolve()]:
                if theme.symbol == "theme" and tenses.get(theme.referents[0]) == "":
                    is_own = not e.complement.resolve().is_presupposed
                    tenses[theme.referents[0]] = tense if is_own else ""
    usual = "past" if text.tense == "past" else "present"
    for e, tense in tenses.items():
        is_participle = text.tense == usual and e.word and e.word.tag in ("VBG", "VBN")
        if not tense and (e.sort == STATE or is_participle):
            tenses[e] = usual
        elif not tense and e.word and head_atom(e.word.category).feature == "b":
            # So "may have left" is not "may leave".
            tenses[e] = "present"
    return tenses


def _share_tense(text: Rewriting, clause: Condition, tenses: dict[Referent, str]) -> None:
    """Give an implied clause its verb's tense: what Kim will manage to do is future."""
    hosts = (theme.referents[0] for theme in text.into[clause.referents[0]])
    tense = next((tenses.get(host, "") for host in hosts), "")
    has_ended = clause.word.lemma in CLASSES["ending"] and tense == "present"
    for e in clause.boxes[0].referents:
        if e in tenses and (not e.timing or e.timing.word is clause.word):
            tenses[e] = "past" if has_ended else tense


def rewrite_times(text: Rewriting, tenses: dict[Referent, str]) -> None:
    """Give each event and state its tense, and tie a predicate noun to the time of its "be"."""
    has_progressive = any(_is_unfinished(text, e, tense) for e, tense in tenses.items())
    for condition in text.predicates("v", "a"):
        e = condition.referents[0]
        if e in text.dropped:
            continue
        if e.timing is not None and e.timing in text.home:
            text.replace(e.timing, claim(tenses[e], e))
        elif tenses[e]:
            text.add(condition, claim(tenses[e], e))
        if condition.symbol in ("be", "exist") and e.sort == EVENT:
            _rewrite_be(text, condition, tenses[e])
        elif has_progressive and e.sort == EVENT and not _is_unfinished(text, e, tenses[e]):
            text.add(condition, claim("complete", e))
    for condition in text.conditions:
        if condition.kind == PROPOSITION and condition.word.lemma in CLASSES["past_privative"]:
            # A former student was a student.
            p = condition.referents[0]
            for x in {c.referents[0] for c in condition.boxes[0].conditions if c.detail == "n"}:
                if x not in condition.boxes[0].referents:
                    text.add(
                        condition, claim("v_be", p), claim("rel_theme", p, x), claim("past", p)
                    )


def _is_unfinished(text: Rewriting, e: Referent, tense: str) -> bool:
    """Whether a progressive leaves its end open: who "was crossing" may not have crossed."""
    verb = e.word
    if verb is None or head_atom(verb.category).feature != "ng" or tense in ("", "present"):
        return False
    if e.timing is not None and e.timing.word.lemma in CLASSES["completing"]:
        return False
    has_object = text.relation(e, "patient") and verb.lemma not in CLASSES["activity"]
    has_goal = text.relation(e, "to", "across", "into")
    return bool(has_object or has_goal or verb.lemma in CLASSES["culminating"])


def _rewrite_be(text: Rewriting, verb: Condition, tense: str) -> None:
    """Drop a "be" that is at the usual time: "is a cat in Rome" is just "cat in Rome"."""
    e = verb.referents[0]
    subject = text.relation(e, "theme" if verb.symbol == "be" else "agent")
    if subject is None or subject.word is not verb.word or subject.referents[1].sort == "p":
        return
    x = subject.referents[1]
    if verb.symbol == "exist" and x.is_presupposed:
        return
    others = [c for c in text.kept(e) if c not in (verb, subject, e.timing)]
    places = [condition for condition in others if _is_of_place(condition)]
    is_usual = tense in ("", "present") or tense == text.tense == "past"
    if is_usual and len(places) == len(others) and not text.into[e]:
        text.drop(e)
    elif e.complement is not None and (tense != "present" or others):
        _tie_nouns(text, verb, x, e.complement.resolve(), is_usual)
    for place in places if is_usual else ():
        text.add(place, claim(symbol("rel", place.symbol), x, place.referents[1]))


def _is_of_place(condition: Condition) -> bool:
    """Whether a modifier of "be" can be said of its subject: "in Rome", but not "in May"."""
    if condition.kind != RELATION or condition.symbol in _NOT_OF_PLACE:
        return False
    target = condition.referents[1]
    if target.sort != "x" or target.word is None or condition.word.kind != words.PREPOSITION:
        return False
    return target.word.kind != words.DATE and target.word.lemma not in CLASSES["time"]


def _tie_nouns(text: Rewriting, verb: Condition, x: Referent, y: Referent, is_usual: bool) -> None:
    """Let a predicate noun hold only in its state: who was a student need not be one."""
    e = verb.referents[0]
    nouns = [c for c in text.said[y] if c.kind == PREDICATE and c.word.kind == words.NOUN]
    for noun in (noun for noun in nouns if noun.symbol == noun.word.lemma):
        text.add(verb, claim(INSIDE + symbol("n", noun.symbol), e, x, detail=ABSOLUTE))
        if not (is_usual or y.is_presupposed) and noun in text.description(y).conditions:
            text.replace(noun, *text.instead.get(noun, [noun])[1:])
    if nouns and y.is_presupposed and not is_usual:
        for equality in text.said[x]:
            if equality.kind == EQUALITY and equality.word is verb.word:
                text.replace(equality, claim("rel_identity", e, equality.referents[1]))
