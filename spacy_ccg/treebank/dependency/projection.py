"""Builds the phrase that each word heads."""

from itertools import pairwise

from spacy_ccg.lang.en.tags import NOUNS, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.graph import (
    ARGUMENTS,
    JOINING,
    PREDICATES,
    PRENOMINAL,
    SUBJECTS,
    Vertex,
)
from spacy_ccg.treebank.dependency.spine import Layers, Spine
from spacy_ccg.treebank.functions import Tag
from spacy_ccg.treebank.phrases import Unconvertible

_FUNCTION_TAGS = {
    **dict.fromkeys(SUBJECTS, Tag.SBJ),
    **dict.fromkeys(PREDICATES, Tag.PRD),
    **dict.fromkeys(("advcl", "dep", "meta", "dislocated", "list", "aside", "intj"), Tag.ADV),
    **dict.fromkeys(("relcl", "acl", "appos", "parataxis", "amod", "nummod", "nmod"), Tag.ADV),
    "npadvmod": Tag.TMP,
    "vocative": Tag.VOC,
    "topic": Tag.TOPIC,
}
_WORD_LIKE = ("det", "predet", "preconj", "case", "mark", "aux", "fixed", "flat", "prt", "neg")


def project(word: Vertex) -> Tree:
    """The phrase that a word heads, with the function tags that its label implies."""
    if word.leaf.is_gap and word.children:
        tree = Tree("VP", [project(remnant).tagged(Tag.GAPPED) for remnant in word.children])
    elif word.leaf.is_gap:
        tree = word.leaf
    elif word.label == "cc":
        return Tree("CONJP" if word.children else "CC", [v.leaf for v in _in_order(word)])
    elif word.is_verbal:
        tree = _clause(Spine.of(word))
    elif not word.children and _needs_no_phrase(word):
        return word.leaf
    elif (label := word.phrase_label) in ("NP", "NML", "QP"):
        tree = _noun_phrase(word, label)
    else:
        after = word.after
        end = next((i for i, child in enumerate(after) if child.label in JOINING), len(after))
        flat = Tree(label, [*_all(word.before), word.leaf, *_all(after[:end])])
        tree = _extend(flat, after[end:])
    return tree.tagged(*word.tags, *_function_of(word, tree.label))


def _needs_no_phrase(word: Vertex) -> bool:
    if word.label == "amod" and word.head is not None and word.position > word.head.position:
        return False
    is_second_preposition = word.label == "pcomp" and word.tag in PREPOSITIONS  # "because of"
    return word.label in (*_WORD_LIKE, *PRENOMINAL, "poss") or is_second_preposition


def _function_of(word: Vertex, phrase: str) -> list[Tag]:
    is_appositive = word.label in ("appos", "list") and phrase == "NP"
    in_clause = word.head is not None and word.head.is_verbal
    if word.label in _FUNCTION_TAGS and (in_clause or not is_appositive):
        return [_FUNCTION_TAGS[word.label]] if word.label not in PRENOMINAL or in_clause else []
    if word.label == "dative" and phrase == "PP":
        return [Tag.DTV]
    is_adjunct = word.label not in (*ARGUMENTS, "conj") and in_clause and phrase != "PP"
    return [Tag.ADV] if is_adjunct else []


def _in_order(word: Vertex) -> list[Vertex]:
    return sorted(word.walk(), key=lambda vertex: vertex.position)


def _all(words: list[Vertex]) -> list[Tree]:
    trees = []
    for word in words:
        if word.label in ("mark", "fixed", "flat", "case") and not word.find("conj"):
            trees += [vertex.leaf for vertex in _in_order(word)]
        else:
            trees.append(project(word))
    return trees


