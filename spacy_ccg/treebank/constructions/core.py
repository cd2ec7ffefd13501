"""What all constructions share: words, coordination, adjuncts, and the choice of a builder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import NP, PP, N
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, CLAUSES, NOUNS, VERBS
from spacy_ccg.treebank.brackets.coordination import is_conjunction
from spacy_ccg.treebank.brackets.punctuation import mark_category
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Phrase, Role, Unconvertible

ADJECTIVAL = Category(r"S[adj]\NP")
DECLARATIVE = Category("S[dcl]")
SMALL_CLAUSES = frozenset(f"S[{form}]" for form in ("pss", "ng", "adj", "to", "pt"))
REPORTING = Category("S[dcl]/S[dcl]")


class Use(Enum):
    """What a phrase is for, which decides whether it changes type."""

    ARGUMENT = auto()
    ADJUNCT = auto()
    # Inside a noun or a word, where every phrase simply takes the category that is asked of it.
    BARE = auto()


# A builder also gets the verb that governs the phrase, which settles a participle's form.
Builder = Callable[[Tree, Use, Tree | None], Phrase]
_BUILDERS: dict[str, Builder] = {}

_CATEGORIES = {
    **dict.fromkeys(ADJECTIVES | ADVERBS | VERBS | {"ADJP", "ADVP", "RP", "PRT"}, ADJECTIVAL),
    **dict.fromkeys(CLAUSES, DECLARATIVE),
    **dict.fromkeys(("IN", "TO", "PP"), PP),
    **dict.fromkeys(("UH", "INTJ"), Category("S[intj]")),
}
_PRONOUNS = frozenset({"PRP", "PRP$", "DT", "PDT", "EX", "WDT", "WP"})
_CIRCUMSTANCES = frozenset({Tag.TMP, Tag.VOC, Tag.LOC, Tag.EXT})
_INTRODUCING = WORDS["dash"] | WORDS["bullet"]
_FRAGMENT_HEADS = (CLAUSES - {"SBAR"}, {"VP"}, {"NP", "FRAG"}, {"ADJP"}, {"PP", "SBAR"}, NOUNS)


def builds(*labels: str) -> Callable[[Builder], Builder]:
    """Register the builder for phrases with these labels."""

    def register(builder: Builder) -> Builder:
        _BUILDERS.update(dict.fromkeys(labels, builder))
        return builder

    return register


def analyse(tree: Tree, use: Use, governor: Tree | None = None) -> Phrase:
    """The intermediate tree for any phrase."""
    if not tree.children:
        return _word(tree, use)
    if tree.coordinated:
        return _coordination(tree, use, governor)
    content = tree.content
    if any(Tag.RNR in child.tags for child in content[1:]):
        return right_node_raising(tree, use, governor)
    if len(content) == 1 and content[0].label == tree.label:
        return headed(tree.children, content[0], analyse(content[0], use, governor))
    if Tag.COMPOUND in tree.tags:
        return _as_word(tree, use, headed(tree.children, content[-1], bare(content[-1]), bare))
    return _BUILDERS.get(tree.label, fragment)(tree, use, governor)


def argument(tree: Tree, governor: Tree | None = None) -> Phrase:
    """A phrase as an argument."""
    return analyse(tree, Use.ARGUMENT, governor).acting_as(Role.ARGUMENT)


def bare(tree: Tree, category: Category | None = None) -> Phrase:
    """A phrase that changes no type: an adjunct, or an argument if its category is given."""
    phrase = analyse(tree, Use.BARE)
    if category is None:
        return phrase.acting_as(Role.ADJUNCT)
    return Phrase(category, [phrase.acting_as(Role.HEAD)], role=Role.ARGUMENT)


def adjective(tree: Tree) -> Phrase:
    """A word or phrase as a predicate that modifies by changing its type: "cats asleep"."""
    return bare(tree, ADJECTIVAL).changing_type(is_optional=True)


def _word(tree: Tree, use: Use) -> Phrase:
    if tree.is_mark:
        return Phrase(mark_category(tree), position=tree.position, role=Role.PUNCTUATION)
    return _as_word(tree, use, Phrase(position=tree.position))


def _as_word(tree: Tree, use: Use, phrase: Phrase) -> Phrase:
    phrase.category = _CATEGORIES.get(tree.label, NP)
    is_pronoun = tree.label in _PRONOUNS or tree.lower in WORDS["indefinite"]
    if use is Use.ARGUMENT and phrase.category == NP and not is_pronoun and not tree.is_gap:
        return Phrase(NP, [phrase], source=N)
    return phrase


def _coordination(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    children = []
    for child in tree.children:
        if child.is_mark:
            children.append(_word(child, use))
        elif is_conjunction(child):
            last = child.content[-1] if child.children else child
            words = headed(child.children or [child], last, bare(last), bare)
            children.append(words.acting_as(Role.COORDINATOR))
        else:
            conjunct = analyse(child, use, governor).acting_as(Role.CONJUNCT)
            if children and [word.lower for word in child.words()] == ["not"]:
                # "rains or not": the word stands for a phrase like the first.
                conjunct = replace(bare(child, children[0].category), role=Role.CONJUNCT)
            children.append(conjunct)
    if children[0].role is not Role.CONJUNCT or children[-1].role is not Role.CONJUNCT:
        raise Unconvertible("conjunction without a conjunct")
    return Phrase(children[0].category, children)


def right_node_raising(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """ "likes and often feeds cats": the conjuncts seek their shared object."""
    shared = next(child for child in tree.children if Tag.RNR in child.tags)
    at = tree.children.index(shared)
    conjuncts = analyse(Tree(tree.label, tree.children[:at], tree.tags), use, governor)
    core = Phrase(conjuncts.category, [conjuncts.binding_gap(), argument(shared)])
    return headed(tree.children[at:], shared, core)


def headed(
    siblings: Sequence[Tree],
    head: Tree,
    built: Phrase,
    dependent: Callable[[Tree], Phrase | None] = lambda tree: None,
) -> Phrase:
    """Put a head among its siblings. Those that `dependent` does not claim are adjuncts."""
    children: list[Phrase] = []
    after_head = False
    for previous, tree in zip((None, *siblings), siblings, strict=False):
        if tree is head:
            phrase, after_head = built.acting_as(Role.HEAD), True
        elif tree.is_mark:
            phrase = _word(tree, Use.BARE)
        elif claimed := dependent(tree):
            phrase = claimed
        else:
            mark = previous if previous is not None and previous.is_mark else None
            phrase, takes_mark = _adjunct(tree, mark, after_head)
            if takes_mark:
                children.pop()
        children.append(phrase)
    return Phrase(built.category, children)


def core_label(tree: Tree) -> str:
    """The label under any wrappers such as PRN."""
    content = tree.content
    if len(content) == 1 and tree.label in ("PRN", "FRAG", "CIT", "X"):
        return core_label(content[0])
    return tree.label


def _adjunct(tree: Tree, mark: Tree | None, after_head: bool) -> tuple[Phrase, bool]:
    """An adjunct, and whether it has taken in the mark before it."""
    label = core_label(tree)
    is_nominal = label in NOUNS | {"NP", "NML", "CD", "CIT", "PRN", "FRAG"}
    is_introduced = after_head and (is_nominal or label in CLAUSES - {"SBAR"})
    if is_introduced and tree.is_bracketed:
        return bracketed_aside(tree, argument), False
    if is_introduced and mark is not None and mark.lower in _INTRODUCING:
        return _introduced(mark, [argument(tree)]), True
    is_afterthought = after_head and label == "NP" and not tree.tags & _CIRCUMSTANCES
    phrase = analyse(tree, Use.ADJUNCT).acting_as(Role.ADJUNCT)
    if mark is None or mark.word != ",":
        return phrase, False
    if is_afterthought:
        # Where the comma licenses no change of type, the words are modifiers themselves.
        plain = Phrase(None, [_word(mark, Use.BARE), phrase.acting_as(Role.HEAD)])
        return replace(_after_comma(mark, argument(tree)), alternative=plain), True
    if phrase.category == REPORTING or (after_head and phrase.category in SMALL_CLAUSES):
        return _after_comma(mark, phrase), True
    return phrase, False


def bracketed_aside(tree: Tree, read: Callable[[Tree], Phrase]) -> Phrase:
    """ "cats (the pets)": the opening bracket heads the aside."""
    opener, *rest = tree.children
    return _introduced(opener, [_word(t, Use.BARE) if t.is_mark else read(t) for t in rest])


def _introduced(mark: Tree, rest: list[Phrase]) -> Phrase:
    return Phrase(None, [Phrase(position=mark.position), *rest], role=Role.ADJUNCT)


def _after_comma(comma: Tree, phrase: Phrase) -> Phrase:
    children = [_word(comma, Use.BARE), phrase]
    return Phrase(None, children, role=Role.ADJUNCT, source=phrase.category, after_comma=True)


@builds("GAPPING")
def gapping(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """The conjunction takes the phrases that are left: "(Kyle likes cats) and Ann dogs"."""
    link = tree.content[0]
    words = link.words()
    return headed(tree.children, link, headed(words, words[-1], bare(words[-1]), bare), argument)


def fragment(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """Headlines, captions and other phrases without a rule: the most clause-like child heads."""
    candidates: list[Tree] = []
    for child in tree.children:
        if child.lower in WORDS["dash"] and any(c.label != "LST" for c in candidates):
            break
        if not child.is_mark and not child.is_gap:
            candidates.append(child)
    if not candidates:
        raise Unconvertible("phrase without a head")
    plain = [c for c in candidates if not c.is_adverbial and not c.is_bracketed] or candidates
    ranks = {tree.label} - {"FRAG"}, *_FRAGMENT_HEADS
    ranked = (c for labels in ranks for c in plain if {c.label, core_label(c)} & labels)
    head = next(ranked, plain[-1])
    is_interjection = tree.label == "INTJ" and head.label not in CLAUSES | {"VP"}
    built = headed(
        tree.children, head, analyse(head, Use.BARE if is_interjection else use, governor)
    )
    if is_interjection:
        built.category = _CATEGORIES["INTJ"]
    return built
