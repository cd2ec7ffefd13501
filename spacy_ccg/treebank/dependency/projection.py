"""Builds the phrase that each word heads."""

from spacy_ccg.lang.en import WORDS
from spacy_ccg.lang.en.tags import ADJECTIVES, ADVERBS, FINITE, NOUNS, PREPOSITIONS, VERBS
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.treebank.dependency.graph import PREDICATES, SUBJECTS, Vertex
from spacy_ccg.treebank.phrases import Unconvertible

_FUNCTION_TAGS = {
    **dict.fromkeys(SUBJECTS, "SBJ"),
    **dict.fromkeys(PREDICATES, "PRD"),
    **dict.fromkeys(("advcl", "dep", "meta", "dislocated", "list", "aside", "intj"), "ADV"),
    **dict.fromkeys(("relcl", "acl", "appos", "parataxis", "amod", "nummod", "nmod"), "ADV"),
    "npadvmod": "TMP",
    "vocative": "VOC",
    "topic": "TOPIC",
}
_WORD_LIKE = ("det", "predet", "preconj", "case", "mark", "aux", "fixed", "flat", "prt", "neg")
_PRENOMINAL = ("amod", "compound", "nummod", "nmod", "quantmod")
_JOINING = ("conj", "cc")
_ARGUMENTS = ("dobj", "dative", "ccomp", "xcomp", *PREDICATES)


def project(word: Vertex, is_question: bool = False) -> Tree:
    """The phrase that a word heads, with the function tags that its label implies."""
    if word.leaf.is_gap:
        tree = word.leaf
    elif word.label == "cc":
        return Tree("CONJP" if word.children else "CC", [v.leaf for v in _in_order(word)])
    elif word.is_verbal:
        tree = _Clause(word, is_question).build()
    elif not word.children and word.label in (*_WORD_LIKE, *_PRENOMINAL) and not _is_after(word):
        return word.leaf
    elif not word.children and word.label == "pcomp" and word.tag in PREPOSITIONS:
        return word.leaf  # "because of"
    elif not word.children and word.label == "poss":
        word.leaf.label = "WP$" if word.tag == "WP$" else "PRP$"
        return word.leaf
    elif (label := _phrase_label(word)) in ("NP", "NML", "QP"):
        tree = _noun_phrase(word, label)
    else:
        before, after = _split(word.children, word)
        end = next((i for i, child in enumerate(after) if child.label in _JOINING), len(after))
        flat = Tree(label, [*_all(before), word.leaf, *_all(after[:end])])
        tree = _extend(flat, after[end:])
    tree.tags |= word.tags
    is_appositive = word.label in ("appos", "list") and tree.label == "NP"
    in_clause = word.head is not None and word.head.is_verbal
    if word.label in _FUNCTION_TAGS and (in_clause or not is_appositive):
        if word.label not in _PRENOMINAL or in_clause:
            tree.tags.add(_FUNCTION_TAGS[word.label])
    elif word.label == "dative" and tree.label == "PP":
        tree.tags.add("DTV")
    elif word.label not in (*_ARGUMENTS, "conj") and in_clause and tree.label != "PP":
        tree.tags.add("ADV")
    return tree


def _is_after(word: Vertex) -> bool:
    """Whether a lone adjective follows its noun, and so needs a phrase of its own."""
    return word.label == "amod" and word.head is not None and word.position > word.head.position


def _in_order(word: Vertex) -> list[Vertex]:
    return sorted(word.walk(), key=lambda vertex: vertex.position)


def _split(words: list[Vertex], head: Vertex) -> tuple[list[Vertex], list[Vertex]]:
    before = [word for word in words if word.position < head.position]
    return before, words[len(before) :]


def _all(words: list[Vertex]) -> list[Tree]:
    trees = []
    for word in words:
        if word.label in ("mark", "fixed", "flat", "case") and not word.find("conj"):
            trees += [vertex.leaf for vertex in _in_order(word)]
        else:
            trees.append(project(word))
    return trees


