"""Grammatical relations as C&C prints them: `(ncsubj called_3 Barnum_2 _)`, counting from 0."""

from spacy_ccg.analysis.relations import relations
from spacy_ccg.formats.entry import Entry, columns_of, each, unspaced

_SUBTYPE_LAST = frozenset({"ncsubj", "xsubj", "csubj"})
_SUBTYPE_FIRST = frozenset({"ncmod", "xmod", "cmod", "xcomp", "ccomp", "ta"})


def write(entry: Entry) -> str:
    """The best derivation's relations, then its words, and a blank line."""
    best = entry.derivations[0]
    words = [f"{word}_{number}" for number, word in enumerate(unspaced(best.words))]
    lines = []
    for name, head, dependent, subtype in relations(best):
        pair = words[head] if dependent is None else f"{words[head]} {words[dependent]}"
        label = words[subtype] if isinstance(subtype, int) else subtype or "_"
        if name in _SUBTYPE_FIRST:
            pair = f"{label} {pair}"
        elif name in _SUBTYPE_LAST:
            # That place is for the underlying relation, so a marker has none.
            pair = f"{pair} {'obj' if subtype == 'obj' else '_'}"
        lines.append(f"({name} {pair})\n")
    rows = zip(*map(unspaced, columns_of(best)), best.supertags, strict=True)
    return f"{''.join(lines)}<c> {' '.join(map('|'.join, rows))}\n\n"


FORMATS = {"grs": each(write)}
