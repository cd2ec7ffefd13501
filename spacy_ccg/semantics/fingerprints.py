"""Names a formula by what it says, whatever its variables are called and its conjuncts' order."""

from collections.abc import Sequence
from hashlib import blake2b

from spacy_ccg.semantics.formulas import Formula


def fingerprint(formula: Formula, fixed: Sequence[str]) -> tuple[str, list[str]]:
    """A digest, and the free variables other than `fixed` in the order that the digest assumes."""
    numbers = {name: number for number, name in enumerate(fixed)}
    bound = set(fixed)

    def spelled(part: Formula) -> str:
        operator, parts, names = part
        if parts:
            bound.update(names)
            inside = ",".join(map(spelled, parts))
            return f"{operator}{sorted(numbers.get(name, -1) for name in names)}({inside})"
        return f"{operator}{[numbers.setdefault(name, len(numbers)) for name in names]}"

    text = spelled(_ordered(formula)[1])
    digest = blake2b(text.encode(), digest_size=8).hexdigest()
    return digest, [name for name in numbers if name not in bound]


def _ordered(formula: Formula) -> tuple[str, Formula]:
    """The formula's shape without variables, and the formula with conjuncts sorted by theirs."""
    parts = [_ordered(part) for part in formula.parts]
    if formula.operator == "and":
        parts.sort(key=lambda part: part[0])
    shape = f"{formula.operator}({','.join(shape for shape, _ in parts)})"
    return shape, formula._replace(parts=tuple(part for _, part in parts))
