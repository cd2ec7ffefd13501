"""ClearNLP's label for a word, from its attachment in the derivation and from Penn tags."""

from spacy_ccg.analysis.attachments import AttachedTree, Role
from spacy_ccg.analysis.frames import class_of
from spacy_ccg.lang.en import MEANING_WORDS, WORDS
from spacy_ccg.lang.en.labels import LABEL_WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, NOUNS, PREPOSITIONS, VERBS

_BEFORE_NOUN = {
    **dict.fromkeys((*ADJECTIVES, *VERBS, "AFX"), "amod"),
    **dict.fromkeys((*NOUNS, "FW", ""), "compound"),
    **dict.fromkeys((*ADVERBS, "WRB", "IN"), "advmod"),
    **dict.fromkeys(("DT", "WDT", "WP"), "det"),
    **dict.fromkeys(("PRP$", "WP$"), "poss"),
    "PDT": "predet",
    "CD": "nummod",
    "CC": "cc",
}
_BY_ROLE = {Role.ROOT: "ROOT", Role.CONJUNCT: "conj", Role.CONJUNCTION: "cc"}
_BY_TAG = {"UH": "intj", "RP": "prt", "CC": "cc", "POS": "case", "LS": "meta"}
_TIMES = MEANING_WORDS["time"] | MEANING_WORDS["weekday"] | LABEL_WORDS["day"]
# Clauses without tense, as in "she left, hands shaking".
_ABSOLUTES = "S[ng]", "S[pss]", "S[adj]"
_NOMINAL_TAGS = NOUNS | {"PRP", "CD", "$", "FW", "ADD", "SYM"}


def label_of(tree: AttachedTree, word: int) -> str:
    """The label of a word whose children have theirs."""
    role = tree.attachments[word].role
    if role is not Role.ROOT and tree.is_mark(word):
        return "punct"
    if role is Role.ARGUMENT:
        return _argument(tree, word)
    if role is Role.MODIFIER:
        return _clausal_modifier(tree, word) if _is_clause(tree, word) else _modifier(tree, word)
    return _BY_ROLE.get(role, "intj" if tree.tags[word] == "UH" else "dep")


def label_before_noun(tree: AttachedTree, word: int, head: int) -> str:
    """The label of a word before a noun or number: "the cats", "about 5", "$ 5 million"."""
    tag, head_tag = tree.tags[word], tree.tags[head]
    if head_tag == "CD":
        is_long = tree.tags[head - 1] == "CD"
        if tag == "$":
            return "quantmod" if is_long else "nmod"
        if tag == "CD":
            return "compound"
        if tree.words[word] in ("than", "to", "over") or (
            is_long and tag in PREPOSITIONS | ADVERBS
        ):
            return "quantmod"
    if tag in NOUNS and head_tag in ADJECTIVES | VERBS:
        return "npadvmod"
    is_determiner = not tag and tree.frames[word].kind == "determiner"
    return "det" if is_determiner else _BEFORE_NOUN.get(tag, "nmod")


def _is_clause(tree: AttachedTree, word: int) -> bool:
    is_verb = tree.frames[word].kind in ("verb", "copula", "auxiliary")
    return (is_verb and tree.tags[word] in {*VERBS, "MD", ""}) or bool(tree.find(word, "mark"))


def _argument(tree: AttachedTree, word: int) -> str:
    attachment = tree.attachments[word]
    frame, head_tag = tree.frames[attachment.head], tree.tags[attachment.head]
    is_subject = frame.slots.get(attachment.slot, ("",))[0] == "subject"
    # The verb of "I think it rains" may be a modifier that takes its subject.
    is_subject |= (
        head_tag in VERBS
        and word < attachment.head
        and attachment.category == "NP"
        and frame.kind == "preposition"
    )
    if is_subject and frame.kind != "adjective":
        if tree.tags[word] == "EX":
            return "expl"
        return "csubj" if _is_clause(tree, word) else "nsubj"
    is_predicate = frame.kind in ("verb", "copula", "auxiliary", "adjective")
    if is_predicate and head_tag not in PREPOSITIONS:
        return _complement_of_predicate(tree, word)
    return _other_complement(tree, word)


