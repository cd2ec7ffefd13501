"""CCGbank's AUTO format: an `ID=` line, then the tree on one line."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.entry import UNKNOWN_TAG, Entry, each, placeholder, tags_of, unspaced
from spacy_ccg.formats.lines import Line, OnFault, at_line, refuse
from spacy_ccg.formats.origins import Origin, origin_fields
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import BACKWARD, CONJ, FORWARD, conjunct, functor
from spacy_ccg.grammar.coindexation import passes_head
from spacy_ccg.grammar.combinators import COMPOSITIONS, COORDINATORS, LINKS, infer_rule
from spacy_ccg.grammar.derivation import FRAGMENTS

MAX_DEPTH = 1000

_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "<": "-LAB-", ">": "-RAB-"}
_ESCAPES |= {"[": "-LSB-", "]": "-RSB-"}
_ESCAPE = str.maketrans(_ESCAPES)
_BRACKET = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")
_UNESCAPES = {escaped: character for character, escaped in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_UNESCAPES))
# CCGbank has no quotation marks, and its readers refuse their categories. Brackets stand in.
_STAND_INS: dict[str, str] = {"LQU": "LRB", "RQU": "RRB"}
QUOTE_MARKS = "\"'`“”‘’«»„"
_OURS = "PARSER=spacy_ccg"
# What depccg and EasyCCG write for a sentence that they cannot parse.
_FAILURE = re.compile(r"\(<L NP (?:(XX|POS) \1 FAILED NP|NN NN fail N)>\)")
_ORIGIN = re.compile(r" origin_([a-z]+)=(\S*)")
_TYPOS = {r"((S[b]\NP)/NP)/": r"(S[b]\NP)/NP"}
# A tree is cut before each node. A piece is one node's label, and any brackets that close after it.
_BEFORE_NODE = re.compile(r"\(<(?=[TL] )")
_INNER = re.compile(r"T (\S+) \d (\d)>([\s)]*)")
_LEAF = re.compile(r"L (\S+) (\S+) \S+ (\S+) \S+?>\)([\s)]*)")


def write(entry: Entry) -> str:
    """Each of the n best gets its own two lines, under the same ID."""
    lines, fields = [], origin_fields(entry.origin).items()
    origin = "".join(f" {name}={_quoted(value)}" for name, value in fields)
    for derivation in entry.derivations:
        header = f"ID={unspaced([entry.name])[0]} {_OURS} NUMPARSE={len(entry.derivations)}"
        if derivation.score is not None:
            header += f" SCORE={derivation.score:.3f}"
        header += origin
        if derivation.reason is not None:
            header += f" STATUS=fragments REASON={' '.join(derivation.reason.split())}"
        lines += [header, _tree(derivation)]
    return "\n".join(lines) + "\n"


def _quoted(value: str) -> str:
    return value if value.isascii() and value.isalnum() else quote(value)


def escape(words: Sequence[str]) -> Sequence[str]:
    """Words without white space, and with `-LRB-` and its kin for brackets."""
    words = unspaced(words)
    return [word.translate(_ESCAPE) for word in words] if _BRACKET.search("".join(words)) else words


def _tree(derivation: Derivation) -> str:
    """This is most of what `spacy-ccg parse` adds to parsing, so it avoids a call for each node."""
    words, tags = escape(derivation.words), escape(tags_of(derivation))
    trees: list[str] = []
    for node in derivation.made_nodes:
        category, rule, children, start, _ = node
        if not children:
            label, tag = _label(category), tags[start]
            trees.append(f"(<L {label} {tag} {tag} {words[start]} {label}>)")
        elif len(children) == 1:
            trees[-1] = f"(<T {_label(category)} 0 1> {trees[-1]} )"
        else:
            left, right = children
            opening = _opening(category, rule, left[0], left[1], right[0], right[1])
            last = trees.pop()
            trees[-1] = f"{opening} {trees[-1]} {last} )"
    return trees[0] if derivation.status == "complete" else join_fragments(trees, FRAGMENTS)


@lru_cache(maxsize=32768)
def _opening(category: Category, rule: Rule, *below: Any) -> str:
    """A binary node's label, from its own category and rule and those of each child."""
    children = (Node(below[at], below[at + 1], (), 0, 0) for at in (0, 2))
    return f"(<T {_label(category)} {head_side(Node.over(category, rule, *children))} 2>"


