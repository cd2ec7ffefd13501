"""Verb phrases and clauses."""

from spacy_ccg.grammar import Category
from spacy_ccg.grammar.category import BACKWARD, NP, PP, Atom, Functor, atom, functor
from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import CLAUSES, FINITE, VERBS
from spacy_ccg.treebank.backend import TYPE_CHANGES
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.constructions.core import (
    ADJECTIVAL,
    DECLARATIVE,
    SMALL_CLAUSES,
    Use,
    analyse,
    argument,
    bare,
    builds,
    fragment,
    headed,
)
from spacy_ccg.treebank.functions import COMPLEMENT, Tag
from spacy_ccg.treebank.phrases import Phrase, Role, Unconvertible

_VERBAL = VERBS | {"TO"}
_FORMS = {"VB": "b", "VBG": "ng", "VBN": "pss", "TO": "to"}
# Where these cannot change their type, their head is a modifier itself.
_LEXICAL = (NP, PP, ADJECTIVAL)
_COMPLEMENTS = CLAUSES | {"NP", "VP", "ADJP", "UCP", "FRAG"}


def form_of(phrase: Phrase) -> str:
    """The feature on a clause or verb phrase."""
    return next(phrase.category.atoms()).feature if phrase.category else ""


def _verb_form(verb: Tree, governor: Tree | None) -> str:
    """Tags confuse "put" with "put", so an auxiliary has the last word."""
    if governor is not None and verb.label not in ("VBG", "TO"):
        auxiliary = governor.words()[-1].lower
        is_participle = verb.label in ("VBN", "VBD")
        if auxiliary in WORDS["have"] and (is_participle or governor.label != "MD"):
            return "pt"
        if governor.label in ("MD", "TO") or auxiliary in WORDS["do"]:
            return "b"
        if is_participle:
            has_been = verb.lower in ("been", "got") and auxiliary in WORDS["be"]
            return "pt" if has_been else "pss"
    if verb.lower == "been":
        return "pt"
    return _FORMS.get(verb.label, "dcl")


def _as_used(phrase: Phrase, use: Use) -> Phrase:
    """A clause is no modifier by itself: "cats seen there" changes its type."""
    if use is not Use.ADJUNCT:
        return phrase
    if phrase.open_gap() == DECLARATIVE:
        phrase = phrase.binding_gap()
    return phrase.changing_type(is_optional=phrase.category in _LEXICAL)


