"""A DRS in the terms of the Parallel Meaning Bank 2.2.0, as the labeller has learned them.

A concept's label is a few clauses, such as `person "n.01" X|Role X A|$ # A`. X is the referent, any
other capital is a new one, `$ #` is the word with its sense, and `"$"` is its spelling. A role's
label is its name and a sign: `-` reverses it, `@` starts it at the Role, and `=` makes the target
the event's own time.
"""

from collections import defaultdict
from collections.abc import Iterator

from spacy_ccg.semantics import drs as kinds
from spacy_ccg.semantics.clauses import Clause, Draft, Variable, finish
from spacy_ccg.semantics.drs import DRS, ENTITY, Condition, Part, Referent
from spacy_ccg.semantics.graph import PROPOSITION_SORT, Edge, Graph, Mention
from spacy_ccg.semantics.labeller import LabelFilter, Labeller, bundled_labeller
from spacy_ccg.semantics.sbn.notation import safe
from spacy_ccg.semantics.values import has_no_age, has_value, is_plain_value

# The labels for two words that are one, two referents that are one, and an unembedded clause.
JOIN, SAME, FLAT = "join", "same", "flat"
TENSES = {"past": "TPR T N", "present": "EQU T N", "future": "TPR N T"}
NOW = '"now"'

_OPERATORS = {
    kinds.NOT: "NOT",
    kinds.OR: "DIS",
    kinds.IMPLIES: "IMP",
    kinds.POSSIBLY: "POS",
    kinds.NECESSARILY: "NEC",
    kinds.PROPOSITION: "PRP",
}
_RELATIONS = {"because": "EXPLANATION", "since": "EXPLANATION", "so": "RESULT"}
_RELATIONS |= dict.fromkeys(("but", "yet", "although", "though", "whereas"), "CONTRAST")
# What a verb says of its subject and its object is never left out, whatever the labeller finds.
_CORE = frozenset({"agent", "patient", "theme", "="})


def pmb_clauses(drs: DRS, labeller: Labeller | None = None) -> list[Clause]:
    """The DRS with the PMB's roles, senses, times and boxes."""
    drs = drs.as_worded()
    translation = _Translation(drs, labeller or bundled_labeller())
    return finish(list(translation.box(drs, Variable("b"), None)))


