"""First-order formulas, and their spelling for NLTK, TPTP and SMT-LIB."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

# The prefix of a predicate that holds inside a proposition or a possible world.
INSIDE = "in_"

# NLTK counts each link of a chain as a level, and refuses formulas with more than 200.
_LONGEST_CHAIN = 24
_UNSAFE = re.compile("[^a-z0-9_]")


class Formula(NamedTuple):
    """An operator over formulas; a quantifier, with `names`; or a predicate or "=" over `names`."""

    operator: str
    parts: tuple[Any, ...] = ()
    names: Sequence[str] = ()

    def atoms(self) -> Iterator[Formula]:
        """Each use of a predicate."""
        if not self.parts and self.operator not in ("=", "and"):
            yield self
        for part in self.parts:
            yield from part.atoms()


@lru_cache(maxsize=65536)
def symbol(prefix: str, word: str) -> str:
    """A predicate that every prover takes. Any other character becomes X and its number."""
    return f"{prefix}_{_UNSAFE.sub(lambda match: f'X{ord(match[0]):x}_', word.replace('~', '_'))}"


def atom(predicate: str, *arguments: str) -> Formula:
    """A predicate of some variables."""
    return Formula(predicate, (), arguments)


def equal(one: str, other: str) -> Formula:
    """Two variables are equal."""
    return atom("=", one, other)


def conjunction(parts: Sequence[Formula]) -> Formula:
    """All hold. Without any, this is true."""
    if len(parts) > _LONGEST_CHAIN:
        starts = range(0, len(parts), _LONGEST_CHAIN)
        return conjunction([conjunction(parts[at : at + _LONGEST_CHAIN]) for at in starts])
    return parts[0] if len(parts) == 1 else Formula("and", tuple(parts))


def exists(names: Sequence[str], body: Formula) -> Formula:
    """The body holds of some things."""
    return Formula("exists", (body,), names) if names else body


def forall(names: Sequence[str], condition: Formula, consequence: Formula) -> Formula:
    """Any things that meet the condition meet the consequence."""
    body = Formula("implies", (condition, consequence))
    return Formula("forall", (body,), names) if names else body


class Syntax(NamedTuple):
    """How a reader wants formulas. Each function takes strings."""

    true: str
    predicate: Callable[[str, Sequence[str]], str]
    connective: Callable[[str, Sequence[str]], str]
    quantifier: Callable[[str, Sequence[str], str], str]

    def spell(self, formula: Formula) -> str:
        """The formula as text."""
        operator, parts, names = formula
        if not parts:
            return self.predicate(operator, names) if names else self.true
        texts = list(map(self.spell, parts))
        return (
            self.quantifier(operator, names, *texts) if names else self.connective(operator, texts)
        )


def _applied(name: str, arguments: Sequence[str]) -> str:
    return f"({' = '.join(arguments)})" if name == "=" else f"{name}({','.join(arguments)})"


def _infix(negation: str, implication: str) -> Callable[[str, Sequence[str]], str]:
    signs = {"and": " & ", "or": " | ", "implies": implication}
    return lambda op, texts: (
        f"{negation}({texts[0]})" if op == "not" else f"({signs[op].join(texts)})"
    )


def _prefix(name: str, arguments: Sequence[str]) -> str:
    return f"({'=>' if name == 'implies' else name} {' '.join(arguments)})"


NLTK = Syntax(
    "(all z.(z = z))",
    _applied,
    _infix("-", " -> "),
    lambda op, names, body: f"({op.removeprefix('for')} {' '.join(names)}.{body})",
)
TPTP = Syntax(
    "$true",
    lambda name, arguments: _applied(name, [argument.upper() for argument in arguments]),
    _infix("~", " => "),
    lambda op, names, body: (
        f"({'?' if op == 'exists' else '!'}[{','.join(names).upper()}]: {body})"
    ),
)
SMT_LIB = Syntax(
    "true",
    _prefix,
    _prefix,
    lambda op, names, body: f"({op} ({' '.join(f'({name} Thing)' for name in names)}) {body})",
)
