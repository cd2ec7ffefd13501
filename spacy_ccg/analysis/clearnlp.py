"""The dependency tree of a derivation, with the heads and labels of spaCy's English pipelines.

These follow ClearNLP (Choi and Palmer 2012). The tree is made in passes: function words give way to
their content words, each word is labelled, some constructions are rearranged, and marks are placed.
"""

from bisect import bisect

from spacy_ccg.analysis.attachments import AttachedTree, Role
from spacy_ccg.analysis.clearnlp_labels import label_of
from spacy_ccg.analysis.function_words import demote
from spacy_ccg.analysis.word_tree import WordTree
from spacy_ccg.grammar import Derivation
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.labels import LABEL_WORDS


def clearnlp_tree(derivation: Derivation) -> WordTree:
    """One tree over all the words. The labels need Penn tags, and are rough without them."""
    tree = AttachedTree(derivation)
    for word in tree.bottom_up():
        demote(tree, word)
    for word in tree.bottom_up():
        tree.labels[word] = tree.labels[word] or label_of(tree, word)
    for rearrange in (
        _gapping,
        _two_complements,
        _without_conjunction,
        _inserted_report,
        _embedded_subject,
        _passive,
        _shared_object,
        _two_word_preposition,
        _firm,
        _title,
        _compounds,
        _prefix,
        _more_than,
        _before_noun,
    ):
        for word in tree.bottom_up():
            rearrange(tree, word)
    _place_marks(tree)
    return tree


def _passive(tree: AttachedTree, verb: int) -> None:
    """The subject of a passive has a label of its own: "cats were fed"."""
    if tree.find(verb, "auxpass"):
        for subject in tree.find(verb, "nsubj", "csubj"):
            tree.labels[subject] += "pass"


def _gapping(tree: AttachedTree, conjunction: int) -> None:
    """In "Kyle likes cats and Ann dogs", the first phrase after "and" stands for the lost verb."""
    if tree.labels[conjunction] != "cc":
        return
    remnants = [word for word in sorted(tree.children[conjunction]) if word > conjunction]
    if len(remnants) > 1 and tree.attachments[remnants[0]].role is Role.ARGUMENT:
        first, *others = remnants
        tree.attach(first, tree.heads[conjunction])
        tree.labels[first] = "conj"
        for word in others:
            tree.attach(word, first)
            tree.labels[word] = "dep" if tree.labels[word] == "pobj" else tree.labels[word]


def _two_complements(tree: AttachedTree, head: int) -> None:
    """An object and a predicate are mostly one clause: "made it work", "with Kyle watching"."""
    objects = [word for word in tree.find(head, "dobj", "pobj") if word > head]
    after = tree.find(head, "dobj", "xcomp", "acomp", "pcomp") if objects else []
    if not (after := [word for word in after if word > objects[0]]):
        return
    first, second, lemma = objects[0], after[0], tree.lemmas[head]
    label = tree.labels[second]
    if tree.attachments[first].category == "N":  # "in order to go"
        tree.attach(second, first)
        tree.labels[second] = "acl"
    elif lemma in LABEL_WORDS["naming"] and label != "xcomp":
        tree.labels[second] = "oprd"
    elif label == "dobj" and lemma not in LABEL_WORDS["causing"]:
        tree.labels[first] = "dative"
    elif lemma in LABEL_WORDS["keeping"]:
        tree.labels[second] = "oprd" if label == "acomp" else label
    elif lemma not in LABEL_WORDS["urging"]:
        tree.attach(first, second)
        tree.labels[first] = "nsubj"
        tree.labels[second] = "pcomp" if label == "pcomp" else "ccomp"


def _without_conjunction(tree: AttachedTree, first: int) -> None:
    """A comma alone makes no coordination: "Kyle, a cat"; "it rains; we stay"; "old, grey cats"."""
    for second in tree.find(first, "conj"):
        shape = tree.attachments[second].category.shape
        if _has_conjunction(tree, first, second):
            continue
        if shape in ("NP", "N"):
            tree.labels[second] = "appos"
        elif shape == "S":
            tree.swap(second, "ccomp")
        elif tree.labels[first] == "amod":
            tree.attach(second, tree.heads[first])
            tree.labels[second] = "amod"


def _has_conjunction(tree: AttachedTree, first: int, second: int) -> bool:
    """Conjuncts form a chain, and one that still goes on was found to have a conjunction."""
    conjunctions = tree.find(first, "cc")
    if any(first < word < second for word in conjunctions):
        return True
    is_clause = tree.attachments[second].category.shape == "S"
    return bool(tree.find(second, "conj")) and not (is_clause and ";" in tree.words[first:second])


def _inserted_report(tree: AttachedTree, verb: int) -> None:
    """In "today, she said, it rains", the report is an aside, and "today" belongs to "rains"."""
    subjects, clauses = tree.find(verb, "nsubj"), [c for c in tree.find(verb, "ccomp") if c > verb]
    if (
        not (subjects and clauses)
        or tree.words[verb + 1] != ","
        or "``" in tree.tags[verb + 2 : verb + 3]
    ):
        return
    before = [word for word in tree.children[verb] if word < subjects[0] and not tree.is_mark(word)]
    if before and tree.lemmas[verb] in WORDS["reporting"]:
        tree.swap(clauses[0], "parataxis")
        for word in before:
            tree.attach(word, clauses[0])