def _extend(tree: Tree, words: list[Vertex]) -> Tree:
    """Add what follows a phrase: conjuncts make a coordination, and the rest adjoins."""
    label = tree.label
    coordination: Tree | None = None
    for index, word in enumerate(words):
        following = words[index + 1].label if index + 1 < len(words) else ""
        joins = word.label == "conj" or (word.label == "cc" and following == "conj")
        added = project(word)
        if word.label == "conj" and _is_juxtaposed(tree, added):
            joins, added = False, added.tagged(Tag.ADV)
        elif word.label == "conj":
            added = _like(added, tree if coordination is None else coordination.children[0])
        if not joins:
            tree, coordination = Tree(label, [tree, added]), None
        elif coordination is None:
            tree = coordination = Tree(label, [tree, added], coordinated=True)
        else:
            coordination.children.append(added)
    return tree


def _is_juxtaposed(first: Tree, second: Tree) -> bool:
    """Whether neither a conjunction nor a mark stands before a conjunct: "cats dogs etc"."""
    before, after = first.words(), second.words()
    has_conjunction = first.coordinated and first.children[-1].label in ("CC", "CONJP")
    return (
        bool(before and after)
        and not has_conjunction
        and before[-1].position == (after[0].position or 0) - 1
    )


def _like(conjunct: Tree, first: Tree) -> Tree:
    """A verb alone makes a clause; as a conjunct it is only as large as the first one."""
    has_subject = any(Tag.SBJ in node.tags for node in conjunct.children)
    if conjunct.label == "S" and first.label != "S" and not has_subject:
        parts = conjunct.children
        if conjunct.coordinated:
            parts = [part.relabelled("VP") if part.label == "S" else part for part in parts]
        conjunct = Tree("VP", parts, conjunct.tags, coordinated=conjunct.coordinated)
    if first.label in VERBS and len(words := conjunct.words()) == 1:
        return words[0]
    return conjunct


def _noun_phrase(noun: Vertex, label: str) -> Tree:
    before, after = noun.before, noun.after
    possessive = [after.pop()] if after and after[-1].tag == "POS" else []
    end = next((i for i, word in enumerate(after) if not word.is_beside_noun), len(after))
    base, after = [noun.leaf, *_all(after[:end])], after[end:]
    determiners = [i for i, word in enumerate(before) if word.label in ("det", "poss")]
    conjuncts = [word for word in after if word.label == "conj"]
    shares_determiner = (
        bool(determiners and conjuncts)
        and after[0].label in JOINING
        and all(_is_bare_noun(conjunct) for conjunct in conjuncts)
    )
    if shares_determiner:
        # "the cats and dogs"
        start, stop = determiners[-1] + 1, after.index(conjuncts[-1]) + 1
        nouns = _extend(Tree("NML", [*_all(before[start:]), *base]), after[:stop])
        tree, after = Tree(label, [*_all(before[:start]), nouns]), after[stop:]
    else:
        tree = Tree(label, [*_all(before), *base])
    tree = _extend(tree, after)
    return Tree("NP", [tree, possessive[0].leaf]) if possessive else tree


def _is_bare_noun(word: Vertex) -> bool:
    simple = all(child.label in (*PRENOMINAL, *JOINING) for child in word.children)
    return simple and word.tag in NOUNS and all(map(_is_bare_noun, word.find("conj")))


def _clause(spine: Spine) -> Tree:
    """A clause is built in layers: the verb, its phrase, one for each auxiliary, S, and SBAR."""
    verb, layers = spine.verb, Layers.of(spine)
    word, is_alone = _extend(verb.leaf, layers.verb), not spine.auxiliaries
    before = [child for child in verb.before if child.position < spine.first.position]
    if is_alone and verb.tag not in VERBS:
        before, predicate = _verbless(spine, layers.dependents)
        return _outer_layers(spine, before, _extend(predicate, layers.verb_phrases[0]), layers)
    if is_alone and spine.is_inverted and (spine.asks or verb.lemma == "do" or verb.tag == "MD"):
        # "is it here", "so does Kyle"
        inverted = Tree("SQ" if spine.asks else "SINV", [word, *_all(layers.dependents)])
        return _outer_layers(spine, before, _extend(inverted, layers.verb_phrases[0]), layers)
    if spine.subject not in layers.dependents or spine.subject is None:
        predicate = _verb_phrases(spine, word, layers.dependents, layers, spine.is_inverted)
        return _outer_layers(spine, before, predicate, layers)
    # "in it are cats": the subject follows the whole verb phrase.
    at = layers.dependents.index(spine.subject)
    predicate = _verb_phrases(spine, word, layers.dependents[:at], layers, False)
    inverted = Tree("SINV", [predicate, *_all(layers.dependents[at:])])
    return _outer_layers(spine, before, inverted, layers)


