"""A word as the semantic lexicon sees it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from unicodedata import normalize

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import DISFLUENCY, PUNCTUATION, Atom, Functor
from spacy_ccg.lang import en
from spacy_ccg.lang.en.spelling import unnegated
from spacy_ccg.semantics.numerals import is_ordinal, is_signed

CLASSES = en.MEANING_WORDS
PRONOUNS = {
    form: (symbol, binding)
    for symbol, binding, *forms in en.table("pronouns.txt")
    for form in forms
}
# For each adjective of degree, its opposites.
SCALES: dict[str, list[str]] = {}
for _row in en.table("scales.txt"):
    for _own, _opposites in permutations(" ".join(_row).split("|")):
        for _word in _own.split():
            SCALES.setdefault(_word, []).extend(_opposites.split())

NOUN, NAME, NUMBER, DATE, PRONOUN = "noun", "name", "number", "date", "pronoun"
VERB, ADJECTIVE, ADVERB = "verb", "adjective", "adverb"
PREPOSITION, DETERMINER, WH = "preposition", "determiner", "wh"
# A mark; a word whose phrase has its meaning; and the unspoken words that change a phrase's type
# and that make a DRS of a root.
MARK, SILENT, CHANGE, ROOT = "mark", "silent", "change", "root"
QUIET = frozenset({SILENT, MARK, CHANGE})
KINDS = (
    *(NOUN, NAME, NUMBER, DATE, PRONOUN, VERB, ADJECTIVE, ADVERB, PREPOSITION, DETERMINER, WH),
    *(SILENT, CHANGE, ROOT),
)

# Readings, which a word has from its context. Those that only lexicon.txt refers to are not here.
# A word that keeps its phrase, or its whole sentence, from being asserted.
HEDGE, BLOCK = "<hedge>", "<block>"
# A preposition before a quantifier, and an auxiliary whose verb phrase is left out.
WIDE, ELIDED = "<wide>", "<elided>"
# An adverb that its verb takes as a complement, and that verb.
ADVERBIAL = "<adverbial>"
# A number that counts things, and a unit after "a".
COUNT, ONE = "<count>", "<one>"
# Subjects: all of a kind, none of it, the kind in general, and some plural without a determiner.
UNIVERSAL, NONE, GENERIC, BARE = "<universal>", "<none>", "<generic>", "<bare>"
# Conjunctions.
AND, AND_NOT, OR, NEITHER, GROUP = "<and>", "<and_not>", "<or>", "<neither>", "<group>"
EXCEPT, EXCEPT_NONE = "<except>", "<except_none>"

# The detail of the name "Mr.", and the symbol of the box that describes what is only sought.
TITLE, UNREAL = "title", "unreal"

_TAGS = {
    NOUN: "NN NNS NOUN $ SYM FW X ADD",
    NAME: "NNP NNPS PROPN",
    NUMBER: "CD NUM",
    PRONOUN: "PRP PRP$ PRON EX",
    VERB: "VB VBD VBG VBN VBP VBZ MD VERB AUX",
    ADJECTIVE: "JJ JJR JJS ADJ AFX",
    ADVERB: "RB RBR RBS ADV UH INTJ",
    PREPOSITION: "IN TO RP POS CC ADP SCONJ CCONJ PART",
    DETERMINER: "DT PDT DET",
    WH: "WDT WP WP$ WRB",
}
_KINDS = {tag: kind for kind, tags in _TAGS.items() for tag in tags.split()}
_TENSES = {"VBD": "past", "VBN": "past", "VBZ": "present", "VBP": "present", "VB": "present"}
_FORMS = {
    form: (lemma, tense.strip("-"))
    for lemma, tense, *forms in en.table("forms.txt")
    for form in forms
}
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}


@dataclass(eq=False, slots=True)
class Word:
    """A word, or a phrase that has one meaning.

    Attributes:
        tokens: Its positions in the text.
        form: Its spelling, in lower case.
        detail: A finite verb's tense, a number's bound, a date's unit, or a name's entity tag.
        reading: Which of its meanings it has in this sentence, if it has several.
    """

    tokens: tuple[int, ...]
    form: str
    lemma: str
    tag: str
    category: Category
    kind: str
    detail: str = ""
    reading: str = ""

    @property
    def is_plural(self) -> bool:
        """Whether it names several things."""
        return self.tag in ("NNS", "NNPS")

    @property
    def is_finite(self) -> bool:
        """Whether it is a verb with a tense."""
        return self.kind == VERB and bool(self.detail)


NO_WORD = Word((), "", "", "", DISFLUENCY, "")


def ranks(word: Word) -> bool:
    """Whether a modifier picks one of all that its phrase describes: "tallest", "first"."""
    if word.kind not in (ADJECTIVE, ADVERB):
        return False
    parts = word.lemma.split("_")
    is_superlative = "most" in parts or "least" in parts
    return is_superlative or word.lemma in CLASSES["ranking"] or is_ordinal(word.lemma)


@lru_cache(maxsize=4096)
def head_atom(category: Category) -> Atom:
    """What a category gives once it has all its arguments."""
    return next(category.atoms())


@lru_cache(maxsize=4096)
def modifies(category: Category) -> Category | None:
    """What a word modifies once it has its own arguments; None if it heads its phrase."""
    while isinstance(category, Functor):
        if category.is_modifier:
            return category.argument
        category = category.result
    return None


@lru_cache(maxsize=32768)
def analyse(
    text: str, lemma: str, tag: str, category: Category
) -> tuple[str, str, str, Category, str, str]:
    """The fields of a Word from `form` on. The category overrules a tag that does not fit it."""
    text, lemma = normalize("NFC", text), normalize("NFC", lemma)
    form = "_".join(text.lower().replace("’", "'").split())
    lemma, head = "_".join(lemma.lower().split()) or form, head_atom(category)
    kind, tense = _kind(form, tag, category), ""
    if kind == VERB and (verb := unnegated(form)):
        lemma, tense = _FORMS.get(verb, (verb, ""))
    elif kind in (VERB, ADVERB, PREPOSITION) and form in _FORMS:
        lemma, tense = _FORMS[form]
    elif kind == VERB and form in ("'s", "'d"):
        is_perfect = "S[pt]" in category
        lemma = "have" if is_perfect else "be" if form == "'s" else "would"
        tense = "present"
    elif kind in (NAME, PRONOUN, DETERMINER, WH, PREPOSITION, NUMBER):
        lemma = form
    elif (form, tag) == ("people", "NNS"):
        lemma = "person"
    elif tag in _DEGREES and form not in ("more", "most", "less", "least", "fewer"):
        lemma = f"{_DEGREES[tag]}_{lemma}"
    if kind != VERB or head.feature not in ("dcl", "q", "inv"):
        return form, lemma, tag, category, kind, ""
    tense = tense or _TENSES.get(tag) or ("past" if form.endswith("ed") else "present")
    return form, lemma, tag, category, kind, tense


def _kind(form: str, tag: str, category: Category) -> str:
    head, kind = head_atom(category), _KINDS.get(tag)
    if category in PUNCTUATION or not (any(map(str.isalnum, form)) or kind or form == "'"):
        return MARK
    if form in ("not", "n't") and category.is_modifier:
        return ADVERB
    if is_signed(form):
        return NUMBER
    if form in en.WORDS["wh"] or kind == WH:
        return WH
    if head.name == "S" and modifies(category) is None:
        if head.feature in ("dcl", "q", "inv", "b", "ng", "pt", "pss"):
            return VERB
        if head.feature == "adj" and kind != NUMBER:
            return ADJECTIVE
    if form in PRONOUNS and category.shape in ("NP", "NP/N") and kind != NAME:
        return PRONOUN
    if kind is not None and kind != PRONOUN:
        return kind
    if category.shape == "NP/N":
        return DETERMINER
    if not isinstance(category, Functor):
        return NUMBER if form[:1].isdigit() else NOUN
    return PREPOSITION if not category.is_modifier else ADVERB if head.name == "S" else ADJECTIVE
