"""Jigg's XML, as ccg2lambda reads it."""

import re
from functools import lru_cache

from spacy_ccg.formats.candc import XML_DECLARATION, rule_name, without_conj, xml_origin, xml_texts
from spacy_ccg.formats.downstream import for_downstream
from spacy_ccg.formats.entry import Entry, columns_of, each
from spacy_ccg.grammar import Category, Derivation


def write(entry: Entry) -> str:
    """The n best are several `<ccg>` in one sentence. That of fragments names several roots."""
    best, name = entry.derivations[0], f"s{entry.number - 1}"
    rows = enumerate(zip(best.supertags, *map(xml_texts, columns_of(best)), strict=True))
    lines = [f'<sentence id="{name}"{xml_origin(entry.origin)}>\n<tokens>\n']
    lines += [
        f'<token start="{i}" cat="{category}" id="{name}_{i}" pos="{tag}" entity="{entity}" '
        f'chunk="{chunk}" surf="{word}" base="{lemma}"/>\n'
        for i, (category, word, lemma, tag, chunk, entity) in rows
    ]
    lines.append("</tokens>\n")
    first = 0
    for rank, derivation in enumerate(entry.derivations):
        lines.append(_ccg(derivation, name, rank, first))
        first += len(derivation.nodes)
    return "".join(lines) + "</sentence>\n"


def _ccg(derivation: Derivation, name: str, rank: int, first: int) -> str:
    spans, stack = [], list[str]()
    for number, node in enumerate(derivation.made_nodes, first):
        category, _, children, start, end = node
        if children:
            below = stack.pop() if len(children) == 1 else f"{stack.pop(-2)} {stack.pop()}"
            link = f'child="{below}" rule="{rule_name(node)}"'
        else:
            link = f'terminal="{name}_{start}"'
        stack.append(f"{name}_sp{number}")
        spans.append(
            f'<span category="{_spelled(category)}" id="{stack[-1]}" {link} '
            f'begin="{start}" end="{end}"'
        )
    fields = "" if derivation.score is None else f' score="{derivation.score:.6f}"'
    if derivation.reason is None:
        spans[-1] += ' root="true"'
    else:
        fields += ' status="fragments"'
    body = "".join(f"{span}/>\n" for span in reversed(spans))
    return f'<ccg id="{name}_ccg{rank}" root="{" ".join(stack)}"{fields}>\n{body}</ccg>\n'


@lru_cache(maxsize=4096)
def _spelled(category: Category) -> str:
    return re.sub(r"\[(\w+)\]", r"[\1=true]", without_conj(category))


_OPENING = f"{XML_DECLARATION}<root>\n<document>\n<sentences>\n"
FORMATS = {
    "jigg_xml": each(for_downstream(write), _OPENING, "</sentences>\n</document>\n</root>\n")
}
