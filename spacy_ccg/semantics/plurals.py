"""What numbers, plurals and partitives come to in logic. A referent may be several things."""

from collections import Counter
from decimal import Decimal

from spacy_ccg.semantics import words
from spacy_ccg.semantics.axioms import Axiom, rule
from spacy_ccg.semantics.drs import (
    CARDINALITY,
    DRS,
    EQUALITY,
    IMPLIES,
    PREDICATE,
    PROPOSITION,
    RELATION,
    Condition,
    Referent,
)
from spacy_ccg.semantics.formulas import symbol
from spacy_ccg.semantics.numerals import value_of
from spacy_ccg.semantics.rewriting import (
    UPWARD,
    Rewriting,
    claim,
    copy,
    denial,
    keyed,
    threshold_name,
)
from spacy_ccg.semantics.standards import bare_subject, standard_of
from spacy_ccg.semantics.words import CLASSES, COUNT, NO_WORD, ranks

_ONE, _TWO = Decimal(1), Decimal(2)
# The least number that each vague word stands for, and the shares of its noun that it implies.
_VAGUE = {
    "several": (3, ()),
    "a_couple": (2, ()),
    "few": (2, ()),
    "many": (2, ("many",)),
    "much": (1, ("many",)),
    "most": (2, ("most",)),
    "almost_all": (2, ("most", "almost_all")),
}
# The factor and the addend by which one number exceeds another.
_Excess = tuple[Decimal, Decimal]


def rewrite_plurals(text: Rewriting) -> None:
    """Rewrite each number, plural noun, partitive and group."""
    copies = Counter(c.word for c in text.predicates("n") if not c.is_implied)
    excesses: dict[str, _Excess] = {}
    for condition in text.conditions:
        if not condition.referents or condition.referents[0] in text.dropped:
            continue
        if condition.kind == CARDINALITY and condition.symbol.endswith(
            ("more", "fewer", "as_many")
        ):
            _compared(text, condition, excesses)
        elif condition.kind == CARDINALITY:
            text.replace(condition, *_number(text, condition))
        elif condition.kind == PREDICATE and condition.detail == "n":
            _noun(text, condition, is_copied=copies[condition.word] > 1)
        elif condition.kind in (RELATION, EQUALITY):
            if _is_partitive(text, condition):
                _partitive(text, condition)
            else:
                _distributed(text, condition)
    _mark_singulars(text)
    text.axioms += _count_axioms(text, excesses)


def _at_least(text: Rewriting, least: Decimal, x: Referent) -> list[Condition]:
    return [text.reaches("", least, x)] if least > 1 else []


def _number(text: Rewriting, number: Condition) -> list[Condition]:
    """A count is a lower bound, as five cats include three. A measure is exact."""
    x, digits, sign = number.referents[0], number.symbol, number.detail
    if digits in _VAGUE:
        least, shares = _VAGUE[digits]
        found = _at_least(text, Decimal(least), x) + [claim("many", x)] * ("many" in shares)
        # What "few" denies is a large number, of whatever kind.
        relative = shares if number.word.lemma != "few" else ()
        return found + [keyed(f"{share}_of", x, text.description(x)) for share in relative]
    value, is_count = value_of(digits), number.word.reading == COUNT
    if value is None or sign == "≈":
        low = value_of(digits.partition("~")[0]) if is_count else None
        # "About five" is at least two, but "nearly two" is not.
        found = _at_least(text, low if "~" in digits else min(low - 1, _TWO), x) if low else []
        return [*found, claim(symbol("about" if sign == "≈" else "amount", sign + digits), x)]
    if not (is_count and digits.isdigit() and sign in "=≡≥>"):
        return text.bounded("amount", sign, value, x)
    found = _at_least(text, Decimal(int(value) + (sign == ">")), x)
    is_joint = any(
        _is_collective(text, role.referents[0]) for role in text.into[x] if role.symbol == "agent"
    )
    is_total = any(
        f"{(role.referents[0].word or NO_WORD).lemma}_{role.symbol}" in CLASSES["totalling"]
        for role in text.into[x]
    )
    if (x.is_presupposed or is_joint or is_total) and sign in "=≡":
        found.append(denial(text.reaches("", Decimal(int(value) + 1), x)))
    return found


