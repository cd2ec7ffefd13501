"""Finds the wh-phrase of each clause, and puts a gap where it came from."""

from itertools import pairwise

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, FINITE, PREPOSITIONS, VERBS, WH_WORDS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.graph import OBJECTS, PREDICATES, SUBJECTS, Vertex
from spacy_ccg.treebank.functions import Tag

_QUANTITIES = WORDS["quantity"] | WORDS["comparative_quantity"]
_COMPLEMENTS = ("dobj", "ccomp", "xcomp", *PREDICATES)


def extract_fillers(top: Vertex) -> None:
    """Give each clause its wh-phrase, spoken or not, and a gap for it. Outer clauses come first."""
    for clause in list(top.walk()):
        if clause is top or not clause.is_verbal:
            continue
        filler = _find_filler(clause)
        if filler is not None:
            _move_to_front(filler, clause)
        elif clause.label == "relcl" or (clause.label == "acl" and _is_infinitive(clause)):
            zero_relative(clause)
        elif clause.label in ("xcomp", "advcl", "ccomp") and _is_tough(clause):
            clause.tags.add(Tag.OP)
            _guess_gap(clause)


def strand_prepositions(top: Vertex) -> None:
    """A passive may leave a preposition without its object: "it was referred to"."""
    for vertex in list(top.walk()):
        is_passive = vertex.tag == "VBN" and not vertex.find("dobj")
        if is_passive and (stranded := _stranded_preposition(vertex)):
            stranded.tags.add(Tag.OP)
            _add_gap(stranded, "pobj")


def topicalise_objects(top: Vertex) -> None:
    """An object before the subject leaves a gap: "cats , Kyle likes"."""
    for vertex in list(top.walk()):
        if vertex.label not in OBJECTS + PREDICATES or vertex.head is None:
            continue
        if vertex.position > vertex.head.position:
            continue
        # The gap may be further down: "cats , Kyle wants to talk about".
        clause = vertex.head
        while clause.head and clause.label in ("prep", *_COMPLEMENTS):
            if clause.head.position < vertex.position:
                break
            clause = clause.head
        if _is_topic(vertex, clause):
            is_adjectival = vertex.phrase_label in ("ADJP", "ADVP")
            _add_gap(vertex.head, vertex.label, "ADJP" if is_adjectival else "NP")
            vertex.attach(clause, "topic")


def correlate_comparatives(top: Vertex) -> None:
    """In "the older he gets, the more he sleeps", each "the" does what "how" does."""
    words = sorted(top.walk(), key=lambda word: word.position)
    pairs = [
        (first, second)
        for first, second in pairwise(words)
        if first.leaf.lower == "the" and second.tag in ("JJR", "RBR")
    ]
    if len(pairs) != 2 or not all(_opens_clause(the) for the, _ in pairs):
        return
    for the, comparative in pairs:
        the.leaf.label = "WRB"
        phrase = the.head or comparative
        for clause in phrase.find("relcl"):
            # UD hangs the clause from the comparative.
            clause.take_place_of(phrase, "advmod" if phrase.tag == "RBR" else "dobj")
            if phrase.tag == "JJR" and clause.lemma in WORDS["linking"]:
                phrase.label = "acomp"
            for child in phrase.find("advcl", "cc", "conj"):
                child.attach(clause)
        if phrase.label == "xcomp":
            phrase.label = "acomp"


def _opens_clause(the: Vertex) -> bool:
    phrase = the.head
    if phrase is None or phrase.head is None or phrase.label in (*SUBJECTS, "pobj", "poss"):
        return False
    if phrase.find("relcl"):
        return phrase.label in ("advcl", "root", "ccomp", "dep")
    return any(subject.position > phrase.position for subject in phrase.head.find(*SUBJECTS))


def front_participles(top: Vertex) -> None:
    """In "attached is a list" the auxiliary heads, and takes the verb on its left."""
    for vertex in list(top.walk()):
        _front_participle(vertex)