@lru_cache(maxsize=4096)
def _label(category: Category) -> str:
    return _STAND_INS.get(category, str(category))


def join_fragments(pieces: Sequence[str], label: str) -> str:
    """The format has only binary nodes. Halving keeps them shallow however many there are."""
    if len(pieces) > 2:
        halves = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        pieces = [half[0] if len(half) == 1 else join_fragments(half, label) for half in halves]
    return " ".join([f"(<T {label} 0 {len(pieces)}>", *pieces, ")"])


def head_side(node: Node) -> int:
    """The linguistic head: the functor, unless it is a modifier, a determiner or type-raised."""
    if composition := COMPOSITIONS.get(node.rule):
        side = 0 if composition.slash == FORWARD else 1
        primary = node.children[side]
        return 1 - side if passes_head(primary.category) or primary.rule == "tr" else side
    first = node.children[0].category
    if node.rule == "rp" or len(node.children) == 1:
        return 0
    return int(first in LINKS)


def read(lines: Iterable[Line], source: object, on_fault: OnFault = refuse) -> Iterator[Entry]:
    """Read CCGbank's files, depccg's and ours. Trees in a row under one ID are an n-best list.

    If `on_fault` returns, the record of a bad tree is empty. So is that of a parser's failure.
    """
    entry: Entry | None = None
    count = 0
    for header, (number, text) in _headed(lines):
        try:
            with at_line(source, number):
                derivation, origin = _read_record(header, text), _origin(header)
        except InputError as fault:
            on_fault(fault)
            derivation, origin = placeholder("", (), fault).derivations[0], None
        name = header[3:].partition(" ")[0].rstrip(",") if header else str(count + 1)
        if entry is not None and header and _continues(entry, name, header, derivation):
            entry.derivations.append(derivation)
        else:
            if entry is not None:
                yield entry
            entry, count = Entry(name, [derivation], origin=origin), count + 1
    if entry is not None:
        yield entry


def _headed(lines: Iterable[Line]) -> Iterator[tuple[str, Line]]:
    """Each `ID=` line with its tree's line. Either may be empty."""
    header, place = "", 0
    for number, text in lines:
        text = text.strip()
        if text[:3].upper() == "ID=":
            if header:
                yield header, (place, "")
            header, place = text, number
        elif text and not text.startswith("#"):
            yield header, (number, text)
            header = ""
    if header:
        yield header, (place, "")


def _read_record(header: str, text: str) -> Derivation:
    if not text:
        raise CCGError("this ID has no tree after it")
    if _FAILURE.fullmatch(text) and _OURS not in header:
        return placeholder("", (), "the parser that wrote the file found none").derivations[0]
    return _with_header(_read_tree(text), header)


def _origin(header: str) -> Origin | None:
    fields = _ORIGIN.findall(header.partition(" STATUS=")[0])
    return Origin.from_dict({n: unquote(value) for n, value in fields}) if fields else None


def unescape(word: str) -> str:
    """Turn `-LRB-` and its kin back into brackets."""
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], word)


def _continues(entry: Entry, name: str, header: str, derivation: Derivation) -> bool:
    stated = re.search(r"NUMPARSE=([0-9]{1,9})", header)
    is_full = stated is not None and len(entry.derivations) >= int(stated[1])
    return (
        not is_full and name == entry.name and () != derivation.words == entry.derivations[0].words
    )


def _with_header(derivation: Derivation, header: str) -> Derivation:
    score = re.search(r"(?:SCORE|Prob|probability)=(-?\d+(?:\.\d+)?(?:e-?\d+)?)", header)
    reason = header.partition("REASON=")[2] or "the file gives only fragments"
    return replace(
        derivation,
        score=float(score[1]) if score and math.isfinite(float(score[1])) else None,
        reason=reason if derivation.status == "fragments" else None,
    )


