"""Reads the labeller's training examples off a gold DRS, by the words that its clauses name."""

import re
from collections.abc import Iterator

from spacy.tokens import Doc

from spacy_ccg.analysis.matching import Fields
from spacy_ccg.semantics import words
from spacy_ccg.semantics.drs import EVENT, STATE, Referent
from spacy_ccg.semantics.graph import CONSTANTS, PROPOSITION_SORT, Edge, Graph, Mention
from spacy_ccg.semantics.pmb import FLAT, JOIN, NOW, SAME, TENSES
from spacy_ccg.workflow.meaning.fitting import Examples, examples_of

Gold = list[tuple[Fields, str]]

_OFFSETS = re.compile(r"\[(\d+)\.\.\.(\d+)\]")
# A label with a number that is not its word's own would be false of any other text.
_NUMBER = re.compile(r'"(?![12]")\d')
_SENSE = re.compile(r'"[nvar]\.\d\d"')


class Alignment:
    """Our DRS of a text beside the gold one."""

    def __init__(self, doc: Doc, graph: Graph, gold: Gold) -> None:
        self._graph, self._clauses = graph, [fields[1:] for fields, _ in gold]
        self._at: list[list[Fields]] = [[] for _ in doc]
        for fields, comment in gold:
            for start, end in _OFFSETS.findall(comment):
                for token in doc.char_span(int(start), int(end), alignment_mode="expand") or ():
                    self._at[token.i].append(fields[1:])
        self._times = {c[2] for c in self._clauses if c[:2] == ("time", '"n.08"')}
        self._propositions = {c[1] for c in self._clauses if c[0] == "PRP"}
        self._role_of = {c[1]: c[2] for c in self._clauses if c[0] == "Role"}
        self._variables: dict[Referent, str | None] = {
            referent: self._main_variable(referent) for referent, _ in graph.mentions.values()
        }
        self._variables |= graph.constants

    def _said_by(self, tokens: tuple[int, ...]) -> list[Fields]:
        return list(dict.fromkeys(clause for token in tokens for clause in self._at[token]))

    def _main_variable(self, referent: Referent) -> str | None:
        clauses = [clause for clause in self._said_by(referent.tokens) if clause[0] != "REF"]
        found = [c[1] for name in ("Role", "Name", "Unit") for c in clauses if c[0] == name]
        concepts = [clause[2] for clause in clauses if _SENSE.match(clause[1])]
        if referent.sort in (EVENT, STATE):
            found += sorted(concepts, key=self._times.__contains__)
        else:
            found += sorted(concepts, key=lambda name: name not in self._times)
            found += [c[1] for c in clauses if c[-1][0] == '"' and c[-1] not in CONSTANTS.values()]
        is_verb = referent.word is not None and referent.word.kind == words.VERB
        return next((v for v in found if v[0] != '"' and not (is_verb and v in self._times)), None)

    def examples(self) -> Iterator[Examples]:
        """In the order in which the labeller decides, since a compound changes its noun."""
        graph, joined = self._graph, set()
        for edges in graph.edge_rounds():
            roles = {edge: label for edge in edges if (label := self._role(edge)) is not None}
            yield from examples_of("role", graph.role_features, roles)
            for edge, label in roles.items():
                if label == JOIN and (pair := graph.modifier_of(edge)):
                    graph.join(*pair)
                    joined.add(pair[0])
        mentions = (own for own in graph.mentions.values() if own.referent not in joined)
        found = {mention: self._concept(mention) for mention in mentions}
        senses = {mention: sense for mention, (_, sense) in found.items() if sense}
        yield from examples_of("sense", graph.sense_features, senses)
        concepts = {own: label for own, (label, _) in found.items() if not _NUMBER.search(label)}
        yield from examples_of("concept", graph.concept_features, concepts)
        tenses = {
            referent: self._tense(variable)
            for referent, variable in self._variables.items()
            if variable is not None and referent.sort in (EVENT, STATE) and referent not in joined
        }
        yield from examples_of("tense", graph.tense_features, tenses)

    def _role(self, edge: Edge) -> str | None:
        source, target = self._variables.get(edge.source), self._variables.get(edge.target)
        if source is not None and edge.target.sort == PROPOSITION_SORT:
            roles = (c for c in self._clauses if c[1] == source and c[-1] in self._propositions)
            return next((clause[0] for clause in roles), FLAT)
        if source is None or target is None:
            return None
        if source == target and source[0] != '"':
            return JOIN if self._graph.modifier_of(edge) else SAME
        signs = {(source, target): "", (target, source): "-"}
        signs[self._role_of.get(source, ""), target] = "@"
        for clause in self._clauses:
            if clause[1:] in signs and clause[0] != "REF":
                is_own_time = clause[0] == "Time" and self._tense(source) and clause[1] == source
                return clause[0] + ("=" if is_own_time else signs[clause[1], clause[2]])
        return ""

    def _tense(self, event: str) -> str:
        for time in (clause[2] for clause in self._clauses if clause[:2] == ("Time", event)):
            for tense, clause in TENSES.items():
                if tuple({"T": time, "N": NOW}.get(f, f) for f in clause.split()) in self._clauses:
                    return tense
        return ""

    def _concept(self, mention: Mention) -> tuple[str, str]:
        """The label of a word's clauses about its referent and those it brings, and its sense."""
        graph, main = self._graph, self._variables[mention.referent]
        clauses = self._said_by(mention.condition.tokens) if main else []
        taken = {*self._variables.values(), *self._times, *self._propositions}
        own = {main, *(c[1] for c in clauses if c[0] == "REF" and c[1] not in taken)}
        spelled = {value: name for name, value in reversed(graph.spellings(mention).items())}
        names, label, sense = {main: "X"}, list[str](), ""
        for operator, *arguments in sorted(
            clauses, key=lambda c: (c[0] != "Role", c[0] in spelled, c)
        ):
            if operator == "REF" or not {a for a in arguments if a[0] != '"'} <= own:
                continue
            if {*arguments} & {*CONSTANTS.values()} or (NOW in arguments and main in arguments):
                continue
            fields = [
                names.setdefault(a, chr(64 + len(names)))
                if a[0] != '"'
                else f'"{spelled.get(a[1:-1], a[1:-1])}"'
                for a in arguments
            ]
            if operator in spelled and _SENSE.match(arguments[0]) and not sense:
                sense = f"{spelled[operator]} {arguments[0]}"
                operator, fields[0] = "$", "#"
            label.append(" ".join((operator, *fields)))
        is_connected = any("X" in clause.split() for clause in label)
        return "|".join(label) if is_connected else "", sense
