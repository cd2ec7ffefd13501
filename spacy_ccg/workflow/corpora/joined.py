"""Long sentences, joined from a treebank's clauses and phrases, as UD trees.

Only the converter learns from them. Without them it loses its way in a tree of sixty words.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import FINITE, NOUNS, WH_WORDS
from spacy_ccg.workflow.corpora.phrase import COMMA, STOP, Phrase, as_sentence, phrase_of, word

_LONGEST = {"clause": 18, "noun": 12, "command": 12, "adjunct": 14, "report": 7}
_COLON, _SEMICOLON = word(":", "PUNCT", ":", "punct"), word(";", "PUNCT", ",", "punct")
_OPEN, _CLOSE = word("(", "PUNCT", "-LRB-", "punct"), word(")", "PUNCT", "-RRB-", "punct")


class Parts:
    """The phrases of UD trees, by the keys of `_LONGEST`, to draw from at random."""

    def __init__(self, trees: Iterable[list[Token]]) -> None:
        self.chance = random.Random(0)
        self._kinds: dict[str, list[Phrase]] = defaultdict(list)
        for tokens in trees:
            for position in range(len(tokens)):
                if phrase := phrase_of(tokens, position):
                    self._add(_trimmed(phrase, "punct", "cc"), is_statement=tokens[-1].form == ".")

    def _add(self, phrase: Phrase, is_statement: bool) -> None:
        head, labels = phrase.word, {own.word.label for own in (*phrase.before, *phrase.after)}
        subjects = [own for own in phrase.before if own.word.label == "nsubj"]
        if any(token.tag in WH_WORDS for own in phrase.before for token in own.tokens()):
            return
        # In a statement, the finite verb follows the subject.
        later = phrase.before[phrase.before.index(subjects[0]) :] if subjects else ()
        is_clause = bool(subjects) and any(own.word.tag in FINITE for own in (phrase, *later))
        if head.label == "root" and is_statement and is_clause:
            self._keep("clause", phrase)
        elif head.label in ("obj", "nsubj") and head.tag in NOUNS:
            self._keep("noun", phrase)
        elif head.label == "xcomp" and head.tag == "VB":
            self._keep("command", _trimmed(phrase, "mark"))
        elif head.label in ("advcl", "obl") and labels & {"mark", "case"}:
            self._keep("adjunct", phrase)
        if (
            head.lemma in WORDS["reporting"]
            and head.tag in FINITE
            and subjects
            and "ccomp" in labels
        ):
            kept = (own for own in phrase.after if own.word.label in ("obl", "advmod"))
            self._keep("report", Phrase(head, (subjects[0],), tuple(kept)))

    def _keep(self, kind: str, phrase: Phrase) -> None:
        if len(phrase.tokens()) <= _LONGEST[kind]:
            self._kinds[kind].append(phrase)

    def draw(self, kind: str) -> Phrase:
        """One of a kind."""
        return self.chance.choice(self._kinds[kind])

    def conjunction(self, *forms: str) -> Phrase:
        """One of these."""
        return word(self.chance.choice(forms), "CCONJ", "CC", "cc")


def _trimmed(phrase: Phrase, *labels: str) -> Phrase:
    """Without the dependents at its edges that have these labels."""
    before, after = list(phrase.before), list(phrase.after)
    while before and before[0].word.label in labels:
        del before[0]
    while after and after[-1].word.label in labels:
        del after[-1]
    return Phrase(phrase.word, tuple(before), tuple(after))


def enumeration(parts: Parts) -> Phrase:
    """A clause and a list, with numbers, letters or bullets: "bring: 1) a pen, 2) some ink"."""
    chance = parts.chance
    kinds = chance.choice([["noun"]] * 4 + [["command"], ["clause"], ["noun", "noun", "clause"]])
    separator = chance.choice([[COMMA], [COMMA], [_SEMICOLON], [STOP], [], []])
    is_coordinated = separator in ([COMMA], [_SEMICOLON])
    first, *rest = (
        parts.draw(chance.choice(kinds)).between([marker])
        for marker in _markers(chance, chance.randint(2, 5))
    )
    if is_coordinated and chance.random() < 0.7:
        rest[-1] = rest[-1].between([parts.conjunction("and", "and", "or")])
    others = [own.between(separator).labelled("conj" if is_coordinated else "list") for own in rest]
    items, clause = first.between([_COLON] * (chance.random() < 0.85), others), parts.draw("clause")
    last = clause.after[-1] if clause.after else None
    if last and last.word.tag in NOUNS and kinds == ["noun"] and chance.random() < 0.5:
        last = last.between(after=[items.labelled("appos")])
        return clause._replace(after=(*clause.after[:-1], last))
    return clause.between(after=[items.labelled("parataxis")])


def _markers(chance: random.Random, count: int) -> list[Phrase]:
    """Treebanks differ in how they label a list's numbers."""
    if chance.random() < 0.35:
        return [word(chance.choice("•••--·o"), "PUNCT", "NFP", "punct")] * count
    label, pos = (
        chance.choice(["nummod", "nummod", "discourse", "dep"]),
        chance.choice(["NUM", "X"]),
    )
    forms = chance.choice(["12345", "12345", "abcde", ["i", "ii", "iii", "iv", "v"]])
    marks = chance.choice([([], [_CLOSE]), ([_OPEN], [_CLOSE]), ([], [STOP])])
    return [word(form, pos, "LS", label).between(*marks) for form in forms[:count]]


def reporting_aside(parts: Parts) -> Phrase:
    """A reporting clause inside a sentence: "I hear, he added, that it works"."""
    clause = parts.draw("clause")
    aside = parts.draw("report").between([COMMA], [COMMA]).labelled("parataxis")
    if clause.after and parts.chance.random() < 0.5:
        return clause._replace(after=(aside, *clause.after))
    return clause._replace(before=(*clause.before[:1], aside, *clause.before[1:]))


def chain(parts: Parts) -> Phrase:
    """Clauses that are coordinated, some with a long adjunct first: "If so, I go, and you stay"."""
    chance = parts.chance

    def clause() -> Phrase:
        fronted = [parts.draw("adjunct").between(after=[COMMA])] * (chance.random() < 0.4)
        return (reporting_aside(parts) if chance.random() < 0.1 else parts.draw("clause")).between(
            fronted
        )

    whole = clause()
    for _ in range(chance.randint(0, 3)):
        if chance.random() < 0.7:
            link = [COMMA] * (chance.random() < 0.7) + [
                parts.conjunction("and", "and", "but", "or")
            ]
            following = clause().between(link).labelled("conj")
        else:
            mark = chance.choice([_SEMICOLON, _COLON, COMMA])
            following = clause().between([mark]).labelled(chance.choice(["parataxis", "conj"]))
        whole = whole.between(after=[following])
    return whole


_COUNTS: dict[Callable[[Parts], Phrase], int] = {
    enumeration: 3000,
    reporting_aside: 800,
    chain: 2500,
}


def joined_sentences(trees: Iterable[list[Token]]) -> Iterator[list[Token]]:
    """The same sentences in every run, from the phrases of these UD trees."""
    parts = Parts(trees)
    for join, count in _COUNTS.items():
        for _ in range(count):
            yield as_sentence(join(parts))