def _phrase_label(word: Vertex) -> str:
    if word.find("pobj", "pcomp") or word.label in ("prep", "agent"):
        return "PP"
    if word.label in ("nummod", "quantmod") or (word.tag == "CD" and word.label in _PRENOMINAL):
        return "QP"
    if word.label == "intj" or word.tag == "UH":
        return "INTJ"
    if word.label in ("compound", "nmod") and word.head and word.position < word.head.position:
        return "NML"
    is_nominal = word.label in (*SUBJECTS, "dobj", "dative", "poss", "appos") or word.find(
        "det", "poss"
    )
    if word.label in ("advmod", "neg", "prt", "preconj", "mark") and word.tag not in NOUNS:
        return "ADVP"
    if is_nominal or word.label == "pobj" or (word.label == "pcomp" and word.tag not in ADJECTIVES):
        return "NP"
    if word.tag in ADJECTIVES | VERBS or word.label == "amod":
        return "ADJP" if word.leaf.lower not in WORDS["quantity"] or word.label == "amod" else "NP"
    return "ADVP" if word.tag in ADVERBS | PREPOSITIONS | {"WRB", "RP"} else "NP"


def _extend(tree: Tree, words: list[Vertex], label: str | None = None) -> Tree:
    """Add what follows a phrase: conjuncts make a coordination, and the rest adjoins."""
    label = label or tree.label
    coordination: Tree | None = None
    for index, word in enumerate(words):
        following = words[index + 1].label if index + 1 < len(words) else ""
        joins = word.label == "conj" or (word.label == "cc" and following == "conj")
        added = project(word)
        if word.label == "conj" and _is_juxtaposed(tree, added):
            joins = False
            added.tags.add("ADV")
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
    has_subject = any("SBJ" in node.tags for node in conjunct.children)
    if conjunct.label == "S" and first.label != "S" and not has_subject:
        for node in (conjunct, *(conjunct.children if conjunct.coordinated else ())):
            node.label = "VP" if node.label == "S" else node.label
    if first.label in VERBS and len(words := conjunct.words()) == 1:
        return words[0]
    return conjunct


