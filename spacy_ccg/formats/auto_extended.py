"""depccg's AUTO with rule names, lemmas, entities and chunks, as ccg2lambda reads it."""

from spacy_ccg.formats.auto import escape, head_side, join_fragments
from spacy_ccg.formats.candc import rule_name, without_conj
from spacy_ccg.formats.downstream import for_downstream
from spacy_ccg.formats.entry import Entry, columns_of, each, nest, unspaced
from spacy_ccg.grammar import Derivation, Node


def write(entry: Entry) -> str:
    """Each of the n best gets its own two lines, under the same ID."""
    name = unspaced([entry.name])[0]
    return "".join(
        f"ID={name}, log probability={derivation.score or 0:.8f}\n{_tree(derivation)}\n"
        for derivation in entry.derivations
    )


def _tree(derivation: Derivation) -> str:
    words, lemmas, tags, chunks, entities = map(escape, columns_of(derivation))

    def leaf(node: Node) -> str:
        i = node.start
        fields = f"{words[i]} {lemmas[i]} {tags[i]} {entities[i]} {chunks[i]}"
        return f"(<L {node.category} {fields} {node.category}>)"

    trees = nest(derivation.made_nodes, leaf, _inner)
    return trees[0] if derivation.reason is None else join_fragments(trees, "FRAGMENTS fragments")


def _inner(node: Node, inside: str) -> str:
    fields = f"{rule_name(node)} {head_side(node)} {len(node.children)}"
    return f"(<T {without_conj(node.category)} {fields}> {inside} )"


FORMATS = {"auto_extended": each(for_downstream(write))}