def _read_tree(text: str) -> Derivation:
    """The speed of a search is mostly this loop's, so all that can be is cached."""
    before, *pieces = _BEFORE_NODE.split(text)
    if before:
        raise CCGError(f"not an AUTO tree: {before[:30]!r}")
    words: list[str] = []
    tags: list[str] = []
    opened: list[tuple[Category, int, int]] = []
    nodes: list[Node] = []
    make, leaf = tuple.__new__, Rule.LEAF
    for category, arity, word, tag, closing in map(_read_piece, pieces):
        if word:
            place = len(words)
            nodes.append(make(Node, (category, leaf, (), place, place + 1)))
            words.append(word)
            tags.append(tag)
        else:
            opened.append((category, arity, len(nodes)))
            if len(opened) > MAX_DEPTH:
                raise CCGError(f"the tree is more than {MAX_DEPTH:,} nodes deep")
        while closing:
            if not opened:
                raise CCGError("a bracket closes no node")
            (category, arity, first), closing = opened.pop(), closing - 1
            if len(nodes) - first != arity:
                found = len(nodes) - first
                raise CCGError(
                    f"the node {category} says that it has {arity} children and has {found}"
                )
            if category == FRAGMENTS:
                nodes[first:] = [_fragments(nodes[first:])]
            elif arity == 2:
                right, left = nodes.pop(), nodes[-1]
                category, rule = _made(category, left[0], right[0])
                nodes[-1] = make(Node, (category, rule, (left, right), left[3], right[4]))
            else:
                child = nodes[-1]
                category, rule = _made(category, child[0])
                nodes[-1] = make(Node, (category, rule, (child,), child[3], child[4]))
    if opened or len(nodes) != 1:
        raise CCGError("the tree is not closed" if opened else "there is more than one tree")
    return Derivation(tuple(words), nodes[0], tags=tuple(tags))


@lru_cache(maxsize=32768)
def _read_piece(text: str) -> tuple[Category, int, str, str, int]:
    """The category, the number of children, any word and tag, and how many nodes end here."""
    if inner := _INNER.fullmatch(text):
        category, arity = _category(inner[1]), int(inner[2])
        if arity > 2 or (arity == 0 and category != FRAGMENTS):
            raise CCGError(f"the node {category} cannot have {arity} children")
        return category, arity, "", "", inner[3].count(")")
    leaf = _LEAF.fullmatch(text)
    if leaf is None:
        raise CCGError(f"not a node of an AUTO tree: {'(<' + text[:60]!r}")
    category, tag, word = _category(leaf[1]), leaf[2], unescape(leaf[3])
    if category in ("LRB", "RRB") and not word.strip(QUOTE_MARKS):
        category = Category(f"{category[0]}QU")
    # Other parsers write POS for no tag, which is also the Penn tag of a possessive's "'s".
    is_unknown = tag == UNKNOWN_TAG or (tag == "POS" and word[0] not in "'’")
    return category, 0, word, "" if is_unknown else tag, leaf[4].count(")")


def _category(text: str) -> Category:
    return Category(_TYPOS.get(text, text))


def _fragments(children: list[Node]) -> Node:
    nested = (c.children if c.rule is Rule.FRAGMENTS else (c,) for c in children)
    return Node.fragments([piece for pieces in nested for piece in pieces])


@lru_cache(maxsize=32768)
def _made(category: Category, *inputs: Category) -> tuple[Category, Rule]:
    """A node's category and rule. C&C and depccg write X[conj] as X\\X."""
    if FRAGMENTS in inputs:
        raise CCGError(f"{FRAGMENTS} can only be at the top of a tree")
    if len(inputs) == 2 and _is_conjunct(category, *inputs):
        category = conjunct(inputs[1])
    return category, infer_rule(category, *inputs)


def _is_conjunct(category: Category, link: Category, phrase: Category) -> bool:
    r"""After a comma the features must stay, since `, S[ng]\NP ⇒ (S\NP)\(S\NP)` is an adjunct."""
    if link not in COORDINATORS:
        return False
    coordinated = functor(phrase, BACKWARD, phrase)
    if link == CONJ:
        return category.shape == coordinated.shape
    return category.replace("[nb]", "") == coordinated.replace("[nb]", "")


FORMATS = {"auto": each(write, needs_lemmas=False)}