def _front_participle(verb: Vertex) -> None:
    late = [aux for aux in verb.find("aux") if aux.position > verb.position]
    subjects = verb.find(*SUBJECTS)
    if late and subjects and subjects[0].position > late[-1].position:
        late[-1].take_place_of(verb, "xcomp")
        for child in list(verb.children):
            if child.position > late[-1].position or child in late or child.label == "cc":
                child.attach(late[-1])


def _first_verb(clause: Vertex) -> Vertex:
    return min([clause, *clause.find("aux")], key=lambda vertex: vertex.position)


def _is_infinitive(clause: Vertex) -> bool:
    return _first_verb(clause).tag == "TO"


def _find_filler(clause: Vertex) -> Vertex | None:
    if free := clause.find("free"):
        return free[0]
    limit = _first_verb(clause).position
    for word in sorted(clause.walk(), key=lambda vertex: vertex.position):
        if word.position >= limit:
            break
        is_that = clause.label == "relcl" and word.leaf.lower == "that" and word.head is clause
        if word.tag not in WH_WORDS and not is_that:
            continue
        filler = word
        if filler is clause:
            break
        while filler.head is not clause and filler.head and filler.head.position < limit:
            filler = filler.head
            if filler.is_verbal:
                break
        else:
            subjects = [subject for subject in clause.find(*SUBJECTS) if subject is not filler]
            follows_subject = any(subject.position < word.position for subject in subjects)
            if not follows_subject and filler.label not in ("conj", "intj", "parataxis"):
                return filler
    return None


def _move_to_front(filler: Vertex, clause: Vertex) -> None:
    head, label = filler.head, filler.label
    assert head is not None
    limit = _first_verb(clause).position
    filler.detach()
    clause.filler = filler
    for vertex in list(filler.walk()):
        if vertex.head and vertex.head.position < limit < vertex.position:
            vertex.attach(clause)  # Left behind: "how much is there of it".
    is_adverb = filler.tag == "WRB" or (
        any(c.tag == "WRB" for c in filler.children) and label == "advmod"
    )
    is_adverb = is_adverb or (filler.tag in PREPOSITIONS and bool(filler.children))
    if _asks_identity(filler, clause):
        clause.find("attr")[0].label, label = "nsubj", "attr"
    if head is clause and _first_verb(clause).tag in FINITE and not clause.find(*SUBJECTS):
        label = "nsubj" if label in ("dobj", "attr") else label
    if label in SUBJECTS:
        position = filler.position if head is clause else head.span()[0] - 0.5
        Vertex(Tree("NP"), position, label).attach(head)
    elif label != "pobj" and (is_adverb or label in ("prep", "npadvmod")):
        is_inverted = any(subject.position > limit for subject in clause.find(*SUBJECTS))
        is_predicate = head.lemma == "be" and not head.find(*_COMPLEMENTS)
        if is_predicate and filler.tag in ADVERBS | ADJECTIVES:
            _add_gap(head, "acomp", "ADJP")
        elif is_predicate and is_inverted and filler.lemma != "why":
            _add_gap(head, "attr")
    elif label in OBJECTS + PREDICATES:
        is_adjective = filler.tag in ADJECTIVES and filler.leaf.lower not in _QUANTITIES
        _add_gap(head, label, "ADJP" if is_adjective and label != "pobj" else "NP")
    elif not clause.find(*SUBJECTS) and not _is_infinitive(clause):
        Vertex(Tree("NP"), filler.position, "nsubj").attach(clause)
    elif not _is_adverbial_relative(clause):
        _guess_gap(clause)
    if clause.label in ("pcomp", "csubj", "ccomp", "dobj", "attr") and _is_free(clause, filler):
        clause.tags.add(Tag.NOM)
    elif label == "free" and is_adverb:
        clause.tags.discard(Tag.NOM)