class _Translation:
    def __init__(self, drs: DRS, labeller: Labeller) -> None:
        self._graph = graph = Graph(drs, labeller)
        self._best = labeller.best
        self._variables: dict[Referent, Variable] = {}
        self._roles, joined = self._label_edges()
        self._needed = {x for edge in graph.edges.values() if _is_core(edge) for x in edge[:2]}
        mentions = [own for own in graph.mentions.values() if own.referent not in joined]
        labels = self._best("concept", mentions, graph.concept_features, self._concept_filter)
        self._concepts = {own.condition: label for own, label in zip(mentions, labels, strict=True)}
        mentions = [own for own in mentions if "$ #" in self._concepts[own.condition]]
        senses = self._best("sense", mentions, graph.sense_features)
        self._senses = {own.condition: sense for own, sense in zip(mentions, senses, strict=True)}
        self._kept = {c.referents[0] for c, label in self._concepts.items() if label}
        events = [x for x in self._kept if x.sort in (kinds.EVENT, kinds.STATE)]
        tenses = self._best("tense", events, graph.tense_features)
        self._tenses = {event: tense for event, tense in zip(events, tenses, strict=True) if tense}
        self._kept |= {
            edge.target
            for condition, edge in graph.edges.items()
            if edge.target.sort == PROPOSITION_SORT
            and edge.source in self._kept
            and self._roles[condition] not in (FLAT, JOIN, SAME, "")
        }
        self._role_nouns: dict[Referent, Variable] = defaultdict(lambda: Variable(ENTITY))
        self._has_role = {
            c.referents[0] for c, label in self._concepts.items() if "Role X A" in label
        }
        self._times: dict[Referent, Variable] = {}

    def _label_edges(self) -> tuple[dict[Condition, str], set[Referent]]:
        graph, roles, joined = self._graph, {}, set()
        for edges in graph.edge_rounds():
            labels = self._best("role", edges, graph.role_features, _role_filter)
            for edge, label in zip(edges, labels, strict=True):
                roles[edge.condition] = label
                if label == JOIN and (pair := graph.modifier_of(edge)):
                    graph.join(*pair)
                    joined.add(pair[0])
        return roles, joined

    def _concept_filter(self, mention: Mention) -> LabelFilter | None:
        """The head of a verb's argument needs a concept, and a number there its value."""
        referent, condition = mention
        if condition.word is not referent.word or referent not in self._needed:
            return None
        if condition.kind != kinds.CARDINALITY or not condition.symbol[-1].isdigit():
            return bool
        subject = self._graph.subject_of(referent)
        is_plain = subject is not None and (referent.is_presupposed or has_no_age(subject.word))
        return is_plain_value if is_plain else has_value

    def _variable(self, referent: Referent) -> Variable:
        if referent not in self._variables:
            self._variables[referent] = Variable(referent.sort)
        return self._variables[referent]

    def _term(self, referent: Referent) -> Variable | str | None:
        if referent in self._graph.constants:
            return self._graph.constants[referent]
        return self._variable(referent) if referent in self._kept else None

    def box(
        self, drs: DRS, host: Variable, outer: Variable | None, is_plain: bool = False
    ) -> Iterator[Draft]:
        """A box's clauses. Times go to `outer`, if there is one: they are not negated."""
        boxes = _boxes_of_parts(drs, host, is_plain)
        for referent in drs.referents:
            if referent in self._kept:
                box = boxes.get(referent.part) or boxes[None]
                yield Draft(box, "REF", (self._variable(referent),), referent.tokens)
                if referent in self._tenses:
                    yield from self._tense(referent, box, outer or box)
        for condition in drs.conditions:
            box = boxes[condition.part]
            if condition.boxes:
                yield from self._operator(condition, box, outer)
            elif label := self._concepts.get(condition):
                yield from self._concept(self._graph.mentions[condition], label, box)
            elif condition in self._roles:
                yield from self._role(self._graph.edges[condition], self._roles[condition], box)

    def _tense(self, event: Referent, box: Variable, outer: Variable) -> Iterator[Draft]:
        time = self._times[event] = Variable("t")
        operator, *order = TENSES[self._tenses[event]].split()
        yield Draft(outer, "REF", (time,), event.tokens)
        yield Draft(outer, "time", ('"n.08"', time), event.tokens)
        yield Draft(outer, operator, tuple(time if n == "T" else NOW for n in order), event.tokens)
        yield Draft(box, "Time", (self._variable(event), time), event.tokens)

    def _operator(
        self, condition: Condition, box: Variable, outer: Variable | None
    ) -> Iterator[Draft]:
        if condition.kind == kinds.PROPOSITION and condition.referents[0] not in self._kept:
            yield from self.box(condition.boxes[0], box, outer, is_plain=True)
            return
        inner = [Variable("b") for _ in condition.boxes]
        arguments = *map(self._variable, condition.referents), *inner
        yield Draft(box, _OPERATORS[condition.kind], arguments, condition.tokens)
        is_logical = condition.kind in (kinds.NOT, kinds.OR, kinds.IMPLIES)
        times = outer or box if is_logical and condition.word.lemma != "never" else None
        for drs, variable in zip(condition.boxes, inner, strict=True):
            yield from self.box(drs, variable, times)

    def _concept(self, mention: Mention, label: str, box: Variable) -> Iterator[Draft]:
        referent, tokens = mention.referent, mention.condition.tokens
        spellings = {k: safe(v) for k, v in self._graph.spellings(mention).items()}
        terms: dict[str, Variable | str] = {"X": self._variable(referent)}
        for operator, *names in map(str.split, label.split("|")):
            if operator == "$":
                spelling, names[0] = self._senses[mention.condition].split()
                operator = spellings.get(spelling, spellings["$"])
            for name in names:
                if name[0] == '"':
                    spelling = spellings.get(name[1:-1], spellings["$"])
                    terms[name] = f'"{spelling}"' if name[1] == "$" else name
                elif name not in terms:
                    is_role = name == "A" and "Role X A" in label
                    terms[name] = self._role_nouns[referent] if is_role else Variable(ENTITY)
                    yield Draft(box, "REF", (terms[name],), tokens)
            yield Draft(box, operator, tuple(terms[name] for name in names), tokens)

    def _role(self, edge: Edge, label: str, box: Variable) -> Iterator[Draft]:
        source, target = self._term(edge.source), self._term(edge.target)
        if source is None or target is None or label in ("", JOIN, FLAT):
            return
        name = "EQU" if label == SAME else label.rstrip("-@=")
        if label[-1] == "-":
            source, target = target, source
        elif label[-1] == "@" and edge.source in self._has_role:
            source = self._role_nouns[edge.source]
        if label[-1] == "=" and self._may_be_time(edge) and isinstance(target, Variable):
            self._times[edge.source].absorb(target)
        elif isinstance(source, Variable):
            yield Draft(box, name, (source, target), edge.condition.tokens)

    def _may_be_time(self, edge: Edge) -> bool:
        """Whether the event's time would be accessible wherever the target is used."""
        is_local = edge.target.scope.resolve() is edge.source.scope.resolve()
        is_own = self._variable(edge.target).alias is None and edge.target.sort == ENTITY
        return edge.source in self._times and is_local and is_own and not edge.target.is_presupposed


def _is_core(edge: Edge) -> bool:
    is_participant = edge.source.sort == kinds.EVENT and edge.target.sort == ENTITY
    return is_participant and edge.condition.symbol in _CORE


def _role_filter(edge: Edge) -> LabelFilter | None:
    return bool if _is_core(edge) else None


def _boxes_of_parts(drs: DRS, host: Variable, is_plain: bool) -> dict[Part | None, Variable]:
    """A box for each presupposition, and for each of several clauses."""
    parts = list(dict.fromkeys(condition.part for condition in drs.conditions))
    is_segmented = not is_plain and any(part and part.connective is not None for part in parts)
    current = Variable("b", host, "CONTINUATION") if is_segmented else host
    boxes: dict[Part | None, Variable] = {None: current}
    for part in reversed(parts):
        if part is None:
            current = boxes[None]
        elif part.connective is None:
            boxes[part] = Variable("b", current)
        else:
            relation = _RELATIONS.get(part.connective, "CONTINUATION")
            current = boxes[part] = Variable("b", host, relation) if is_segmented else host
    return boxes