def _complement_of_predicate(tree: AttachedTree, word: int) -> str:
    """The label of the complement of a verb or an adjective."""
    head, _, category, *_ = tree.attachments[word]
    frame, lemma = tree.frames[head], tree.lemmas[head]
    tag, kind = tree.tags[word], class_of(category)
    if kind in ("PP", "ADJ") and _is_clause(tree, word) and tree.find(word, "mark"):
        return "advcl"
    if kind in ("PP", "ADJ") and (tag in ADVERBS or tag == "RP"):
        return "prt" if tag == "RP" else "advmod"
    if kind == "PP" or (kind == "ADJ" and tag in PREPOSITIONS):
        return _preposition(tree, word)
    if kind == "ADJ":
        return "oprd" if frame.is_passive or lemma in ("seem", "appear") else "acomp"
    if kind == "VP" or (
        kind == "NP" and tag == "VBG" and _is_clause(tree, word) and not tree.find(word, "nsubj")
    ):
        return "xcomp"
    if kind in ("CLAUSE", "MODIFIER") or _is_clause(tree, word):
        return "ccomp"
    if frame.kind == "adjective":
        return "npadvmod" if word < head or tree.tags[head] in ADVERBS else "pobj"
    if frame.kind == "copula" or lemma in LABEL_WORDS["linking"]:
        return "attr"
    is_naming = lemma in LABEL_WORDS["naming"] or lemma in LABEL_WORDS["causing"]
    return "oprd" if frame.is_passive and is_naming else "dobj"


def _other_complement(tree: AttachedTree, word: int) -> str:
    """The label of the complement of a preposition, a noun or an adverb."""
    head, _, category, *_ = tree.attachments[word]
    tag, head_tag, kind = tree.tags[word], tree.tags[head], class_of(category)
    if word < head and head_tag not in PREPOSITIONS | VERBS:
        return "npadvmod" if kind == "NP" else "advmod"
    if _is_clause(tree, word):
        return "acl" if head_tag in NOUNS else "pcomp"
    if kind == "PP":
        return "prep"
    if head_tag in NOUNS:
        return "nummod" if tag == "CD" else "appos"
    if kind == "ADJ" and tag in ADJECTIVES:
        return "amod"
    return "pcomp" if tag in ADVERBS else "pobj"


def _preposition(tree: AttachedTree, word: int) -> str:
    head, text = tree.heads[word], tree.words[word]
    if text == "to" and tree.lemmas[head] in LABEL_WORDS["giving"]:
        return "dative"
    return "agent" if text == "by" and tree.frames[head].is_passive else "prep"


def _clausal_modifier(tree: AttachedTree, verb: int) -> str:
    head, _, host, _, source, _ = tree.attachments[verb]
    if host.shape in ("N", "NP"):
        form = source and next(source.atoms()).feature
        if form == "to" and tree.lemmas[tree.heads[verb]] in LABEL_WORDS["taking_infinitive"]:
            return "acl"
        if any(tree.words[mark] == "that" for mark in tree.find(verb, "mark")):
            return "acl"
        return "relcl" if form in (None, "dcl", "to", "for") else "acl"
    if source is not None and source.shape in ("S", "S/S") and source not in _ABSOLUTES:
        return "ccomp" if source.shape == "S" and verb < head else "parataxis"
    return "advcl"


def _modifier(tree: AttachedTree, word: int) -> str:
    head, tag, text = tree.heads[word], tree.tags[word], tree.words[word]
    attachment, is_before = tree.attachments[word], word < head
    if tree.frames[tree.origins[word]].kind == "possessive":
        return "poss"
    if text == "such" and tree.words[head] == "as":
        return "amod"
    if text in LABEL_WORDS["negation"] or (text == "no" and tree.tags[head] in ADVERBS):
        return "neg"
    if text in WORDS["preconjunction"] and is_before and tree.has_child(head, Role.CONJUNCT):
        return "preconj"
    if tag in _BY_TAG:
        return _BY_TAG[tag]
    if (
        tree.find(word, "pobj", "pcomp")
        or (tag in PREPOSITIONS and not is_before)
        or (tag in PREPOSITIONS | VERBS and tree.find(word, "prep"))
    ):
        return _preposition(tree, word)
    is_on_noun = attachment.category.shape in ("N", "NP")
    if is_before and (
        is_on_noun or attachment.category.shape == "N/N" or tree.tags[head] in _NOMINAL_TAGS
    ):
        return label_before_noun(tree, word, head)
    if is_on_noun:
        return _after_noun(tree, word, head)
    if tag in _NOMINAL_TAGS:
        return "npadvmod"
    return "advmod" if attachment.changed_from is None else "advcl"


def _after_noun(tree: AttachedTree, word: int, noun: int) -> str:
    """The label of a modifier after its noun: "something new", "page 5", "the vote Monday"."""
    tag = tree.tags[word]
    if tag == "CD" and (word == noun + 1 or tree.words[noun] in WORDS["month"]):
        return "nummod"
    if tag in ADJECTIVES | ADVERBS:
        return _BEFORE_NOUN[tag]
    if tag in VERBS:
        return "acl"
    return "npadvmod" if tree.words[word] in _TIMES else "appos"
