"""Passes that put the complements of adjectives, adverbs and prepositions beside their heads."""

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADVERBS, CLAUSES, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Bracketing, Tree
from spacy_ccg.treebank.functions import Tag


def unwrap_heads(sentence: Bracketing) -> None:
    """Drop the brackets that part a head from its complement: "(able) to go", "(up 2 %) on May"."""
    for node in list(sentence.root.walk())[::-1]:
        if node.label not in ("ADJP", "ADVP") or node.coordinated or len(node.children) < 2:
            continue
        head, complement, *rest = node.children
        if head.label != node.label or head.coordinated or not complement.words():
            continue
        is_comparison = complement.words()[0].lower in ("than", "as")
        is_complement = complement.label in CLAUSES | {"PP", "NP"} and not complement.is_adverbial
        if is_complement and not is_comparison and not complement.is_bracketed:
            node.children = [*head.children, complement, *rest]


def spread_inverted_small_clauses(sentence: Bracketing) -> None:
    """The predicate comes first in "make sure it works" and "make fast the rope"."""
    for node in sentence.root.walk():
        for at, clause in enumerate(node.children):
            parts = clause.children
            if node.label != "VP" or clause.label not in ("S", "SINV") or len(parts) != 2:
                continue
            predicate, subject = parts
            if Tag.PRD not in predicate.tags or Tag.SBJ not in subject.tags or subject.is_gap:
                continue
            subject.tags.discard(Tag.SBJ)
            if subject.label in CLAUSES and Tag.NOM not in subject.tags and predicate.children:
                predicate.children.append(subject)
                parts = [predicate]
            node.children[at : at + 1] = parts
            break


def give_prepositions_nouns(sentence: Bracketing) -> None:
    """The last word of "of course" and of "than usual" is a noun, however it is tagged."""
    for node in sentence.root.walk():
        words = node.words() if node.label in ("PP", "ADVP", "SBAR") else []
        if len(words) != 2 or any(part.is_gap for part in node.walk()):
            continue
        first, second = words
        is_idiom = node.label == "ADVP" and first.lower in WORDS["plain_preposition"]
        is_idiom = is_idiom and second.label in ADVERBS | {"NN", "JJ", "FW"}
        if is_idiom or (first.lower == "than" and second.label == "JJ"):
            first.label, second.label = "IN", "NN"
            node.label, node.children = "PP", [first, Tree("NP", [second])]
            node.tags.discard(Tag.OP)


def invert_identity_questions(sentence: Bracketing) -> None:
    """In "what is the area", "the area" is the subject, whatever the source says."""
    for node in sentence.root.walk():
        parts = [child for child in node.children if child.label in ("WHNP", "SQ")]
        if node.label != "SBARQ" or [part.label for part in parts] != ["WHNP", "SQ"]:
            continue
        filler, clause = parts
        if len(filler.words()) != 1 or len(clause.children) < 2 or clause.coordinated:
            continue
        gap, *rest = clause.children
        if len(rest) == 1 and rest[0].label == "VP" and not rest[0].coordinated:
            rest = rest[0].children
        if gap.is_gap and Tag.SBJ in gap.tags and len(rest) > 1 and rest[0].lower in WORDS["be"]:
            verb, phrase, *others = rest
            if phrase.label == "NP" and Tag.PRD in phrase.tags:
                gap.tags, phrase.tags = {Tag.PRD}, {Tag.SBJ}
                clause.children = [verb, phrase, gap, *others]


def mark_tag_inversions(sentence: Bracketing) -> None:
    """In "so is Kim" and "as did Kim" the auxiliary takes only its subject."""
    for node in sentence.root.walk():
        if node.label not in ("SINV", "SQ") or node.coordinated:
            continue
        content = node.content
        verb = next((c for c in content if c.label in VERBS | {"VP"}), None)
        if verb is None or len(words := verb.words()) != 1 or not _is_auxiliary(words[0]):
            continue
        before = [word for child in content[: content.index(verb)] for word in child.words()]
        is_licensed = bool(before) and before[-1].lower in WORDS["inverting"]
        if is_licensed or (node.label == "SINV" and not before):
            node.label = "SINV"
            node.children[node.children.index(verb)] = words[0]
            for child in content:
                child.tags -= {Tag.FRONTED, Tag.PRD}


def _is_auxiliary(word: Tree) -> bool:
    return word.label == "MD" or any(word.lower in WORDS[verb] for verb in ("be", "have", "do"))


def drop_compared_gaps(sentence: Bracketing) -> None:
    """In "older than Kyle is", the verb simply lacks its adjective."""
    for node in sentence.root.walk():
        if Tag.OP in node.tags and node.children and node.children[0].label in PREPOSITIONS:
            node.remove({gap for gap in node.walk() if gap.is_gap and gap.label == "ADJP"})
