"""Sentences for the constructions that treebanks have too few of, put together from their phrases.

Each is a UD tree. They need not make sense: a model should learn the construction, not the words.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import MARKS, NOUNS, VERBS, WH_WORDS
from spacy_ccg.workflow.corpora.phrase import AND, COMMA, THE, Phrase, as_sentence, word

_LONGEST_PHRASE = 4
_COMPLEMENTS = ("obj", "iobj", "obl")


_OPEN, _CLOSE = word('"', "PUNCT", "``", "punct"), word('"', "PUNCT", "''", "punct")


class Stock:
    """Simple clauses and words from a treebank, to draw from at random."""

    def __init__(self, trees: Iterable[list[Token]]) -> None:
        self.chance = random.Random(0)
        self._kinds: dict[object, list[Phrase]] = defaultdict(list)
        for tokens in trees:
            for position, token in enumerate(tokens):
                if token.tag in VERBS and token.pos == "VERB":
                    self._add_verb(tokens, position)
                elif token.tag in ("JJR", "RBR") and token.form.endswith("er"):
                    self._kinds[token.tag].append(Phrase(token._replace(form=token.form.lower())))

    def _add_verb(self, tokens: list[Token], position: int) -> None:
        verb = tokens[position]._replace(form=tokens[position].form.lower())
        own = [i for i, token in enumerate(tokens) if token.head == position != i]
        labels = [tokens[i].label for i in own]
        wanted = [i for i in own if tokens[i].label in _COMPLEMENTS and i > position]
        after = tuple(filter(None, (_simple_phrase(tokens, i) for i in wanted)))
        if len(after) < sum(map(labels.count, _COMPLEMENTS)) or {"xcomp", "ccomp"} & set(labels):
            if "ccomp" in labels and verb.tag in ("VBD", "VBZ"):
                kinds = (kind for kind in ("reporting", "inquiring") if verb.lemma in WORDS[kind])
                for kind in kinds:
                    self._kinds[kind].append(Phrase(verb))
        elif verb.tag == "VBG" or "aux:pass" in labels:
            self._kinds["participle"].append(Phrase(verb, (), after))
        elif verb.tag in ("VBD", "VBZ", "VBP") and "nsubj" in labels:
            self._add_clause(verb, _simple_phrase(tokens, own[labels.index("nsubj")]), after)

    def _add_clause(self, verb: Token, subject: Phrase | None, after: tuple[Phrase, ...]) -> None:
        if subject is None:
            return
        clause, frame = Phrase(verb, (subject,), after), tuple(p.word.label for p in after)
        for kind in ("clause", frame, len(frame)):
            self._kinds[kind].append(clause)
        if frame[:1] == ("obj",):
            self._kinds["object"].append(clause)
        self._kinds["subject", verb.tag].append(subject)
        if subject.word.tag in NOUNS:
            self._kinds["noun", verb.tag].append(subject)

    def draw(self, kind: object) -> Phrase:
        """One of a kind: a name such as "clause", a verb's frame, or its number of complements."""
        return self.chance.choice(self._kinds[kind])

    def subject(self, verb: Phrase, kind: str = "subject") -> Phrase:
        """A subject that agrees with the verb."""
        return self.draw((kind, verb.word.tag))

    def sometimes(self, *phrases: Phrase) -> tuple[Phrase, ...]:
        """The phrases half of the time."""
        return phrases if self.chance.random() < 0.5 else ()


def _simple_phrase(tokens: list[Token], position: int) -> Phrase | None:
    """The phrase of a word, if it is short, in one piece, and has no verb, mark or wh-word."""
    token = tokens[position]
    if token.tag in VERBS | MARKS | WH_WORDS or token.label in ("cc", "advmod"):
        return None
    own = [i for i, other in enumerate(tokens) if other.head == position != i]
    parts = {i: part for i in own if (part := _simple_phrase(tokens, i))}
    keeps_case = token.pos == "PROPN" or token.form == "I"
    phrase = Phrase(
        token._replace(form=token.form if keeps_case else token.form.lower()),
        tuple(part for i, part in parts.items() if i < position),
        tuple(part for i, part in parts.items() if i > position),
    )
    return phrase if len(parts) == len(own) and len(phrase.tokens()) <= _LONGEST_PHRASE else None


def short_clause(stock: Stock) -> Phrase:
    """A bare noun and a verb, which could be a compound: "Kyle sleeps"."""
    clause = stock.draw(stock.chance.choice([0, 0, 1]))
    noun = stock.subject(clause, "noun")
    return clause._replace(before=(stock.chance.choice([noun, Phrase(noun.word)]),))


def argument_cluster(stock: Stock) -> Phrase:
    """Two complements conjoined with two others: "gave Tom a book and Sue a pen"."""
    clause = stock.draw(stock.chance.choice([2, 2, ("iobj", "obj")]))
    first, second = stock.draw(tuple(phrase.word.label for phrase in clause.after)).after
    return clause.between(after=[_conjunct(stock, first, second)])


def gapping(stock: Stock) -> Phrase:
    """A second clause without the verb: "Kyle likes cats and Ann dogs"."""
    clause = stock.draw(1)
    (complement,) = stock.draw((clause.after[0].word.label,)).after
    return clause.between(after=[_conjunct(stock, stock.subject(clause, "noun"), complement)])