def _asks_identity(filler: Vertex, clause: Vertex) -> bool:
    """In "who is the author", "the author" is the subject, whatever the source says."""
    if clause.lemma != "be" or clause.label != "root" or clause.find("aux", *SUBJECTS):
        return False
    is_pronoun = filler.tag in WH_WORDS and filler.label in ("nsubj", "attr")
    return bool(clause.find("attr")) and (is_pronoun or filler.label == "attr")


def _is_free(clause: Vertex, filler: Vertex) -> bool:
    """ "likes what Kyle saw" is a free relative; "asks what Kyle saw" is a question."""
    assert clause.head is not None
    governor = clause.head.head if clause.label == "pcomp" and clause.head.head else clause.head
    is_nominal = filler.lemma in ("what", "whatever", "whoever", "whichever")
    return is_nominal and governor.lemma not in WORDS["inquiring"]


def _add_gap(head: Vertex, label: str, phrase: str = "NP") -> None:
    before = [child.span()[1] for child in head.find("dative", *SUBJECTS) if label != "dative"]
    Vertex(Tree(phrase), max([head.position, *before]) + 0.25, label).attach(head)
    for conjunct in head.find("conj"):
        # Across the board: "cats that Kyle saw and liked".
        shares = conjunct.tag in VERBS and label == "dobj" and conjunct.filler is None
        if shares and not conjunct.find(*_COMPLEMENTS) and _find_filler(conjunct) is None:
            _add_gap(conjunct, label, phrase)


def _stranded_preposition(head: Vertex) -> Vertex | None:
    for child in head.find("prep"):
        if child.tag in PREPOSITIONS and not child.children and child.position > head.position:
            return child
    return None


def _guess_gap(clause: Vertex) -> bool:
    """Put a gap after a stranded preposition, or else after the lowest verb with no object."""
    if stranded := _stranded_preposition(clause):
        _add_gap(stranded, "pobj")
        return True
    for child in reversed(clause.find(*_COMPLEMENTS)):
        if child.filler is None and _find_filler(child) is None:
            if child.label == "ccomp" and child.tag in FINITE and not child.find(*SUBJECTS):
                Vertex(Tree("NP"), child.span()[0] - 0.5, "nsubj").attach(child)
                return True
            if (child.is_verbal or child.children) and _guess_gap(child):
                return True
    is_passive = clause.tag == "VBN" and any(aux.lemma == "be" for aux in clause.find("aux"))
    if clause.tag not in VERBS or is_passive or clause.lemma in WORDS["intransitive"]:
        return False
    is_object = clause.label in OBJECTS and clause.filler is None
    if is_object or clause.find("dobj", "attr", "acomp", "ccomp"):
        return False
    _add_gap(clause, "attr" if clause.lemma == "be" else "dobj")
    return True


def _is_adverbial_relative(clause: Vertex) -> bool:
    return clause.head is not None and clause.head.leaf.lower in WORDS["adverbial_noun"]


def zero_relative(clause: Vertex) -> None:
    """ "cats Kyle saw", "cats to feed"."""
    if clause.find("mark") and not _is_infinitive(clause):
        return
    if clause.label == "acl" and not _stranded_preposition(clause):
        return
    has_gap = clause.find(*SUBJECTS) or _is_infinitive(clause)
    if has_gap and not _is_adverbial_relative(clause) and _guess_gap(clause):
        clause.tags.add(Tag.OP)


def _is_tough(clause: Vertex) -> bool:
    """ "easy to please"."""
    head = clause.head
    if head is None or head.lemma not in WORDS["tough"] or not _is_infinitive(clause):
        return False
    subjects = head.head.find(*SUBJECTS) if head.head else []
    return not any(Tag.EXPL in subject.tags for subject in subjects)


def _is_topic(word: Vertex, head: Vertex) -> bool:
    subjects = head.find(*SUBJECTS)
    return bool(subjects) and word.position < subjects[0].position < _first_verb(head).position
