"""Passes that settle what each dependent is to its head, where the source's label does not say."""

from collections.abc import Iterator

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import VERBS
from spacy_ccg.treebank.dependency.graph import ARGUMENTS, JOINING, SUBJECTS, Vertex
from spacy_ccg.treebank.dependency.spine import Spine
from spacy_ccg.treebank.functions import Tag


def _clauses(top: Vertex) -> Iterator[Vertex]:
    return (word for word in top.walk_with_fillers() if word.is_verbal and word is not top)


def join_markers(top: Vertex) -> None:
    """The words of "whether or not" introduce their clause together."""
    for word in top.walk():
        if word.label == "mark" and word.find("conj"):
            for part in list(word.walk())[1:]:
                part.attach(word, "fixed")


def keep_one_subject(top: Vertex) -> None:
    """Any other is a predicate, "there are cats", or stands apart, "cats, they sleep"."""
    for verb in _clauses(top):
        spine = Spine.of(verb)
        for word in verb.find(*SUBJECTS):
            if word is not spine.subject:
                word.label = "attr" if word.position > verb.position else "dislocated"
        if spine.is_inverted and spine.subject and verb.tag not in VERBS and not spine.auxiliaries:
            # "Very likely it works": with no copula, the subject is the adjective's complement.
            spine.subject.label = "ccomp"


def tag_fronted_phrases(top: Vertex) -> None:
    """A verb with its subject after it takes the phrase before it: "in it are cats"."""
    for verb in _clauses(top):
        spine = Spine.of(verb)
        is_operator = spine.asks or verb.lemma == "do" or verb.tag == "MD"
        if spine.subject in verb.after and (spine.auxiliaries or not is_operator):
            labels = "prep", "advmod", *ARGUMENTS
            fronted = [w for w in verb.find(*labels) if w.position < spine.first.position]
            if fronted:
                fronted[-1].tags.add(Tag.FRONTED)


def tag_predicates(top: Vertex) -> None:
    """Find the complements that are labelled as modifiers: "is in Paris", "is here"."""
    for verb in _clauses(top):
        spine, after = Spine.of(verb), verb.after
        if verb.lemma in ("be", "remain") and not verb.find(*ARGUMENTS):
            options = [w for w in after if w.label == "prep"]
            options += [w for w in after[::-1] if w.label == "advmod" and w.lemma != "not"]
            if options and (spine.asks or not spine.is_inverted):
                options[0].tags.add(Tag.PRD)
        for word in after:
            # Parsers often call a that-clause adverbial, which on its own it never is.
            markers = [marker.leaf.lower for marker in word.find("mark", "advmod")[:1]]
            if word.label == "advcl" and markers == ["that"] and not verb.find(*ARGUMENTS):
                word.label = "ccomp"
        subject = spine.subject
        is_it = subject is not None and subject.leaf.lower == "it"
        if subject and is_it and verb.find("acomp", "attr") and verb.find("ccomp", "xcomp"):
            subject.tags.add(Tag.EXPL)


def share_objects(top: Vertex) -> None:
    """In "likes and feeds cats" the verbs alone are coordinated, and the first gets the object."""
    for verb in _clauses(top):
        after = verb.after
        end = next((i for i, w in enumerate(after) if w.label not in JOINING), len(after))
        conjuncts = [word for word in after[:end] if word.label == "conj"]
        if not conjuncts or any(word.tag != verb.tag for word in conjuncts):
            continue
        last = conjuncts[-1]
        if any(word.children for word in conjuncts[:-1]) or last.span()[0] < last.position:
            continue
        is_transitive = last.find("dobj") and verb.lemma not in WORDS["intransitive"]
        if (is_transitive and not last.find("conj")) or (end < len(after) and not last.children):
            for child in list(last.children):
                child.attach(verb)
            for word in after[:end]:
                word.joins_verb = True


def label_noun_clauses(top: Vertex) -> None:
    """A noun's clause is its complement if it begins with "that": "the fact that it rains"."""
    for noun in top.walk_with_fillers():
        if noun.is_verbal or noun.phrase_label not in ("NP", "NML", "QP"):
            continue
        for word in noun.after:
            if word.label in ("acl", "ccomp"):
                has_that = any(mark.leaf.lower == "that" for mark in word.find("mark"))
                word.label = "ccomp" if has_that else "acl"
            if not word.is_beside_noun:
                break


def tag_possessors(top: Vertex) -> None:
    """A possessor of one word is a determiner, however it is tagged: "it's tail"."""
    for word in top.walk_with_fillers():
        if word.label == "poss" and not word.children and not word.is_verbal:
            word.leaf.label = "WP$" if word.tag == "WP$" else "PRP$"
