"""Noun phrases."""

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import NP, N
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADVERBS, CLAUSES, DETERMINERS
from spacy_ccg.treebank.brackets.nouns import NOMINAL, POSTMODIFIERS, is_that_clause
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.constructions.core import (
    Use,
    adjective,
    analyse,
    argument,
    bare,
    bracketed_aside,
    builds,
    headed,
)
from spacy_ccg.treebank.constructions.modifiers import degree_phrase
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Phrase, Role

_NUMBER = Category("N[num]")


@builds("NP", "NML", "NX", "QP", "NAC", "WHNP")
def noun_phrase(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """Any noun phrase."""
    content = tree.content
    if len(content) > 1 and content[-1].label == "POS":
        return possessive(tree, content[-1])
    phrases = [c for c in content if c.label in ("NP", "WHNP") and not _is_possessive(c)]
    phrases = [phrase for phrase in phrases if not phrase.is_adverbial] or phrases
    if phrases and not any(c.label in NOMINAL and not c.is_bracketed for c in content):
        return postmodified(tree.children, phrases[0], analyse(phrases[0], use), use)
    return base_noun_phrase(tree.children, use)


def _is_possessive(tree: Tree) -> bool:
    words = tree.words()
    return bool(words) and words[-1].label == "POS"


def possessive(tree: Tree, marker: Tree) -> Phrase:
    """ "the cat 's"."""
    at = tree.children.index(marker)
    owner = Tree("NP", tree.children[:at])
    phrase = headed([owner, *tree.children[at:]], marker, bare(marker), argument)
    phrase.category = NP
    return phrase


def postmodified(siblings: list[Tree], head: Tree, built: Phrase, use: Use) -> Phrase:
    """ "cats in Paris"; and apposition, "Kyle , a cat", which is analysed as coordination."""
    at = siblings.index(head)
    for index in range(at + 2, len(siblings)):
        sibling, link = siblings[index], siblings[index - 1]
        is_appositive = sibling.label == "NP" and not sibling.is_adverbial
        if is_appositive and link.word in (",", ";") and not sibling.is_year:
            first = headed(siblings[at : index - 1], head, built)
            second = postmodified(siblings[index:], sibling, analyse(sibling, use), use)
            first, second = first.acting_as(Role.CONJUNCT), second.acting_as(Role.CONJUNCT)
            parts = [first, analyse(link, use), second]
            return headed(siblings[: at + 1], head, Phrase(built.category, parts))

    def dependent(tree: Tree) -> Phrase | None:
        if tree.is_year or (tree.label == "ADJP" and tree in siblings[:at]):
            return bare(tree)
        if [word.lower for word in tree.words()] == ["else"]:
            return adjective(tree).acting_as(Role.ADJUNCT)
        return None

    return headed(siblings, head, built, dependent)


def base_noun_phrase(children: list[Tree], use: Use) -> Phrase:
    """ "only the two black cats", with any modifiers that the source left at this level."""
    content = [child for child in children if not child.is_mark]
    head = _head_noun(content)
    at = children.index(head)
    end = at + 1
    while end < len(children) and _stays_with_noun(children[end]):
        end += 1
    while children[end - 1].is_mark:
        end -= 1
    determiners = [c for c in children[:at] if c.label in DETERMINERS or _is_possessive(c)]
    if determiners:
        start = children.index(determiners[-1])
        noun = Phrase(N, [nominal(children[start + 1 : end], head)], role=Role.ARGUMENT)
        built = Phrase(NP, [bare(determiners[-1]).acting_as(Role.HEAD), noun])
    else:
        start = 0
        while children[start].label in ("LST", "CC", "CONJP", "INTJ") and start < at:
            start += 1
        if children[start].label in ("RB", "ADVP") and start < at:
            # "only cats", but not "very large cats"
            start += children[start + 1].label in NOMINAL or _is_focus(children[start])
        elif children[start].lower == "such" and start < at:
            start += 1
        if head.label in DETERMINERS | {"PRP", "EX", "WP"} or head.lower in WORDS["indefinite"]:
            start, end = at, at + 1
            built = analyse(head, use)
        else:
            built = nominal(children[start:end], head)
            if use is Use.ARGUMENT:
                built = Phrase(NP, [built], source=N)
    built.category = NP
    return postmodified([*children[:start], head, *children[end:]], head, built, use)


def _head_noun(content: list[Tree]) -> Tree:
    end = next((i for i, c in enumerate(content) if i and c.label in POSTMODIFIERS), None)
    if end is not None and any(child.label in NOMINAL for child in content[end:]):
        end = None
    core = [c for c in content[:end] if not c.is_bracketed and c.label != "PRN"] or content
    nouns = [child for child in core if child.label in NOMINAL]
    if nouns and not any(c.lower in WORDS["currency"] for c in core[core.index(nouns[-1]) :]):
        return nouns[-1]
    return next((c for c in reversed(core) if c.label not in ADVERBS | {"ADVP"}), core[-1])


def _stays_with_noun(tree: Tree) -> bool:
    """Whether a phrase after the head is inside the determiner's argument: "the type 2"."""
    if tree.is_mark:
        return tree.word != "," and tree.lower not in WORDS["dash"]
    if tree.is_bracketed:
        return False
    return _is_noun_complement(tree) or tree.label not in POSTMODIFIERS | {
        "NP",
        "ADJP",
        "ADVP",
        "PRN",
        "RB",
    }


def _is_plain(aside: Tree) -> bool:
    """Whether an aside is just a noun, such as an abbreviation."""
    return not any(node.label in DETERMINERS | POSTMODIFIERS | {","} for node in aside.walk())


def _is_focus(adverb: Tree) -> bool:
    return all(word.lower in WORDS["focus"] | {"not"} for word in adverb.words())


def _is_noun_complement(tree: Tree) -> bool:
    """Whether a noun takes this clause: "the fact that Kyle sleeps"."""
    return is_that_clause(tree) or (Tag.CLR in tree.tags and tree.label in CLAUSES | {"VP"})


def nominal(children: list[Tree], head: Tree) -> Phrase:
    """The `N` of a noun phrase: a head and its modifiers, amounts and dates included."""
    at = children.index(head)
    for index, child in enumerate(children[:-1]):
        end = index + 1
        while end < len(children) and _is_number(children[end]):
            end += 1
        is_date = child.lower in WORDS["month"] and not children[index + 1].is_year
        if end > index + 1 and (child.lower in WORDS["currency"] or is_date):
            # "$ 5 million", "May 5": the first word heads, and takes the number.
            number = Phrase(_NUMBER, [nominal(children[index + 1 : end], children[end - 1])])
            amount = Phrase(N, [Phrase(position=child.position), number.acting_as(Role.ARGUMENT)])
            rest = [*children[: index + 1], *children[end:]]
            return _modified(rest, child if index <= at < end else head, {child: amount})
    return _modified(children, head, {})


def _is_number(tree: Tree) -> bool:
    return tree.label in ("CD", "QP") or tree.word[:1].isdigit() or tree.lower in WORDS["magnitude"]


def _modified(children: list[Tree], head: Tree, ready: dict[Tree, Phrase]) -> Phrase:
    children = list(children)
    index = 0
    while index + 1 < len(children):
        first, second = children[index : index + 2]
        if head not in (first, second) and (degree := degree_phrase([first, second])):
            ready[first] = degree
            del children[index + 1]
        elif _is_range(children[index : index + 3]):
            upper = Phrase(
                None, [bare(children[index + 2]).acting_as(Role.HEAD)], role=Role.ARGUMENT
            )
            to = Phrase(None, [Phrase(position=second.position), upper], role=Role.ADJUNCT)
            ready[first] = Phrase(N, [bare(first).acting_as(Role.HEAD), to])
            head = first if head is children[index + 2] else head
            del children[index + 1 : index + 3]
        elif second.is_bracketed and index + 1 < children.index(head) and not first.is_mark:
            # "growth factor (GF) levels": the aside goes with the modifier before it.
            modifier = ready.get(first) or bare(first)
            ready[first] = Phrase(N, [modifier.acting_as(Role.HEAD), _aside(second)])
            del children[index + 1]
        index += 1

    def dependent(tree: Tree) -> Phrase:
        if tree in ready:
            return ready[tree].acting_as(Role.ADJUNCT)
        if children.index(tree) > children.index(head):
            if _is_noun_complement(tree):
                return argument(tree)
            if tree.is_bracketed:
                return _aside(tree)
        return bare(tree)

    return headed(children, head, ready.get(head) or bare(head), dependent)


def _is_range(words: list[Tree]) -> bool:
    """ "5 to 10"."""
    labels = [word.label for word in words]
    return len(words) == 3 and labels[::2] == ["CD", "CD"] and labels[1] in ("TO", "IN", "SYM")


def _aside(tree: Tree) -> Phrase:
    if not _is_plain(tree):
        return bracketed_aside(tree, argument)
    return bracketed_aside(
        tree, lambda inner: Phrase(None, [bare(inner).acting_as(Role.HEAD)], role=Role.ARGUMENT)
    )