def _participants(text: Rewriting, e: Referent) -> list[Referent]:
    return [e, *(c.referents[1] for c in text.said[e] if c.kind == RELATION)]


def _is_collective(text: Rewriting, e: Referent) -> bool:
    """Whether this is something that several do as one: to meet, or to lift it together."""
    lemmas = {x.word.lemma for x in _participants(text, e) if x.word}
    return not lemmas.isdisjoint(CLASSES["collective"] | CLASSES["grouping"])


def _mark_singulars(text: Rewriting) -> None:
    """Keep "the students gathered" from proving that a student did."""
    subjects = [
        (noun, role.referents[0], role.referents[0].word.lemma)
        for noun in text.predicates("n")
        for role in text.into[noun.referents[0]]
        if role.symbol in ("agent", "theme") and role.referents[0].word
    ]
    joint = {lemma for noun, e, lemma in subjects if noun.word.is_plural and _needs_all(text, e)}
    for noun, _, lemma in subjects:
        if lemma in joint and noun.word.kind == words.NOUN and not noun.word.is_plural:
            text.add(noun, claim("singular", noun.referents[0], detail=UPWARD))


def _needs_all(text: Rewriting, e: Referent) -> bool:
    """Whether what several did may be true of none alone. Each who "sang together" sang."""
    lemma = (e.word or NO_WORD).lemma
    if text.relation(e, "patient") is None:
        return lemma in CLASSES["collective"] and text.relation(e, "with", "to", "from") is None
    manners = (c.referents[1].word or NO_WORD for c in text.said[e] if c.symbol == "manner")
    return lemma in CLASSES["grouping"] or any(w.lemma in CLASSES["collective"] for w in manners)


def _noun(text: Rewriting, noun: Condition, is_copied: bool) -> None:
    """Mark a plural as several, except in "has no children" or "Kim and Lee have cars"."""
    x, word = noun.referents[0], noun.word
    if word is not x.word or text.number(x) is not None:
        return
    if word.reading == words.ONE:
        text.add(noun, *text.bounded("amount", "=", _ONE, x))
    elif word.is_plural and not (x.is_predicate or is_copied):
        text.add(noun, claim("plural", x, detail=UPWARD))
    if word.reading == words.GENERIC:
        text.add(noun, keyed("generic", x, text.description(x)))


def _is_several(text: Rewriting, y: Referent) -> bool:
    word = y.word or NO_WORD
    is_group = word.kind == words.PRONOUN and words.PRONOUNS[word.form][0] in ("group", "speakers")
    return word.is_plural or is_group


def _is_partitive(text: Rewriting, condition: Condition) -> bool:
    """Whether a relation picks from a plural: "two of the boys", "all the boys"."""
    x, y = condition.referents
    if condition.symbol == "member":
        return condition.word.lemma in ("all", "each") and _is_several(text, y)
    word = x.word or NO_WORD
    is_quantity = word.reading == COUNT or word.form in CLASSES["thing"]
    return condition.symbol == "of" and is_quantity and _is_several(text, y)


def _partitive(text: Rewriting, part: Condition) -> None:
    """Describe the part as its whole is described: two of the boys are boys."""
    x, y = part.referents
    word, described = y.word or NO_WORD, text.description(y)
    is_whole = y.is_presupposed or word.reading in (words.BARE, words.GENERIC)
    is_ranked = any(ranks(condition.word) for condition in described.conditions)
    if word.kind != words.NOUN or not is_whole or is_ranked:
        noun = [claim(symbol("n", word.lemma), x, detail=UPWARD)] * (word.kind == words.NOUN)
        text.replace(part, claim("rel_member", x, y), *noun)
        return
    text.replace(part, copy(described, {y: x}))
    uses = {*text.said[y], *text.into[y]} - {*described.conditions, part}
    if len(text.boxes) > 1 and text.home[y] is text.boxes[-1] and not uses and y.is_presupposed:
        # A hypothesis takes for granted that there are boys.
        text.omitted.update(described.conditions)


