"""Hangs function words from their content words.

In CCG an auxiliary, a complementiser or a relative pronoun heads its phrase. In a dependency tree
the word that it takes does.
"""

from spacy_ccg.analysis.attachments import AttachedTree, Role
from spacy_ccg.analysis.clearnlp_labels import label_before_noun
from spacy_ccg.analysis.frames import class_of
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.labels import LABEL_WORDS
from spacy_ccg.lang.en.tags import ADVERBS, NOUNS, PREPOSITIONS, VERBS, WH_WORDS

_VERBAL_KINDS = ("verb", "copula", "auxiliary")


def demote(tree: AttachedTree, word: int) -> None:
    """Let a function word give way, and label it. Any other word stays as it is."""
    _first_of_two_words(tree, word)
    arguments = tree.arguments(word)
    if not arguments:
        return
    if tree.frames[word].kind == "possessive":
        tree.give_way(arguments[0], "case")
    elif tree.is_mark(word):
        # A bracket or a dash may take the aside that it opens.
        tree.give_way(arguments[-1], "punct")
    else:
        top = _pied_piping(tree, word) if arguments[0] < word else _determined_noun(tree, word)
        clauses = tree.arguments(word, top, "VP", "CLAUSE", "ADJ")
        if clauses and clauses[-1] > top:
            _introduced_clause(tree, word, top, clauses[-1])


def _first_of_two_words(tree: AttachedTree, word: int) -> None:
    """The first word heads "because of", "out of" and "Figure 1"."""
    first = word - 1
    if first not in tree.children[word] or tree.attachments[first].role is not Role.MODIFIER:
        return
    if tree.tags[word] == "CD" and tree.tags[first] in NOUNS:
        tree.give_way(first, "nummod")
    elif tree.words[first] in LABEL_WORDS["before_preposition"] and tree.tags[word] in PREPOSITIONS:
        tree.give_way(first, "prep")


def _determined_noun(tree: AttachedTree, word: int) -> int:
    """The second word heads "which cat", "how old" and "$ 5". Gives the phrase's top word."""
    tag, classes = tree.tags[word], ["N"]
    is_date = tag in NOUNS and "CD" in tree.tags[word + 1 : word + 2]
    if tag in WH_WORDS:
        classes += ["ADJ", "NP"]
    elif tag in PREPOSITIONS or tree.frames[word].kind in _VERBAL_KINDS or is_date:
        return word
    for noun in tree.arguments(word, word, *classes)[:1]:
        tree.give_way(noun, label_before_noun(tree, word, noun))
        return noun
    return word


def _pied_piping(tree: AttachedTree, word: int) -> int:
    """The preposition heads its phrase in "the box in which it came". Gives the top word."""
    if tree.tags[word] not in WH_WORDS or tree.frames[word].kind in _VERBAL_KINDS:
        return word
    preposition = tree.arguments(word)[0]
    tree.give_way(preposition, "pobj")
    return preposition


def _introduced_clause(tree: AttachedTree, word: int, top: int, verb: int) -> None:
    """`top` heads the phrase that `word` has made so far, and `verb` the clause that it takes."""
    kind, tag, text = tree.frames[word].kind, tree.tags[word], tree.words[word]
    category, gap = tree.attachments[verb].category, tree.attachments[verb].gap
    form, is_finite = next(category.atoms()).feature, class_of(category) == "CLAUSE"
    if kind == "auxiliary" or (tag == "MD" and form == "b"):
        tree.give_way(verb, "auxpass" if form == "pss" and text not in WORDS["have"] else "aux")
    elif form == "asup" or (form == "inv" and tag in ADVERBS):
        tree.give_way(verb, "advmod")
    elif kind == "marker" and form == "b" and text != "that":
        tree.give_way(verb, "aux")
    elif gap and (tag in WH_WORDS or text == "that") and (is_finite or gap.slot > 1):
        _front(tree, word, top, verb, "")
        # The wh-phrase fills the gap: in "that Kyle has seen", as the object of "seen".
        owner = tree.heads[gap.head] if tree.labels[gap.head] in ("aux", "auxpass") else gap.head
        tree.attach(top, owner)
        tree.attachments[top], tree.origins[top] = gap, top
    elif top != word:
        _front(tree, word, top, verb, "prep" if tree.tags[top] in PREPOSITIONS else "advmod")
    elif tag in WH_WORDS or _is_marker(tree, word, form, is_finite):
        for subject in tree.arguments(word, word, "NP"):
            tree.labels[subject] = "nsubj" if subject > word else "npadvmod"
        tree.give_way(
            verb, "advmod" if tag == "WRB" or tag in ADVERBS else "dobj" if tag == "WP" else "mark"
        )


def _front(tree: AttachedTree, word: int, top: int, verb: int, label: str) -> None:
    """A wh-phrase gives way to its clause, and keeps its own words."""
    own = [child for child in tree.children[top] if child < verb and top != word]
    tree.give_way(verb, label)
    for child in own:
        tree.attach(child, top)


def _is_marker(tree: AttachedTree, word: int, form: str, is_finite: bool) -> bool:
    """Whether a word introduces a clause, as in "while waiting" but not in "after leaving"."""
    kind, tag, text = tree.frames[word].kind, tree.tags[word], tree.words[word]
    if kind in (*_VERBAL_KINDS, "adjective", "noun") or tag in VERBS | NOUNS:
        return False
    if kind == "marker" or text in LABEL_WORDS["subordinating"] or (text, form) == ("for", "to"):
        return True
    if is_finite:
        return text not in LABEL_WORDS["relating"] and form != "qem"
    return text in ("as", "than") and form == "pss"