def _conjunct(stock: Stock, first: Phrase, second: Phrase) -> Phrase:
    link = *stock.sometimes(*stock.sometimes(COMMA)), AND
    return first.labelled("conj").between(link, [second.labelled("orphan")])


def fronted_object(stock: Stock) -> Phrase:
    """The object comes first: "That book, Kyle liked"."""
    clause = stock.draw("object")
    fronted = clause.after[0].between(after=stock.sometimes(COMMA))
    return Phrase(clause.word, (fronted, *clause.before), clause.after[1:])


def quoted_phrase(stock: Stock) -> Phrase:
    """A quotation that is not a clause: "'David,' she said"."""
    verb = stock.draw("reporting")
    speaker, speech = stock.subject(verb), stock.subject(verb, "noun")
    speech = speech.between([_OPEN], [COMMA, _CLOSE])
    is_inverted = speaker.word.tag in NOUNS and stock.chance.random() < 0.4
    verb = verb.between(after=[speaker]) if is_inverted else verb.between([speaker])
    if stock.chance.random() < 0.5:
        return speech.between(after=[verb.labelled("parataxis")])
    return verb.between([speech.labelled("ccomp")])


def absolute(stock: Stock) -> Phrase:
    """A participle with a subject of its own: "This done, she left"."""
    clause, participle = stock.draw("clause"), stock.draw("participle")
    subject = stock.subject(clause, "noun")
    if participle.word.tag == "VBN" and stock.chance.random() < 0.5:
        subject = subject.labelled("nsubj:pass")
    adjunct = participle.between([subject]).labelled("advcl")
    if stock.chance.random() < 0.6:
        return clause.between([adjunct.between(after=[COMMA])])
    return clause.between(after=[adjunct.between([COMMA])])


def comparative_correlative(stock: Stock) -> Phrase:
    """Two clauses that each begin with a comparative: "The older he gets, the more he sleeps"."""

    def half() -> Phrase:
        if stock.chance.random() < 0.5:
            form, tag = stock.chance.choice([("get", "VBP"), ("gets", "VBZ"), ("got", "VBD")])
            lemma = stock.chance.choice(["get", "grow", "become"]) if tag == "VBP" else "get"
            verb = word(lemma if tag == "VBP" else form, "VERB", tag, "", lemma)
            clause = verb.between([stock.subject(verb)])
            degree = stock.draw("JJR").labelled("xcomp")
        else:
            more = word(stock.chance.choice(["more", "less"]), "ADV", "RBR", "")
            degree = stock.chance.choice([more, stock.draw("RBR")]).labelled("advmod")
            clause = stock.draw("clause")
        if stock.chance.random() < 0.5:
            return degree.between([THE], [clause.labelled("acl:relcl")])
        return clause.between([degree.between([THE])])

    return half().between([half().labelled("advcl").between(after=[COMMA])])


def whether_or_not(stock: Stock) -> Phrase:
    """ "Or not" beside "whether" or after its clause: "asked whether or not it works"."""
    whether, clause = word("whether", "SCONJ", "IN", "mark"), stock.draw("clause")
    either, negation = word("or", "CCONJ", "CC", "cc"), word("not", "PART", "RB", "conj")
    fixed = either.labelled("fixed"), negation.labelled("fixed")
    conjunct = negation.between([either])
    clause = stock.chance.choice(
        [
            clause.between([whether.between(after=fixed)]),
            clause.between([whether.between(after=[conjunct])]),
            clause.between([whether], [conjunct]),
        ]
    )
    if stock.chance.random() < 0.6:
        verb = stock.draw("inquiring")
        return verb.between([stock.subject(verb)], [clause.labelled("ccomp")])
    if stock.chance.random() < 0.5:
        return stock.draw("clause").between(after=[clause.labelled("advcl")])
    return stock.draw("clause").between([clause.labelled("advcl").between(after=[COMMA])])


def tag_inversion(stock: Stock) -> Phrase:
    """An auxiliary before its subject: "So does Kim"."""
    form, lemma, tag = stock.chance.choice(
        [("does", "do", "VBZ"), ("did", "do", "VBD"), ("is", "be", "VBZ"), ("are", "be", "VBP")]
    )
    verb = word(form, "AUX", tag, "", lemma)
    adverb = word(stock.chance.choice(["so", "so", "neither"]), "ADV", "RB", "advmod")
    clause = verb.between([adverb], [stock.subject(verb, "noun")])
    if stock.chance.random() < 0.5:
        return clause
    return stock.draw("clause").between(after=[clause.labelled("conj").between([COMMA, AND])])


_COUNTS: dict[Callable[[Stock], Phrase], int] = {
    short_clause: 1500,
    argument_cluster: 500,
    gapping: 400,
    fronted_object: 400,
    quoted_phrase: 400,
    absolute: 400,
    comparative_correlative: 300,
    whether_or_not: 250,
    tag_inversion: 150,
}


def composed_sentences(trees: Iterable[list[Token]]) -> Iterator[list[Token]]:
    """The same sentences in every run, from the phrases of these UD trees."""
    stock = Stock(trees)
    for compose, count in _COUNTS.items():
        for _ in range(count):
            yield as_sentence(compose(stock))