def _distributed(text: Rewriting, condition: Condition) -> None:
    """Say of each member what is said of "they", where that is Omar and Lena."""
    group = condition.referents[condition.kind == RELATION]
    other = condition.referents[condition.kind != RELATION]
    is_pronoun = group.word is not None and group.word.kind == words.PRONOUN
    if not (group.conjuncts and is_pronoun and group.word and _is_several(text, group)):
        return
    members = [
        c.referents[0] for c in text.into[group] if c.symbol == "member" and c.word is group.word
    ]
    around = _participants(text, other)
    is_joint = any(text.number(x) for x in around) or around.count(group) > 1
    if not members or condition.symbol == "member" or is_joint or _is_collective(text, other):
        return
    if condition.kind == RELATION:
        name = symbol("rel", condition.symbol)
        text.replace(condition, *(claim(name, other, member) for member in members))
    elif other.word is not None and other.word.is_plural:
        text.add(condition, *(copy(text.description(other), {other: x}) for x in members))


def _compared(text: Rewriting, number: Condition, excesses: dict[str, _Excess]) -> None:
    """Rewrite "won more orders than Kim": some that outnumber any that Kim won."""
    x = number.referents[0]
    amount, _, kind = number.symbol.replace("as_many", "as-many").rpartition("_")
    patient = next((c for c in text.into[x] if c.symbol == "patient"), None)
    e = patient.referents[0] if patient else x
    agent, than = text.relation(e, "agent"), standard_of(text, x, e)
    described = text.description(x, without=[than])
    event = [condition for condition in text.said[e] if condition is not than]
    value = value_of(amount) if amount else _ONE
    standard = bare_subject(text, than) if than else None
    clause = than and next((c for c in text.said[than.referents[1]] if c.kind == PROPOSITION), None)
    if not (agent and than and value and (standard or (clause and kind != "fewer"))):
        events = [
            c for role in text.into[x] for c in text.said[role.referents[0]] if c.kind == PREDICATE
        ]
        whole = DRS(described.referents, described.conditions + events)
        text.replace(number, keyed(symbol("amount", number.symbol), x, whole))
        return
    subject, z = agent.referents[1], Referent("x", name=f"{x.name}0000")
    if standard is None:
        assert clause is not None
        box = clause.boxes[0]
        objects = [claim("rel_patient", d, z) for d in box.referents if d.sort == "e"][:1]
        rivals = DRS([z, *box.referents], [*box.conditions, *objects, copy(described, {x: z})])
    else:
        if kind == "fewer":
            text.replace(agent, claim("rel_agent", e, standard))
            subject, standard = standard, subject
        whole = DRS([e, *described.referents], described.conditions + event)
        rivals = DRS([z], [copy(whole, {x: z, subject: standard})])
    found = {"as_many": (_ONE, Decimal(0))} if kind == "as-many" else {}
    if kind != "as-many" or value > 1:
        found["exceeds"] = _ONE, _ONE
    if amount:
        found[symbol("exceeds", number.symbol)] = (
            (value, Decimal(0)) if kind == "as-many" else (_ONE, value)
        )
    if kind == "as-many" and value < 1:
        del found["as_many"]
    excesses |= found
    outnumbers = DRS([], [claim(name, x, z) for name in found])
    every = Condition(IMPLIES, "", (), NO_WORD, "", (rivals, outnumbers))
    text.replace(number, claim("plural", x, detail=UPWARD), every)
    text.replace(than)
    if clause is not None:
        text.drop(than.referents[1])


def _count_axioms(text: Rewriting, excesses: dict[str, _Excess]) -> list[Axiom]:
    axioms, counts = [], sorted({_ONE, *(value for value, _ in text.thresholds[""])})
    meaning = "more of a thing is a larger number of it"
    for name, (factor, addend) in excesses.items():
        for count in counts:
            if (least := Decimal(int(factor * count + addend))) > 1:
                text.thresholds[""].add((least, False))
                given = [f"{threshold_name('', (count, False))} y"] * (count > 1)
                found = f"{threshold_name('', (least, False))} x"
                axioms.append(rule(meaning, [f"{name} x y", *given], [found]))
    if "exceeds" in excesses:
        axioms.append(rule(meaning, ["exceeds x y", "exceeds y z"], ["exceeds x z"]))
        axioms.append(
            rule(meaning, ["exceeds x y"], ["-exceeds y x", "-as_many y x", "as_many x y"])
        )
    if text.thresholds[""]:
        least_name = threshold_name("", min(text.thresholds[""]))
        axioms.append(rule("two or more things are several", [f"{least_name} x"], ["plural x"]))
    return axioms
