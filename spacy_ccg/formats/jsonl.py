"""Our own lossless format: one JSON object a line, for each sentence."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.entry import Entry, each, placeholder
from spacy_ccg.formats.lines import Line, OnFault, refuse
from spacy_ccg.formats.origins import Origin
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.combinators import COMBINATORS
from spacy_ccg.grammar.derivation import FRAGMENTS
from spacy_ccg.grammar.rules import UNARY_RULES

VERSION = 1

_COLUMNS = ("words", "tags", "lemmas", "entities", "chunks")
_LINE_BREAK = re.compile("[\x85\u2028\u2029]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_make, _FRAGMENTS = tuple.__new__, Rule.FRAGMENTS
_dumps = json.JSONEncoder(ensure_ascii=False).encode
_string = lru_cache(maxsize=4096)(_dumps)


def write(entry: Entry) -> str:
    """The best derivation is at the top level, and any others are under "alternatives"."""
    best, *others = entry.derivations
    sentence = {"version": VERSION, "id": entry.name, **{c: getattr(best, c) for c in _COLUMNS}}
    if entry.origin is not None:
        sentence["origin"] = entry.origin._asdict()
    alternatives = ", ".join([f"{{{_analysis(other)}}}" for other in others])
    line = f'{_dumps(sentence)[:-1]}, {_analysis(best)}, "alternatives": [{alternatives}]}}'
    # Python's splitlines, among others, would break the line at these.
    return _LINE_BREAK.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _analysis(derivation: Derivation) -> str:
    """An object's members. Encoding each category once is much faster than nested dicts."""
    stack: list[str] = []
    for category, rule, children, start, end in derivation.nodes:
        inside = ""
        if children:
            inside = ", ".join(stack[-len(children) :])
            del stack[-len(children) :]
        stack.append(
            f'{_opening(category, rule)}, "start": {start}, "end": {end}, "children": [{inside}]}}'
        )
    found = [
        f'{{"predicate": {predicate}, "category": {_string(category)}, "slot": {slot}, '
        f'"argument": {argument}}}'
        for predicate, category, slot, argument in dependencies(derivation)
    ]
    fields = {
        name: getattr(derivation, name) for name in ("status", "reason", "score", "supertags")
    }
    if derivation.confidence is not None:
        fields["confidence"] = round(derivation.confidence, 4)
        fields["supertag_confidences"] = [round(c, 4) for c in derivation.supertag_confidences]
    return f'{_dumps(fields)[1:-1]}, "dependencies": [{", ".join(found)}], "root": {stack[0]}'


@lru_cache(maxsize=16384)
def _opening(category: Category, rule: Rule) -> str:
    return _dumps({"category": category, "rule": rule})[:-1]


def read(lines: Iterable[Line], source: object, on_fault: OnFault = refuse) -> Iterator[Entry]:
    """Supertags and dependencies are not read: they follow from the tree.

    If `on_fault` returns, the record of a bad line is empty.
    """
    for count, (number, text) in enumerate((line for line in lines if line[1].strip()), 1):
        try:
            yield _entry(decode(text))
            continue
        except KeyError as error:
            fault = InputError(source, number, f"the field {error} is missing")
        except CCGError as error:
            fault = InputError(source, number, error)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            fault = InputError(source, number, f"not a record of ours: {error}")
        on_fault(fault)
        yield placeholder(str(count), (), fault)


def decode(text: str) -> Any:
    """`json.loads`, which also refuses the escapes that stand for no character."""
    value = json.loads(text)
    if "\\u" in text and _SURROGATE.search(_dumps(value)):
        raise CCGError("it holds a lone surrogate, which is no character")
    return value


def _entry(record: dict[str, Any]) -> Entry:
    if record["version"] > VERSION:
        raise CCGError("it comes from a later spacy_ccg; upgrade to read it")
    words, *columns = (tuple(record[name]) for name in _COLUMNS)
    if {*map(type, chain(words, *columns, [record["id"]]))} != {str} or not all(words):
        raise CCGError("the id, the words and their tags must be strings, and no word empty")
    if any(len(column) not in (0, len(words)) for column in columns):
        raise CCGError("a list of tags does not match the words")
    named: dict[str, Any] = dict(zip(_COLUMNS[1:], columns, strict=True))
    derivations = [_derivation(own, words, named) for own in (record, *record["alternatives"])]
    origin = record.get("origin")
    return Entry(record["id"], derivations, origin=Origin.from_dict(origin) if origin else None)


def _derivation(analysis: dict[str, Any], words: tuple[str, ...], columns: Any) -> Derivation:
    root = _node(analysis["root"], 0)
    if root.end != len(words):
        raise CCGError("the tree's leaves do not match the words")
    if (root.rule is Rule.FRAGMENTS) != isinstance(analysis["reason"], str):
        raise CCGError("fragments, and nothing else, must have a reason")
    if not math.isfinite(analysis["score"] or 0):
        raise CCGError("the score must be a finite number, or null")
    score, confidence = (
        None if value is None else float(value)
        for value in (analysis["score"], analysis.get("confidence"))
    )
    by_word = tuple(map(float, analysis.get("supertag_confidences", ())))
    if not all(0 <= value <= 1 for value in (confidence or 0, *by_word)):
        raise CCGError("a confidence must be from 0 to 1")
    if len(by_word) not in (0, len(words)):
        raise CCGError("the supertags' confidences do not match the words")
    confidences: dict[str, Any] = {"confidence": confidence, "supertag_confidences": by_word}
    return Derivation(words, root, score, analysis["reason"], **columns, **confidences)


def _node(fields: dict[str, Any], start: int) -> Node:
    """The speed of a search is mostly this function's, so the usual nodes take short ways."""
    below = fields["children"]
    if not below:
        category, rule = _checked(fields["category"], fields["rule"])
        if fields["start"] != start:
            raise CCGError("the tree's leaves do not match the words")
        return _make(Node, (category, rule, (), start, start + (rule is not _FRAGMENTS)))
    first = _node(below[0], start)
    if len(below) == 2:
        last = _node(below[1], first[4])
        category, rule = _checked(fields["category"], fields["rule"], first[0], last[0])
        return _make(Node, (category, rule, (first, last), start, last[4]))
    children = [first]
    for child in below[1:]:
        children.append(_node(child, children[-1].end))
    inputs = [child.category for child in children]
    # Rows of fragments are long and never come again, so they stay out of the cache.
    check = _checked if len(inputs) == 1 else _checked.__wrapped__
    return Node.over(*check(fields["category"], fields["rule"], *inputs), *children)


@lru_cache(maxsize=32768)
def _checked(text: str, name: str, *inputs: Category) -> tuple[Category, Rule]:
    """A node's category and rule, if these can stand over the categories of its children."""
    rule, category = Rule(name), Category(text)
    expected = 0 if rule is Rule.LEAF else 1 if rule in UNARY_RULES else 2
    if len(inputs) != expected and rule is not Rule.FRAGMENTS:
        raise CCGError(f"a node with the rule {rule!r} needs {expected} children")
    if rule in COMBINATORS and COMBINATORS[rule](*inputs) is None:
        raise CCGError(f"the rule {rule!r} cannot make the node {category}")
    if FRAGMENTS in inputs:
        raise CCGError("fragments can only be at the top of a tree")
    return FRAGMENTS if rule is Rule.FRAGMENTS else category, rule


FORMATS = {"json": each(write)}
