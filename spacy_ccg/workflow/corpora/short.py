"""A small grammar of short sentences and noun phrases, as UD trees.

With few words around it, "bark" or "walks" could be a noun or a verb, and treebanks of long
sentences do not show which. Here agreement, determiners and the full stop always tell.
"""

from collections.abc import Callable, Iterator, Mapping
from string import ascii_uppercase

from spacy_ccg.formats.tokens import Token
from spacy_ccg.workflow.corpora.lexicon import Lexicon
from spacy_ccg.workflow.corpora.phrase import AND, COMMA, STOP, THE, Phrase, as_sentence, word

_COUNT = 30000
_LONGEST = 13
_KINDS = {"clause": 67, "fragment": 13, "question": 6, "command": 4, "if": 7, "lemmas": 3}
_DETERMINERS = {
    False: "the the the the a a a every every no no some each this that one my her his".split(),
    True: "the the the all some some no most many few several two three these our their".split(),
}
_DETERMINER_KINDS = {
    **dict.fromkeys("my her his our their".split(), ("PRON", "PRP$", "nmod:poss")),
    **dict.fromkeys("most many few several".split(), ("ADJ", "JJ", "amod")),
    **dict.fromkeys("one two three".split(), ("NUM", "CD", "nummod")),
}
_PRONOUNS = {
    False: "he she it someone everyone nobody somebody everybody nothing".split(),
    True: "I you we they".split(),
}
_PREPOSITIONS = "in in on on at with with from near under for behind".split()
_ADVERBS = "never always often also sometimes rarely still".split()
_MODALS = "will can must may might should would could".split()
_AUXILIARIES = {
    "do": {"VBZ": "does", "VBP": "do", "VBD": "did"},
    "be": {"VBZ": "is", "VBP": "are", "VBD": "was"},
    "have": {"VBZ": "has", "VBP": "have", "VBD": "had"},
}
# Names of points and variables that are words too.
_WORDLIKE = "A I AM AN AS AT BE BY DO GO IF IN IS IT NO OF ON OR SO TO UP ARE AND THE".split()
_TO, _NOT = word("to", "PART", "TO", "mark"), word("not", "PART", "RB", "advmod")