@builds("VP")
def verb_phrase(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """ "gave Kyle a cat yesterday"."""
    content = tree.content
    verb = next((child for child in content if child.label in _VERBAL), None)
    inner = next((c for c in content if c.label == "VP" and not c.is_adverbial), None)
    if inner is not None and (verb is None or content.index(inner) < content.index(verb)):
        return _as_used(headed(tree.children, inner, argument(inner, governor)), use)
    verb = verb or next((child for child in content if child.position is not None), None)
    if verb is None:
        return fragment(tree, use, governor)
    phrase = _with_complements(tree.children, verb)
    form = _verb_form(verb, governor)
    # "'s" is "has" when the participle has its object: "she's seen it".
    if form == "pss" and governor is not None and governor.lower in ("'s", "’s"):
        form = "pt" if any(c.label == "NP" and not c.is_adverbial for c in content) else form
    phrase.category = functor(atom("S", form), BACKWARD, NP)
    return _as_used(phrase, use)


def _with_complements(children: list[Tree], verb: Tree) -> Phrase:
    at = children.index(verb)
    after = [part for child in children[at + 1 :] for part in small_clause_parts(child)]
    if any(_lacks_subject(child) for child in after):
        after.append(Tree("NP"))

    def dependent(tree: Tree) -> Phrase | None:
        if tree.label == "CLUSTER":
            return analyse(tree, Use.ARGUMENT).acting_as(Role.CLUSTER)
        if tree not in after or not _is_complement(tree):
            return None
        if verb.lower in WORDS["be"] and _is_cleft(tree, after[: after.index(tree)]):
            relative = analyse(tree, Use.ADJUNCT)
            return Phrase(Category(r"NP\NP"), [relative], role=Role.ARGUMENT)
        if Tag.SBJ in tree.tags:
            return subject(tree)
        return argument(tree, verb if tree.label == "VP" and Tag.SMALL not in tree.tags else None)

    return headed([*children[: at + 1], *after], verb, bare(verb), dependent)


@builds("CLUSTER")
def argument_cluster(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """ "(gave) Kyle a cat": the verb's dependents, without the verb."""
    verb = Tree("VB", position=-1)
    return Phrase(None, _with_complements([verb, *tree.children], verb).children[1:])


def _is_cleft(tree: Tree, before: list[Tree]) -> bool:
    """ "it is Kyle who sleeps"."""
    is_relative = tree.label == "SBAR" and tree.children[0].label == "WHNP"
    return is_relative and any(Tag.PRD in focus.tags and focus.label == "NP" for focus in before)


def _is_complement(tree: Tree) -> bool:
    if tree.is_gap or tree.tags & (COMPLEMENT | {Tag.PRD, Tag.SBJ}):
        return True
    if tree.label == "PP":
        # A stranded preposition can only be reached through a complement.
        return any(child.is_gap for child in tree.children)
    return tree.label in _COMPLEMENTS and not tree.is_adverbial and not tree.is_bracketed


def _lacks_subject(tree: Tree) -> bool:
    """ "who Kyle said _ sleeps": the verb takes the subjectless clause, and then the gap."""
    if tree.label == "SBAR" and len(tree.children) == 1 and Tag.OP not in tree.tags:
        return _lacks_subject(tree.children[0])
    return tree.label == "S" and any(c.is_gap and Tag.SBJ in c.tags for c in tree.children)


def small_clause_parts(tree: Tree) -> list[Tree]:
    """ "wants Kyle to go", "calls it easy": the subject and predicate are two arguments."""
    if tree.label != "S" or tree.is_adverbial or tree.coordinated:
        return [tree]
    found, predicate = _subject_and_predicate(tree)
    if found is None or predicate is None:
        return [tree]
    first = next((word for word in predicate.words() if word.label in _VERBAL), None)
    if predicate.label == "VP" and (first is None or first.label in FINITE):
        return [tree]
    return [
        c if c.is_mark else c.tagged(Tag.SMALL if c in (found, predicate) else Tag.ADV)
        for c in tree.children
    ]


def _subject_and_predicate(tree: Tree) -> tuple[Tree | None, Tree | None]:
    content = [child for child in tree.content if Tag.FRONTED not in child.tags]
    subjects = [child for child in content if Tag.SBJ in child.tags]
    predicates = [c for c in content if c.label == "VP" and not c.is_adverbial]
    predicates += [child for child in content if Tag.PRD in child.tags]
    return (subjects[-1] if subjects else None), (predicates[0] if predicates else None)


def subject(tree: Tree) -> Phrase:
    """A subject is an NP, even "sleeping" in "sleeping is easy", unless it is a main clause."""
    phrase = argument(tree)
    words = tree.words()
    if len(words) == 1 and (words[0].label == "EX" or Tag.EXPL in tree.tags):
        feature = "thr" if words[0].lower == "there" else "expl"
        return Phrase(atom("NP", feature), position=words[0].position, role=Role.ARGUMENT)
    if phrase.category != NP and tree.label not in CLAUSES | {"VP"}:
        return bare(tree, NP)
    if phrase.category != NP and ("unary", phrase.category, NP) in TYPE_CHANGES:
        phrase = phrase.changing_type(NP)
    return phrase.acting_as(Role.ARGUMENT)


@builds("S", "SINV", "SQ")
def clause(tree: Tree, use: Use, governor: Tree | None) -> Phrase:
    """A clause, in any order, with or without its subject."""
    content = tree.content
    if topic := next((child for child in content if Tag.TOPIC in child.tags), None):
        return _as_used(topicalisation(tree, topic), use)
    found, predicate = _subject_and_predicate(tree)
    verb = next((child for child in content if child.label in VERBS), None)
    if verb is not None and found is not None and content.index(verb) < content.index(found):
        return _as_used(inversion(tree, verb), use)
    is_loose = verb is not None and (
        predicate is None or predicate in content[content.index(verb) :]
    )
    if verb is not None and is_loose and (found is not None or tree.label == "S"):
        # Some sources leave the verb phrase of a subject question unbracketed.
        at = tree.children.index(verb)
        return clause(Tree("S", [*tree.children[:at], Tree("VP", tree.children[at:])]), use, None)
    if predicate is None:
        return fragment(tree, use, governor)
    if found is not None and found.is_gap:
        tree, found = Tree(tree.label, [c for c in tree.children if c is not found]), None
    if any(Tag.FRONTED in child.tags for child in content):
        core, outer = _core_and_adjuncts(tree)
        if outer:
            return _as_used(headed([core, *outer], core, clause(core, Use.ARGUMENT, governor)), use)
    built = argument(predicate)
    form = form_of(built) if predicate.label == "VP" else ""
    if found is not None and form not in ("dcl", "b"):
        return absolute(tree, found, predicate, use)
    if found is not None and form == "b" and (governor is None or governor.lower != "that"):
        form = "dcl"  # A bare form with a subject is finite, except in "ask that Kyle go".

    def dependent(child: Tree) -> Phrase | None:
        if child is found:
            return subject(child)
        if Tag.FRONTED in child.tags:
            return argument(child)
        return argument(child) if child.is_gap else None

    phrase = headed(tree.children, predicate, built, dependent)
    if found is not None:
        phrase.category = atom("S", form)
    return _as_used(phrase, use)


def _core_and_adjuncts(tree: Tree) -> tuple[Tree, list[Tree]]:
    """A verb that has its arguments on the left takes them first: "it rains, Kyle said today"."""
    children = list(tree.children)
    outer: list[Tree] = []
    while len(children) > 1 and not tree.coordinated:
        last = children[-1]
        if last.label == "VP" and not last.is_adverbial and not last.coordinated and not outer:
            children[-1], outer = _core_and_adjuncts(last)
            break
        if not last.is_mark and (not last.children or _is_complement(last)):
            break
        outer.insert(0, children.pop())
    return Tree(tree.label, children, tree.tags, coordinated=tree.coordinated), outer


def inversion(tree: Tree, verb: Tree) -> Phrase:
    """ "does Kyle sleep", "never has Kyle slept"."""
    at = tree.children.index(verb)
    before = [child for child in tree.children[:at] if not child.is_mark]
    rest = tree.children[at:]
    for index in range(len(rest) - 2, 1, -1):
        # "was it first used": after the subject, an adverb goes with the verb that follows.
        if rest[index].label in ("ADVP", "RB") and rest[index + 1].label == "VP":
            rest[index : index + 2] = [Tree("VP", rest[index : index + 2])]
    phrase = _with_complements(rest, verb)
    phrase.category = Category("S[q]" if tree.label == "SQ" else "S[inv]")
    if tree.label == "SQ" or not before:
        return headed(tree.children[: at + 1], verb, phrase)
    # The fronted word licenses the inversion, so it heads the clause.
    licensor = before[-1]
    inverted = phrase.acting_as(Role.ARGUMENT)
    whole = headed(
        tree.children[: at + 1], licensor, bare(licensor), lambda t: inverted if t is verb else None
    )
    whole.category = DECLARATIVE
    return whole


def absolute(tree: Tree, found: Tree, predicate: Tree, use: Use) -> Phrase:
    """A subject with no finite verb.

    As an adjunct it is a small clause: "this done, she left". Otherwise, as in a headline, the
    predicate modifies the subject.
    """
    if tree.children.index(predicate) < tree.children.index(found):
        return fragment(tree, use, None)
    if use is Use.ADJUNCT:
        built = argument(predicate)
        if f"S[{form_of(built)}]" in SMALL_CLAUSES and predicate.label != "ADVP":
            phrase = headed(
                tree.children, predicate, built, lambda c: subject(c) if c is found else None
            )
            phrase.category = atom("S", form_of(built))
            return phrase.changing_type()
        return headed(tree.children, found, analyse(found, use))
    return headed(tree.children, found, subject(found))


def topicalisation(tree: Tree, topic: Tree) -> Phrase:
    """ "cats , Kyle likes"."""
    at = tree.children.index(topic)
    start = next(i for i, child in enumerate(tree.children) if i > at and not child.is_mark)
    rest = Tree(tree.label, tree.children[start:])
    body = analyse(rest, Use.ARGUMENT)
    seeking = body.binding_gap().acting_as(Role.ARGUMENT)
    if not isinstance(body.category, Atom) or not isinstance(seeking.category, Functor):
        raise Unconvertible("filler without a gap")
    phrase = headed(
        [*tree.children[:start], rest],
        topic,
        argument(topic).changing_type(),
        lambda child: seeking if child is rest else None,
    )
    phrase.category = body.category
    return phrase
