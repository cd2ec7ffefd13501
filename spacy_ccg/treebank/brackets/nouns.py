"""Passes that give noun phrases the shape that CCGbank's have."""

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, CLAUSES, DETERMINERS, NOUNS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag

NOMINAL = NOUNS | {"NML", "NX", "PRP"}
POSTMODIFIERS = CLAUSES | {"PP", "VP", "RRC", "WHPP"}

_NOUN_PHRASES = ("NP", "NML", "NX", "QP", "NAC", "WHNP")
_NAMES = frozenset({"NNP", "NNPS"})
_IN_NAMES = NOUNS | {"JJ", "CD", "FW", "CC", "HYPH", "SYM"}


def flatten_firms(sentence: Bracketing) -> None:
    """An "&" between names is part of one name, not a conjunction: "Hale & Co."."""
    for node in sentence.root.walk():
        for at, child in enumerate(node.children[1:-1], 1):
            link = child.children[0] if child.label == "CC" and child.children else child
            if link.word != "&" or node.label not in _NOUN_PHRASES:
                continue
            sides = node.children[at - 1].words()[-1:] + node.children[at + 1].words()[:1]
            if len(sides) < 2 or any(word.label not in _NAMES for word in sides):
                continue
            if all(w.label in _NAMES | {"CC", "DT", "JJ", "HYPH"} for w in node.words()):
                link.label = "NNP"
                node.children, node.coordinated = node.words(), False
                break
            if node.children[at - 1].position is not None and not node.coordinated:
                link.label = "NNP"


def flatten_close_appositions(sentence: Bracketing) -> None:
    """A name right after its description is the head of one compound: "my wife Tipper"."""
    for node in list(sentence.root.walk()):
        if node.label != "NP" or node.coordinated or len(node.children) < 2:
            continue
        base, name, *rest = node.children
        if not is_base_noun_phrase(base) or base.children[-1].label not in NOUNS or name.tags:
            continue
        words = [word for word in name.words() if word.label not in ("``", "''")]
        is_bare = bool(words) and all(word.label in _IN_NAMES for word in words)
        if name.label == "NP" and is_bare and not any(part.is_gap for part in name.walk()):
            for part in name.walk():
                part.label = "NML" if part.label == "NP" else part.label
            node.children = [Tree("NP", [*base.children, name], base.tags), *rest]


def group_measures(sentence: Bracketing) -> None:
    """Bracket the modifiers of two words that sources leave flat: "4 % stake", "North African"."""
    for node in sentence.root.walk():
        if node.label not in ("NP", "NML") or node.coordinated:
            continue
        for at in range(len(node.children) - 3, -1, -1):
            first, second, following = node.children[at : at + 3]
            is_measure = first.label in ("CD", "QP") and second.lower in WORDS["percent"]
            is_region = first.lower in WORDS["compass"] and second.label == "JJ"
            is_region = is_region and first.word.istitle() and second.word.istitle()
            if (is_measure or is_region) and following.label in NOMINAL | ADJECTIVES:
                node.children[at : at + 2] = [Tree("NML", [first, second])]


def attach_focus_adverbs(sentence: Bracketing) -> None:
    """An adverb such as "only" belongs to the noun phrase after it: "is just a cat"."""
    for node in list(sentence.root.walk()):
        if node.coordinated or node.label in ("QP", "ADJP", "ADVP"):
            continue
        for at in range(len(node.children) - 2, -1, -1):
            adverb, phrase = node.children[at : at + 2]
            words = adverb.words()
            if adverb.label not in ("RB", "ADVP") or len(words) != 1 or words[0].label != "RB":
                continue
            # After a verb, "not" negates the verb.
            is_contrast = words[0].lower == "not" and at > 0 and node.children[at - 1].word == ","
            is_focus = words[0].lower in WORDS["focus"] and (at > 0 or node.label != "NP")
            if (is_focus or is_contrast) and phrase.label == "NP" and phrase.children:
                node.children[at : at + 2] = [Tree("NP", [words[0], phrase], set(phrase.tags))]


