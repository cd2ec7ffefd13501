"""The Prolog terms that Boxer and LangPro read."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from spacy_ccg.formats.candc import rule_name, without_conj
from spacy_ccg.formats.downstream import for_downstream
from spacy_ccg.formats.entry import Entry, columns_of, each, pieces_of
from spacy_ccg.grammar import Category, Derivation, Node
from spacy_ccg.grammar.category import BACKWARD, FORWARD, Conjunct, Functor, functor
from spacy_ccg.grammar.unification import unify

_HEADER = """\
:- encoding(utf8).
:- op(601, xfx, (/)).
:- op(601, xfx, (\\)).
:- multifile ccg/2, id/2.
:- discontiguous ccg/2, id/2, fragments/2.

"""
_MARKS = {".": "period", ",": "comma", ":": "colon", ";": "semi"}
_CROSSED = {"fx": "fxc", "bx": "bxc", "gfx": "gfxc", "gbx": "gbxc"}
_SPECIAL = re.compile(r"[\\'\x00-\x1f\x7f-\x9f]")


def write(entry: Entry) -> str:
    """`ccg(N, Tree)` for the nth sentence's best derivation, or else `fragments(N, Trees)`."""
    best, number = entry.derivations[0], entry.number
    trees = ",\n".join(_terms(best))
    if best.reason is None:
        return f"ccg({number},\n{trees}).\n\n"
    return f"fragments({number}, [\n{trees}]).\n\n"


def _terms(derivation: Derivation) -> Iterator[str]:
    leaves = list(map("', '".join, zip(*map(quoted, columns_of(derivation)), strict=True)))
    for piece in pieces_of(derivation):
        # Top-down, with a stack in place of recursion. A string is text that is ready.
        parts: list[str] = []
        pending: list[tuple[Node, Category] | str] = [(piece, without_conj(piece.category))]
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                parts.append(item)
                continue
            node, category = item
            if not node.children:
                parts.append(f"t({_term(category)}, '{leaves[node.start]}')")
                continue
            left, right = node.children[0], node.children[-1]
            is_conjunct = isinstance(node.category, Conjunct)
            opening, first, second = _node(
                rule_name(node), category, is_conjunct, left.category, right.category
            )
            parts.append(opening)
            pending += (
                (")", (left, first))
                if left is right
                else (")", (right, second), ",\n", (left, first))
            )
        yield "".join(parts)


@lru_cache(maxsize=16384)
def _node(
    rule: str, category: Category, is_conjunct: bool, left: Category, right: Category
) -> tuple[str, Category, Category]:
    """How a node's term opens, and its children's categories with the features that it fills in."""
    left, right = without_conj(left), without_conj(right)
    if rule == "fa":
        left = unify(left, functor(category, FORWARD, right)) or left
    elif rule == "ba":
        right = unify(right, functor(category, BACKWARD, left)) or right
    elif rule == "lp":
        right = category
    elif rule == "rp":
        left = category
    fields = [_term(category)]
    if rule in ("lex", "conj"):
        fields.append(
            _term(category.argument if is_conjunct and isinstance(category, Functor) else right)
        )
    elif rule.startswith("g"):
        fields.append("2")
    return (
        f"{'lx' if rule == 'lex' else _CROSSED.get(rule, rule)}({', '.join(fields)},\n",
        left,
        right,
    )


@lru_cache(maxsize=4096)
def _term(category: Category) -> str:
    if isinstance(category, Functor):
        parts = (
            f"({_term(p)})" if isinstance(p, Functor) else _term(p)
            for p in (category.result, category.argument)
        )
        return category.slash.join(parts)
    (atom,) = category.atoms()
    name = _MARKS.get(atom.name, atom.name.lower())
    return f"{name}:{atom.feature.lower() or '_'}" if atom.feature or name == "s" else name


def quoted(texts: Sequence[str]) -> Sequence[str]:
    """Escape texts for use between a Prolog atom's quotes."""

    def escape(match: re.Match[str]) -> str:
        return f"\\{match[0]}" if match[0] in "\\'" else f"\\x{ord(match[0]):x}\\"

    return (
        [_SPECIAL.sub(escape, text) for text in texts] if _SPECIAL.search("".join(texts)) else texts
    )


FORMATS = {"prolog": each(for_downstream(write), _HEADER)}
