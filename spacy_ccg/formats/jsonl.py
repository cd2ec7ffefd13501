"""Our own lossless format: one JSON object a line, for each sentence."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.errors import CCGError
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.lines import Line, at_line
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.combinators import COMBINATORS
from spacy_ccg.grammar.rules import UNARY_RULES

VERSION = 1


def write(entry: Entry) -> str:
    """The best derivation is at the top level, and any others are under "alternatives"."""
    best, *others = entry.derivations
    record = {
        "version": VERSION,
        "id": entry.name,
        "words": best.words,
        "tags": best.tags,
        "lemmas": best.lemmas,
        **_analysis(best),
        "alternatives": [_analysis(other) for other in others],
    }
    line = json.dumps(record, ensure_ascii=False)
    # Python's splitlines, among others, would break the line at these.
    return line.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}) + "\n"


def _analysis(derivation: Derivation) -> dict[str, Any]:
    stack: list[dict[str, Any]] = []
    for node in derivation.root.postorder():
        first = len(stack) - len(node.children)
        fields = {
            "category": node.category,
            "rule": node.rule,
            "start": node.start,
            "end": node.end,
        }
        stack[first:] = [fields | {"children": stack[first:]}]
    return {
        "status": derivation.status,
        "reason": derivation.reason,
        "score": derivation.score,
        "supertags": derivation.supertags,
        "dependencies": [dependency._asdict() for dependency in dependencies(derivation)],
        "root": stack[0],
    }


def read(lines: Iterable[Line], source: object) -> Iterator[Entry]:
    """Supertags and dependencies are not read: they follow from the tree."""
    for number, text in lines:
        if not text.strip():
            continue
        with at_line(source, number):
            try:
                entry = _entry(json.loads(text))
            except CCGError:
                raise
            except KeyError as error:
                raise CCGError(f"the field {error} is missing") from None
            except (TypeError, ValueError, RecursionError) as error:
                raise CCGError(f"not a record of ours: {error}") from None
        yield entry


def _entry(record: dict[str, Any]) -> Entry:
    if record["version"] > VERSION:
        raise CCGError("it comes from a later spacy_ccg; upgrade to read it")
    words, tags, lemmas = (tuple(record[name]) for name in ("words", "tags", "lemmas"))
    derivations = []
    for analysis in (record, *record["alternatives"]):
        root = _node(analysis["root"])
        if [leaf.start for leaf in root.leaves()] != list(range(len(words))):
            raise CCGError("the tree's leaves do not match the words")
        derivations.append(
            Derivation(words, root, analysis["score"], analysis["reason"], tags, lemmas)
        )
    return Entry(record["id"], derivations)


def _node(fields: dict[str, Any]) -> Node:
    rule, category = Rule(fields["rule"]), Category(fields["category"])
    children = tuple(map(_node, fields["children"]))
    expected = 0 if rule is Rule.LEAF else 1 if rule in UNARY_RULES else 2
    if len(children) != expected and rule is not Rule.FRAGMENTS:
        raise CCGError(f"a node with the rule {rule!r} needs {expected} children")
    if rule in COMBINATORS and COMBINATORS[rule](*(child.category for child in children)) is None:
        raise CCGError(f"the rule {rule!r} cannot make the node {category}")
    return Node(category, rule, children, fields["start"], fields["end"])