class _Grammar:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.draw, self.chance = lexicon, lexicon.draw, lexicon.chance

    def pick[Choice](self, weights: Mapping[Choice, float]) -> Choice:
        return self.chance.choices([*weights], [*weights.values()])[0]

    def maybe(self, probability: float, make: Callable[[], Phrase]) -> list[Phrase]:
        return [make()] if self.chance.random() < probability else []

    def nominal(self, kind: str, is_plural: bool) -> Phrase:
        """A noun and what modifies it from the left: "old bus stops"."""
        tag, kind = "NNS" if is_plural else "NN", self.pick({kind: 4, "noun": 1, "compound": 0.6})
        if kind != "compound":
            noun = self.draw(kind, tag).between(self.maybe(0.05, self.modifying_noun))
        else:
            first, last = self.lexicon.lemma(kind).split("_")
            form = self.lexicon.inflect(last, tag) or last
            noun = word(form, "NOUN", tag, "", last).between(
                [word(first, "NOUN", "NN", "compound")]
            )
        return noun.between(self.maybe(0.18, lambda: self.draw("adjective", "JJ").labelled("amod")))

    def modifying_noun(self) -> Phrase:
        return self.draw(self.pick({"thing": 2, "being": 1}), "NN").labelled("compound")

    def name(self) -> Phrase:
        return self.draw("name", "NNP")

    def determined(self, kind: str, is_plural: bool) -> Phrase:
        noun, form = self.nominal(kind, is_plural), self.chance.choice(_DETERMINERS[is_plural])
        if self.chance.random() < 0.05:
            owner = self.name().between(after=[word("'s", "PART", "POS", "case")])
            return noun.between([owner.labelled("nmod:poss")])
        if form == "a" and noun.tokens()[0].form[0] in "aeiou":
            form = "an"
        return noun.between([word(form, *_DETERMINER_KINDS.get(form, ("DET", "DT", "det")))])

    def noun_phrase(self, kind: str, is_plural: bool, depth: int, bare: float = 0.3) -> Phrase:
        """A name, or a noun with any determiner, relative clause or prepositional phrase."""
        if not is_plural and self.chance.random() < (0.35 if kind == "being" else 0.08):
            aside = self.maybe(0.15 * depth, lambda: self.determined("being", False))
            set_off = [phrase.between([COMMA], [COMMA]).labelled("appos") for phrase in aside]
            return self.name().between(after=set_off)
        is_bare = self.chance.random() < (bare if is_plural else bare / 3)
        noun = self.nominal(kind, is_plural) if is_bare else self.determined(kind, is_plural)
        after = self.maybe(0.2 * depth, lambda: self.relative_clause(kind, is_plural))
        return noun.between(after=after or self.maybe(0.06 * depth, lambda: self.place("nmod")))

    def relative_clause(self, kind: str, is_plural: bool) -> Phrase:
        form = self.pick({"that": 2, "who" if kind == "being" else "which": 3})
        pronoun = word(form, "PRON", "WP" if form == "who" else "WDT", "nsubj")
        if self.chance.random() < 0.7:
            clause = self.predicate(is_plural, 0)
        else:
            pronoun, is_plural = pronoun.labelled("obj"), self.chance.random() < 0.4
            clause = self.draw("transitive", self.tense(is_plural))
            clause = clause.between([self.subject(is_plural, 0)])
        return clause.between([pronoun]).labelled("acl:relcl")

    def place(self, label: str) -> Phrase:
        case = word(self.chance.choice(_PREPOSITIONS), "ADP", "IN", "case")
        return self.object(0).between([case]).labelled(label)

    def subject(self, is_plural: bool, depth: int) -> Phrase:
        kind = self.pick({"being": 14, "thing": 4, "pronoun": 1.5, "pair": is_plural})
        if kind == "pronoun":
            form = self.chance.choice(_PRONOUNS[is_plural])
            return word(form, "PRON", "NN" if len(form) > 4 else "PRP", "nsubj")
        if kind == "pair":
            second = self.name().between([AND]).labelled("conj")
            return self.name().between(after=[second]).labelled("nsubj")
        return self.noun_phrase(kind, is_plural, depth, bare=0.45).labelled("nsubj")

    def object(self, depth: int, kind: str | None = None) -> Phrase:
        kind, is_plural = kind or self.pick({"being": 2, "thing": 3}), self.chance.random() < 0.45
        return self.noun_phrase(kind, is_plural, depth, bare=0.55).labelled("obj")

    def tense(self, is_plural: bool) -> str:
        return self.pick({"VBP" if is_plural else "VBZ": 4, "VBD": 1})

    def verb_phrase(self, tag: str, depth: int) -> Phrase:
        """A verb with its complements and any adjunct."""
        rare = {"ditransitive": 1, "reporting": 1, "control": 1, "object control": 1}
        frame = self.pick({"intransitive": 16, "transitive": 20, **(rare if depth else {})})
        after = [self.object(0, "being")] if frame in ("ditransitive", "object control") else []
        if frame in ("transitive", "ditransitive"):
            after = [*(first.labelled("iobj") for first in after), self.object(depth)]
        elif frame == "reporting":
            mark = self.maybe(0.6, lambda: word("that", "SCONJ", "IN", "mark"))
            after.append(self.clause(0).between(mark).labelled("ccomp"))
        elif frame != "intransitive":
            after.append(self.verb_phrase("VB", 0).between([_TO]).labelled("xcomp"))
        after += self.maybe(0.07, lambda: self.draw("adverb", "RB").labelled("advmod"))
        if frame == "intransitive":
            after += self.maybe(0.15 * depth, lambda: self.place("obl"))
        return self.draw(frame, tag).between(after=after)

    def auxiliary(self, lemma: str, is_plural: bool, label: str = "aux") -> Phrase:
        if lemma == "will":
            return word(self.chance.choice(_MODALS), "AUX", "MD", label)
        tag = self.tense(is_plural)
        form = _AUXILIARIES[lemma][tag]
        return word("were" if form == "was" and is_plural else form, "AUX", tag, label, lemma)

    def after_auxiliary(self, is_plural: bool, depth: int) -> tuple[Phrase, Phrase]:
        """An auxiliary or a copula, and the phrase that it goes with."""
        kind = self.pick({"do": 3, "will": 3, "have": 1, "be": 1, "passive": 1, "copula": 7})
        if kind == "passive":
            return self.auxiliary("be", is_plural, "aux:pass"), self.draw("transitive", "VBN")
        if kind != "copula":
            tag = {"have": "VBN", "be": "VBG"}.get(kind, "VB")
            return self.auxiliary(kind, is_plural), self.verb_phrase(tag, depth)
        kind = self.pick({"adjective": 12, "noun": 7, "number": 0.6, "answer": 0.6})
        if kind == "noun":
            phrase = self.nominal("being", True) if is_plural else self.determined("being", False)
        elif kind == "adjective":
            phrase = self.draw(kind, "JJ")
        elif kind == "number":
            phrase = word(self.chance.choice("two four six ten zero 7 40".split()), "NUM", "CD")
        else:
            phrase = word(self.chance.choice(["yes", "no"]), "NOUN", "NN")
        return self.auxiliary("be", is_plural, "cop"), phrase

    def predicate(self, is_plural: bool, depth: int) -> Phrase:
        if self.chance.random() < 0.27:
            auxiliary, rest = self.after_auxiliary(is_plural, depth)
            negation = self.maybe(1 if auxiliary.word.lemma == "do" else 0.2, lambda: _NOT)
            return rest.between([auxiliary, *negation])
        tag = self.tense(is_plural)
        adverb = self.maybe(0.06, lambda: word(self.chance.choice(_ADVERBS), "ADV", "RB", "advmod"))
        second = self.maybe(0.06 * depth, lambda: self.verb_phrase(tag, 0).between([AND]))
        return self.verb_phrase(tag, depth).between(adverb, [p.labelled("conj") for p in second])

    def clause(self, depth: int) -> Phrase:
        is_plural = self.chance.random() < 0.45
        return self.predicate(is_plural, depth).between([self.subject(is_plural, depth)])

    def question(self) -> Phrase:
        is_plural = self.chance.random() < 0.45
        if self.chance.random() < 0.25:
            return self.predicate(False, 0).between([word("who", "PRON", "WP", "nsubj")])
        auxiliary, rest = self.after_auxiliary(is_plural, 0)
        return rest.between([auxiliary, self.subject(is_plural, 0)])

    def command(self) -> Phrase:
        the_object = self.determined("thing", self.chance.random() < 0.4).labelled("obj")
        return self.draw("transitive", "VB").between(after=[the_object])

    def fragment(self) -> Phrase:
        """A noun phrase that no reader would take for a sentence, since nothing in it agrees."""
        is_plural = self.chance.random() < 0.3
        if self.chance.random() < 0.2:
            noun = self.pick({self.nominal: 1, self.determined: 1})("being", is_plural)
            return noun.between(after=[self.relative_clause("being", is_plural)])
        noun = self.nominal(self.pick({"compound": 1, "thing": 1}), is_plural)
        noun = noun if noun.before else noun.between([self.modifying_noun()])
        return noun.between(self.maybe(0 if is_plural else 0.5, lambda: THE))

    def lemmas(self) -> list[Token]:
        """A relative clause in text that is cut down to its lemmas: "person who own dog"."""
        noun, other = (self.draw(self.pick({"being": 1, "noun": 1}), "NN") for _ in range(2))
        verb, form = self.draw("transitive", "VBP"), self.pick({"that": 3, "who": 1, "which": 1})
        pronoun = word(form, "PRON", "WP" if form == "who" else "WDT")
        if self.chance.random() < 0.5:
            clause = verb.between([pronoun.labelled("nsubj")], [other.labelled("obj")])
        else:
            clause = verb.between([pronoun.labelled("obj"), other.labelled("nsubj")])
        return noun.between(after=[clause.labelled("acl:relcl")]).labelled("root").tokens()

    def symbol(self) -> Phrase:
        letters = "".join(self.chance.sample(ascii_uppercase, self.chance.randint(1, 3)))
        form = self.pick({letters: 3, letters[0].lower(): 1, self.chance.choice(_WORDLIKE): 2})
        return word(form, "PROPN", "NNP")

    def equation(self) -> Phrase:
        number = word(str(self.chance.randint(0, 99)), "NUM", "CD")
        sign = word(self.pick({"=": 6, "<": 1, ">": 1}), "VERB", "VBZ")
        value = self.pick({number: 3, self.symbol(): 1}).labelled("obj")
        return sign.between([self.symbol().labelled("nsubj")], [value])

    def conditional(self) -> Phrase:
        """A clause with "if" or "when", whose halves may be equations: "If x = 2, y = 4"."""
        half = self.pick({self.equation: 1, lambda: self.clause(0): 2})
        second = self.maybe(0.3, lambda: half().between([AND]).labelled("conj"))
        mark = word(self.pick({"if": 4, "because": 1, "although": 1}), "SCONJ", "IN", "mark")
        condition = half().between([mark], second).labelled("advcl")
        order = self.draw("transitive", "VB").between(after=[self.symbol().labelled("obj")])
        main = self.pick({half(): 2, order if half == self.equation else self.command(): 1})
        if self.chance.random() < 0.25:
            return main.between(after=[condition])
        return main.between([condition.between(after=[COMMA])])


def short_sentences(lexicon: Lexicon) -> Iterator[list[Token]]:
    """The same sentences in every run."""
    grammar, made = _Grammar(lexicon), 0
    while made < _COUNT:
        kind = grammar.pick(_KINDS)
        if kind == "lemmas":
            tokens = grammar.lemmas()
        elif kind == "fragment":
            tokens = grammar.fragment().labelled("root").tokens()
        elif kind == "question":
            tokens = as_sentence(grammar.question(), word("?", "PUNCT", ".", "punct"))
        else:
            make = {"command": grammar.command, "if": grammar.conditional}.get(kind)
            tokens = as_sentence(make() if make else grammar.clause(1))
        if len(tokens) <= _LONGEST + 6 * (kind == "if") and _is_tidy(tokens):
            made += 1
            yield tokens


def _is_tidy(tokens: list[Token]) -> bool:
    """An apposition's comma may not meet another mark, and "I" needs its own forms of "be"."""
    text = " ".join(token.form for token in tokens)
    wrong = (f", {STOP.word.form}", ", ,", ", ?", "I are", "I were", "Are I ", "Were I ")
    return not any(words in text for words in wrong)
