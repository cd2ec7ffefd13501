"""depccg's AUTO with rule names, lemmas, entities and chunks, as ccg2lambda reads it."""

from spacy_ccg.formats.auto import escape, head_side, join_fragments
from spacy_ccg.formats.candc import rule_name, without_conj
from spacy_ccg.formats.entry import Entry, columns_of, unspaced
from spacy_ccg.grammar import Derivation


def write(entry: Entry) -> str:
    """Each of the n best gets its own two lines, under the same ID."""
    name = unspaced([entry.name])[0]
    return "".join(
        f"ID={name}, log probability={derivation.score or 0:.8f}\n{_tree(derivation)}\n"
        for derivation in entry.derivations
    )


def _tree(derivation: Derivation) -> str:
    words, lemmas, tags, chunks, entities = map(escape, columns_of(derivation))
    stack: list[str] = []
    for node in derivation.made_nodes:
        category, _, children, i, _ = node
        if children:
            inside = stack.pop() if len(children) == 1 else f"{stack.pop(-2)} {stack.pop()}"
            fields = f"{without_conj(category)} {rule_name(node)} {head_side(node)} {len(children)}"
            stack.append(f"(<T {fields}> {inside} )")
        else:
            fields = f"{words[i]} {lemmas[i]} {tags[i]} {entities[i]} {chunks[i]}"
            stack.append(f"(<L {category} {fields} {category}>)")
    return stack[0] if derivation.reason is None else join_fragments(stack, "FRAGMENTS fragments")