def _embedded_subject(tree: AttachedTree, verb: int) -> None:
    """In "who Kyle said was asleep", "who" is the subject of "was"."""
    fronted = [word for word in tree.find(verb, "dobj") if word < verb]
    clauses = [word for word in tree.find(verb, "ccomp") if not tree.find(word, "nsubj")]
    if fronted and clauses:
        tree.attach(fronted[0], clauses[0])
        tree.labels[fronted[0]] = "nsubj"


def _shared_object(tree: AttachedTree, first: int) -> None:
    """The object of "buys and sells cats" is that of the last verb."""
    for second in tree.find(first, "conj"):
        for word in tree.find(first, "dobj", "pobj"):
            if word > second:
                tree.attach(word, second)


def _two_word_preposition(tree: AttachedTree, first: int) -> None:
    """The object hangs from "because" in "because of it", but from "of" in "out of it"."""
    text, second = tree.words[first], first + 1
    if text in LABEL_WORDS["before_preposition"] and second in tree.find(first, "prep"):
        is_fixed = text in LABEL_WORDS["fixed_preposition"]
        for word in tree.find(second if is_fixed else first, "pobj", "pcomp"):
            tree.attach(word, first if is_fixed else second)
        tree.labels[second] = "pcomp" if is_fixed else "prep"


def _firm(tree: AttachedTree, last: int) -> None:
    """CCG leaves the name "Hale & Co." flat. Here it is a coordination, which "Hale" heads."""
    before = sorted(word for word in tree.children[last] if word < last)
    for link in (word for word in before if tree.words[word] == "&" and word - 1 in before):
        own = [word for word in before if word > link]
        tree.promote(link - 1, "conj")
        tree.labels[link] = "cc"
        for word in own:
            tree.attach(word, last)
        return


def _title(tree: AttachedTree, name: int) -> None:
    """In "former Prime Minister Ann Lee", the first two words modify the title, not the name."""
    if tree.tags[name] != "NNP":
        return
    nouns = [word for word in tree.find(name, "compound") if word < name]
    titles = [w for w in nouns if tree.tags[w] == "NN" or tree.words[w] in LABEL_WORDS["title"]]
    for word in tree.find(name, "compound", "amod", "nummod", "nmod") if titles else ():
        if word < titles[-1]:
            tree.attach(word, titles[-1])


def _compounds(tree: AttachedTree, noun: int) -> None:
    """CCG leaves "New York police" and "two party system" flat. Mostly they branch left."""
    if tree.tags[noun] not in ("NN", "NNS"):
        return
    for word in (compound - 1 for compound in tree.find(noun, "compound")):
        is_measure = tree.labels[word] == "nummod" and tree.tags[noun] == "NN"
        ends_name = tree.tags[word] == "NNP" and tree.tags[word + 1] != "NNP"
        is_part = is_measure or (tree.labels[word] == "compound" and not ends_name)
        if is_part and word in tree.children[noun]:
            tree.attach(word, word + 1)


def _prefix(tree: AttachedTree, word: int) -> None:
    """Both halves of "anti - war protests" modify the noun."""
    prefix = word - 2
    if (
        prefix in tree.children[word]
        and tree.words[prefix] in LABEL_WORDS["prefix"]
        and tree.words[word - 1] == "-"
        and tree.labels[word] in ("amod", "compound")
    ):
        tree.attach(prefix, tree.heads[word])
        tree.labels[prefix] = tree.labels[word] = "amod"


def _more_than(tree: AttachedTree, word: int) -> None:
    """Both words of "more than 5" hang from the number."""
    if (
        tree.words[word] == "than"
        and tree.labels[word] == "quantmod"
        and word - 1 in tree.children[word]
    ):
        tree.attach(word - 1, tree.heads[word])
        tree.labels[word - 1] = "amod"


def _before_noun(tree: AttachedTree, noun: int) -> None:
    """A noun is no compound with words of its own or an adjective after it: "city public parks"."""
    adjectives = [word for word in tree.find(noun, "amod") if word < noun]
    for word in tree.find(noun, "compound"):
        if tree.find(word, "conj", "prep") or (adjectives and word < adjectives[-1]):
            for part in (word, *tree.find(word, "compound")):
                tree.labels[part] = "nmod"


def _place_marks(tree: AttachedTree) -> None:
    """A mark hangs from the lowest word over both its neighbours, or else from the root."""
    words = [word for word, label in enumerate(tree.labels) if label != "punct"]
    for mark, label in enumerate(tree.labels):
        if label != "punct" or tree.children[mark]:
            continue
        place = bisect(words, mark)
        if not 0 < place < len(words):
            root = tree.path(mark)[-1]
            tree.attach(mark, _last_clause(tree, root) if place else root)
            continue
        left, right = tree.path(words[place - 1]), set(tree.path(words[place]))
        top = next(height for height, word in enumerate(left) if word in right)
        asides = [word for word in left[:top] if _is_closed_by(tree, word, mark)]
        tree.attach(mark, tree.heads[asides[-1]] if asides else left[top])


def _last_clause(tree: AttachedTree, verb: int) -> int:
    """The full stop of "it rains and we stay." belongs to the second clause."""
    while (later := tree.find(verb, "conj")) and tree.attachments[later[-1]].category.shape == "S":
        verb = later[-1]
    return verb


def _is_closed_by(tree: AttachedTree, word: int, mark: int) -> bool:
    """The commas or brackets round an aside both hang from its noun: "Kyle, a cat, sleeps"."""
    noun = tree.heads[word]
    is_opened = any(noun < other < word for other in tree.find(noun, "punct"))
    return (
        is_opened
        and tree.labels[word] in ("appos", "relcl", "acl", "prep")
        and tree.tags[mark] != "."
    )