def sink_noun_complements(sentence: Bracketing) -> None:
    """Put a clause beside the noun that takes it.

    That is a clause with "that", as in "the fact that it rains"; and in a noun phrase that is an
    adjunct, any clause with nothing to introduce it: "the day Kyle left, it rained".
    """
    for node in sentence.root.walk():
        if node.label != "NP" or node.coordinated or len(node.children) < 2:
            continue
        base, clause, *rest = node.children
        if not is_base_noun_phrase(base) or not clause.words():
            continue
        is_afterthought = node.tags == {Tag.ADV} and clause.label != "SBAR"
        if node.is_adverbial and not is_afterthought and _is_bare_clause(clause):
            node.children = [*base.children, clause.tagged(Tag.CLR), *rest]
        elif is_that_clause(clause) and base.children[-1].label in NOUNS:
            node.children = [*base.children, clause, *rest]


def is_base_noun_phrase(tree: Tree) -> bool:
    """Whether this is a noun phrase with nothing after its head."""
    ends_in_word = bool(tree.children) and tree.children[-1].label in NOUNS | ADJECTIVES
    return tree.label == "NP" and ends_in_word and not tree.coordinated


def _is_bare_clause(tree: Tree) -> bool:
    has_no_introducer = tree.label == "SBAR" and tree.children[0].label == "S"
    return (tree.label in ("S", "VP") or has_no_introducer) and not tree.coordinated


def is_that_clause(tree: Tree) -> bool:
    """Whether this is a "that" clause with no gap."""
    if tree.label != "SBAR" or tree.is_adverbial or Tag.OP in tree.tags:
        return False
    first = tree.words()[0]
    is_relative = tree.children[0].label.startswith("WH")
    return first.lower == "that" and first.label == "IN" and not is_relative


def flatten_compounds(sentence: Bracketing) -> None:
    """Drop the brackets among the nouns before a head, which CCGbank lacks: "lung cancer ward"."""
    _flatten(sentence.root, keeps_compounds=False)


def flatten_heads(sentence: Bracketing) -> None:
    """The same, except that a compound that modifies a noun keeps its brackets."""
    _flatten(sentence.root, keeps_compounds=True)


def _flatten(tree: Tree, keeps_compounds: bool) -> None:
    if tree.label in _NOUN_PHRASES and not tree.coordinated:
        at = 0
        while at < len(tree.children):
            child = tree.children[at]
            is_last = not any(later.label in NOMINAL for later in tree.children[at + 1 :])
            is_kept = keeps_compounds and not is_last and child.label in ("NML", "ADJP")
            if not is_kept and _is_flat(child, is_last):
                tree.children[at : at + 1] = child.children
            else:
                at += 1
    for child in tree.children:
        _flatten(child, keeps_compounds)


def _is_flat(tree: Tree, is_last: bool) -> bool:
    parts = tree.children
    if not parts or tree.coordinated or tree.is_bracketed or Tag.COMPOUND in tree.tags:
        return False
    if any(part.label in DETERMINERS for part in parts):
        # "a few cats", "half a day"
        return tree.label == "QP" or (parts[0].lower == "a" and tree.label != "NP")
    if any(part.label in POSTMODIFIERS for part in parts):
        return False
    if tree.label == "ADJP":
        # "antigen presenting cells", but not "very large cats" or "New York-based firms"
        is_participle = parts[-1].label in VERBS and Tag.COMPOUND not in parts[-1].tags
        return not is_last and parts[0].label in NOMINAL | {"NP"} and is_participle
    if tree.label == "QP" or is_last:
        return tree.label in ("QP", "NML") and is_last
    return tree.label == "NML" and not _is_one_modifier(parts)


def _is_one_modifier(parts: list[Tree]) -> bool:
    """Whether the words are a measure, a numbered noun or an adjective: "4 %", "class 2"."""
    if len(parts) != 2:
        return False
    first, second = parts
    is_measure = first.label in ("CD", "QP") and not first.is_year and second.label in ("NN", "NNS")
    return is_measure or second.label in ADJECTIVES | {"CD"}
