"""C&C's XML, as ccg2lambda reads it."""

from spacy_ccg.formats.candc import (
    XML_DECLARATION,
    rule_name,
    without_conj,
    xml_origin,
    xml_text,
    xml_texts,
)
from spacy_ccg.formats.downstream import for_downstream
from spacy_ccg.formats.entry import Entry, columns_of, each, nest
from spacy_ccg.grammar import Derivation, Node


def write(entry: Entry) -> str:
    """One `<ccg>` for each of the n best. Fragments stand side by side in theirs."""
    trees = []
    for rank, derivation in enumerate(entry.derivations, 1):
        fields = f'sentence="{xml_text(entry.name)}" id="{rank}"{xml_origin(entry.origin)}'
        if derivation.reason is not None:
            fields += f' status="fragments" reason="{xml_text(derivation.reason)}"'
        trees.append(f"<ccg {fields}>\n{_trees(derivation)}</ccg>\n")
    return "".join(trees)


def _trees(derivation: Derivation) -> str:
    words, lemmas, tags, chunks, entities = map(xml_texts, columns_of(derivation))

    def leaf(node: Node) -> str:
        i = node.start
        return (
            f'<lf start="{i}" span="1" word="{words[i]}" lemma="{lemmas[i]}" pos="{tags[i]}" '
            f'chunk="{chunks[i]}" entity="{entities[i]}" cat="{node.category}"/>\n'
        )

    return "".join(nest(derivation.made_nodes, leaf, _inner, between=""))


def _inner(node: Node, inside: str) -> str:
    return f'<rule type="{rule_name(node)}" cat="{without_conj(node.category)}">\n{inside}</rule>\n'


FORMATS = {"xml": each(for_downstream(write), f"{XML_DECLARATION}<candc>\n", "</candc>\n")}
