"""C&C's view of categories and rules, which its own formats and depccg's share."""

import re
from collections.abc import Sequence
from functools import lru_cache
from xml.sax.saxutils import escape

from spacy_ccg.formats.origins import Origin, origin_fields
from spacy_ccg.grammar import Category, Node, Rule
from spacy_ccg.grammar.category import BACKWARD, PUNCTUATION, Conjunct, functor

XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

# All but the characters that XML 1.0 allows.
_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_XML_SPECIAL = re.compile(f'[&<>"\t\n\r]|{_NOT_XML.pattern}')
_ENTITIES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_NAMES = {rule: rule.value for rule in Rule} | {Rule.COORDINATION: "ba"}


@lru_cache(maxsize=4096)
def without_conj(category: Category) -> Category:
    r"""`X[conj]` is `X\X` there, and so coordination is backward application."""
    if isinstance(category, Conjunct):
        return functor(category.base, BACKWARD, category.base)
    return category


def rule_name(node: Node) -> str:
    """A binary change of type is `ltc` or `rtc` by the side of its mark, or else `conj`."""
    name = _NAMES[node.rule]
    if name != "tc":
        return name
    if isinstance(node.category, Conjunct):
        return "conj"
    return "rtc" if node.children[1].category in PUNCTUATION else "ltc"


def xml_text(text: str) -> str:
    """Text for an attribute or element. A character that XML cannot hold becomes U+FFFD."""
    return escape(_NOT_XML.sub("\ufffd", text), _ENTITIES) if _XML_SPECIAL.search(text) else text


def xml_origin(origin: Origin | None) -> str:
    """A record's origin as XML attributes, each after a space."""
    return "".join(f' {name}="{xml_text(value)}"' for name, value in origin_fields(origin).items())


def xml_texts(texts: Sequence[str]) -> Sequence[str]:
    """Escape many texts for XML. This is fast when none needs a change, as is usual."""
    return list(map(xml_text, texts)) if _XML_SPECIAL.search("".join(texts)) else texts