def _verbless(spine: Spine, after: list[Vertex]) -> tuple[list[Vertex], Tree]:
    """What stands before a predicate that is no verb, and the predicate: "(calls) it easy"."""
    word, limit = spine.verb, spine.subject.position if spine.subject else -1
    own = [child for child in word.before if child.position > limit] + after
    if any(child.label in ("aux", *SUBJECTS) for child in own):
        raise Unconvertible("clause without a verb")
    predicate = project(Vertex(word.leaf, word.position, "oprd", children=own))
    return [child for child in word.before if child not in own], Tree("VERBLESS", [predicate])


def _verb_phrases(
    spine: Spine, word: Tree, dependents: list[Vertex], layers: Layers, holds_subject: bool
) -> Tree:
    verbs = [spine.verb, *spine.auxiliaries[::-1]]
    # Adverbs go with the auxiliary before them, except in "to boldly go".
    between = [
        _all([w for w in spine.verb.before if first.position < w.position < second.position])
        for second, first in pairwise(verbs)
    ]
    split: list[Tree] = []
    if between and verbs[1].tag == "TO":
        split, between[0] = between[0], []
    tree = _extend(Tree("VP", [*split, word, *_all(dependents)]), layers.verb_phrases[0])
    for auxiliary, adverbs, joined in zip(verbs[1:], between, layers.verb_phrases[1:], strict=True):
        label = "VP"
        if auxiliary is spine.first and holds_subject:
            label = "SQ" if spine.asks else "SINV"
        word = _extend(auxiliary.leaf, auxiliary.find(*JOINING))
        tree = _extend(Tree(label, [word, *adverbs, tree]), joined)
    return tree


def _outer_layers(spine: Spine, before: list[Vertex], tree: Tree, layers: Layers) -> Tree:
    verb, filler = spine.verb, spine.verb.filler
    marks = [word for word in before if word.label == "mark"]
    edge = max([word.position for word in marks] + [filler.position if filler else -1])
    outside = [word for word in before if word.position <= edge and not word.leaf.is_gap]
    inside = _all([word for word in before if word not in outside])
    if tree.label == "VP":
        tree = Tree("S", [*inside, tree])
    elif tree.coordinated and tree.label != "VERBLESS":
        tree = Tree(tree.label, [*inside, tree])
    else:
        tree = Tree("S" if tree.label == "VERBLESS" else tree.label, [*inside, *tree.children])
    tree = _join_clauses(tree, layers.clause)
    if filler is not None:
        is_main = verb.label in ("root", "parataxis") or (
            verb.label == "conj" and verb.head is not None and verb.head.label == "root"
        )
        is_direct = (spine.is_inverted or is_main) and Tag.NOM not in verb.tags
        moved = project(filler)
        moved = Tree("WH" + moved.label, moved.children or [moved], coordinated=moved.coordinated)
        early = _all([word for word in outside if word.position < filler.position])
        late = _all([word for word in outside if word.position >= filler.position])
        tree = Tree("SBARQ" if is_direct else "SBAR", [*early, moved, *late, tree])
    elif marks or Tag.OP in verb.tags:
        tree = Tree("SBAR", [*_all(outside), tree])
    return _join_clauses(tree, layers.introduced)


def _join_clauses(tree: Tree, words: list[Vertex]) -> Tree:
    """Run-on clauses stand side by side, for the punctuation between them to coordinate."""
    for index, word in enumerate(words):
        if word.label == "parataxis" and word.is_verbal:
            joined = Tree("S", [_extend(tree, words[:index]), project(word).untagged(Tag.ADV)])
            return _join_clauses(joined, words[index + 1 :])
    return _extend(tree, words)