def _noun_phrase(noun: Vertex, label: str) -> Tree:
    before, after = _split(noun.children, noun)
    possessive = [after.pop()] if after and after[-1].tag == "POS" else []
    end = 0
    while end < len(after) and _is_in_base(after[end]):
        end += 1
    base, after = [noun.leaf, *_all(after[:end])], after[end:]
    determiners = [i for i, word in enumerate(before) if word.label in ("det", "poss")]
    conjuncts = [word for word in after if word.label == "conj"]
    shares_determiner = (
        bool(determiners and conjuncts)
        and after[0].label in _JOINING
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


def _is_in_base(word: Vertex) -> bool:
    if word.label in ("acl", "ccomp"):
        word.label = "ccomp" if any(m.leaf.lower == "that" for m in word.find("mark")) else "acl"
        return word.label == "ccomp"
    return word.label in ("flat", "fixed", "compound", "nummod", "quantmod")


def _is_bare_noun(word: Vertex) -> bool:
    simple = all(child.label in (*_PRENOMINAL, *_JOINING) for child in word.children)
    return simple and word.tag in NOUNS and all(map(_is_bare_noun, word.find("conj")))


def _is_extent(word: Vertex) -> bool:
    """The amount in "rose 5 %" or "fell $ 2"."""
    is_money = any(child.leaf.lower in WORDS["currency"] for child in (word, *word.children))
    return word.label == "npadvmod" and (is_money or word.leaf.lower in WORDS["extent"])


class _Clause:
    """Builds a clause in layers: the verb, its phrase, one for each auxiliary, S, and SBAR."""

    def __init__(self, verb: Vertex, is_question: bool) -> None:
        self.verb, self.is_question = verb, is_question
        self.before, self.after = _split(verb.children, verb)
        self.auxiliaries = [word for word in self.before if word.label == "aux"]
        subjects = verb.find("expl") or verb.find(*SUBJECTS)
        self.subject = subjects[-1] if subjects else None
        self.first = self.auxiliaries[0] if self.auxiliaries else verb
        self.is_inverted = self.subject is not None and self.subject.position > self.first.position
        for word in verb.find(*SUBJECTS):
            if word is not self.subject:
                word.label = "attr" if word.position > verb.position else "dislocated"
        if self.is_inverted and self.subject and verb.tag not in VERBS and not self.auxiliaries:
            # "Very likely it works": with no copula, the subject is the adjective's complement.
            self.subject.label, self.subject, self.is_inverted = "ccomp", None, False
        self._tag_complements()

    def _tag_complements(self) -> None:
        verb, subject = self.verb, self.subject
        if self.after and _is_extent(self.after[0]) and verb.tag in VERBS:
            self.after[0].label = "dobj"
        if verb.lemma in ("be", "remain") and not verb.find(*_ARGUMENTS):
            # "is in Paris", "is here"
            options = [w for w in verb.find("prep") if w.position > verb.position]
            options += [w for w in self.after[::-1] if w.label == "advmod" and w.lemma != "not"]
            if options and not (self.is_inverted and verb.filler is None and not self._asks()):
                options[0].tags.add("PRD")
        for word in self.after:
            # Parsers often call a that-clause adverbial, which on its own it never is.
            markers = [marker.leaf.lower for marker in word.find("mark", "advmod")[:1]]
            if word.label == "advcl" and markers == ["that"] and not verb.find(*_ARGUMENTS):
                word.label = "ccomp"
        is_it = subject is not None and subject.leaf.lower == "it"
        if subject and is_it and verb.find("acomp", "attr") and verb.find("ccomp", "xcomp"):
            subject.tags.add("EXPL")

    def _asks(self) -> bool:
        if self.verb.filler is not None:
            return True
        fronted = [w for w in self.before if w.position < self.first.position]
        if any("FRONTED" in word.tags for word in fronted):
            return False
        if self.first.lemma not in ("be", "have", "do") and self.first.tag != "MD":
            return False
        if self.verb.label == "advcl":
            return False
        return self.is_question or not any(
            word.label in ("advmod", "neg", "prep", *PREDICATES) or word.lemma == "nor"
            for word in fronted
        )

    def _layer_of(self, word: Vertex) -> int:
        """Where a conjunct or a run-on clause joins."""
        clause_layer = len(self.auxiliaries) + 2
        if word.filler is not None or (word.find("mark") and word.label == "conj"):
            return clause_layer + 1
        if word.label == "parataxis":
            return clause_layer + (self.verb.filler is not None)
        if word.find(*SUBJECTS):
            return clause_layer + (self.verb.filler is not None and self.is_inverted)
        if not word.is_verbal:
            return 1
        lead = (word.find("aux") or [word])[0].tag
        chain = [vertex.tag for vertex in (self.verb, *self.auxiliaries[::-1])]
        if lead in FINITE or lead not in chain:
            return len(chain) if not self.is_inverted else 1
        return chain.index(lead) + 1

    def _layers(self) -> dict[int, list[Vertex]]:
        """The dependents after the verb, by the layer that each joins."""
        layers: dict[int, list[Vertex]] = {}
        self._share_object(layers)
        layer = -1
        for index, word in enumerate(self.after):
            joined = next((w for w in self.after[index:] if w.label != "cc"), word)
            if joined.label == "conj" or (joined.label == "parataxis" and joined.is_verbal):
                layer = max(layer, self._layer_of(joined))
            elif layer > 0 and word.label in _ARGUMENTS:
                raise Unconvertible("argument shared by conjuncts")
            layers.setdefault(layer, []).append(word)
        return layers

    def _share_object(self, layers: dict[int, list[Vertex]]) -> None:
        """ "likes and feeds cats" coordinates the verbs alone."""
        end = next(
            (i for i, w in enumerate(self.after) if w.label not in _JOINING), len(self.after)
        )
        conjuncts = [word for word in self.after[:end] if word.label == "conj"]
        if not conjuncts or any(word.tag != self.verb.tag for word in conjuncts):
            return
        last = conjuncts[-1]
        if any(word.children for word in conjuncts[:-1]) or last.span()[0] < last.position:
            return
        is_transitive = last.find("dobj") and self.verb.lemma not in WORDS["intransitive"]
        if (is_transitive and not last.find("conj")) or (
            end < len(self.after) and not last.children
        ):
            for child in list(last.children):
                child.attach(self.verb)
            self.after = _split(self.verb.children, self.verb)[1]
            layers[0], self.after = self.after[:end], self.after[end:]

    def build(self) -> Tree:
        """The whole clause."""
        layers = self._layers()
        verb = _extend(self.verb.leaf, layers.get(0, []))
        if self.verb.tag not in VERBS and not self.auxiliaries:
            tree = self._verbless(layers.get(-1, []))
        elif self.is_inverted and not self.auxiliaries and self._asks():
            tree = Tree("SQ", [verb, *_all(layers.get(-1, []))])
        elif (
            self.is_inverted
            and not self.auxiliaries
            and (self.verb.lemma == "do" or self.verb.tag == "MD")
        ):
            tree = Tree("SINV", [verb, *_all(layers.get(-1, []))])  # "so does Kyle"
        else:
            tree = self._verb_phrases(verb, layers)
        if tree.label != "VP":
            tree = _extend(tree, layers.get(1, []) if not self.auxiliaries else [])
        return self._outer_layers(tree, layers)

    def _verbless(self, after: list[Vertex]) -> Tree:
        """ "(considers) Kyle a friend": the predicate is not a verb."""
        limit = self.subject.position if self.subject else -1
        own = [word for word in self.before if word.position > limit] + after
        self.before = [word for word in self.before if word.position <= limit]
        own = [word for word in own if word is not self.subject]
        if any(word.label in ("aux", *SUBJECTS) for word in own):
            raise Unconvertible("clause without a verb")
        predicate = Vertex(self.verb.leaf, self.verb.position, "oprd", children=own)
        return Tree("VERBLESS", [project(predicate)])

    def _between(self, start: float, end: float) -> list[Tree]:
        words = [word for word in self.before if start < word.position < end]
        self.before = [word for word in self.before if word not in words]
        return _all(words)

    def _verb_phrases(self, verb: Tree, layers: dict[int, list[Vertex]]) -> Tree:
        after = layers.get(-1, [])
        late: list[Vertex] = []
        if self.subject in after and self.subject is not None:
            late, after = after[after.index(self.subject) :], after[: after.index(self.subject)]
        # Adverbs go with the auxiliary before them, except in "to boldly go".
        last = self.auxiliaries[-1] if self.auxiliaries else None
        split = (
            self._between(last.position, self.verb.position) if last and last.tag == "TO" else []
        )
        tree = _extend(Tree("VP", [*split, verb, *_all(after)]), layers.pop(1, []))
        edge = self.verb.position
        for layer, auxiliary in enumerate(self.auxiliaries[::-1], 2):
            between = self._between(auxiliary.position, edge)
            self.before.remove(auxiliary)
            label = "VP"
            if auxiliary is self.first and self.is_inverted and not late:
                label = "SQ" if self._asks() else "SINV"
            word = _extend(auxiliary.leaf, auxiliary.find(*_JOINING))
            tree = _extend(Tree(label, [word, *between, tree]), layers.get(layer, []))
            edge = auxiliary.position
        if late:
            fronted = [w for w in self.before if w.label in ("prep", "advmod", *_ARGUMENTS)]
            if fronted:
                fronted[-1].tags.add("FRONTED")
            return Tree("SINV", [tree, *_all(late)])
        return tree

    def _outer_layers(self, tree: Tree, layers: dict[int, list[Vertex]]) -> Tree:
        clause_layer = len(self.auxiliaries) + 2
        filler = self.verb.filler
        marks = [word for word in self.before if word.label == "mark"]
        edge = max([word.position for word in marks] + [filler.position if filler else -1])
        outside = [word for word in self.before if word.position <= edge and not word.leaf.is_gap]
        inside = _all([word for word in self.before if word not in outside])
        if tree.label == "VP":
            tree = Tree("S", [*inside, tree])
        elif tree.label == "VERBLESS":
            tree = Tree("S", [*inside, *tree.children])
        elif tree.coordinated:
            tree = Tree(tree.label, [*inside, tree])
        else:
            tree.children[:0] = inside
        tree = _join_clauses(tree, layers.get(clause_layer, []))
        if filler is not None:
            is_direct = self.is_inverted or self.verb.label in ("root", "parataxis")
            is_direct = is_direct or (
                self.verb.label == "conj"
                and self.verb.head is not None
                and self.verb.head.label == "root"
            )
            moved = project(filler)
            moved = Tree(
                "WH" + moved.label, moved.children or [moved], coordinated=moved.coordinated
            )
            early, late = _split(outside, filler)
            label = "SBARQ" if is_direct and "NOM" not in self.verb.tags else "SBAR"
            tree = Tree(label, [*_all(early), moved, *_all(late), tree])
        elif marks or "OP" in self.verb.tags:
            tree = Tree("SBAR", [*_all(outside), tree])
        return _join_clauses(tree, layers.get(clause_layer + 1, []))


def _join_clauses(tree: Tree, words: list[Vertex]) -> Tree:
    """Run-on clauses stand side by side, for the punctuation between them to coordinate."""
    for index, word in enumerate(words):
        if word.label == "parataxis" and word.is_verbal:
            following = project(word)
            following.tags.discard("ADV")
            joined = Tree("S", [_extend(tree, words[:index]), following])
            return _join_clauses(joined, words[index + 1 :])
    return _extend(tree, words)
