"""DRSs in Boxer's XML."""

from collections.abc import Iterator

from spacy_ccg.formats.boxer import TAG_NAMES, tagged_words, term_of
from spacy_ccg.formats.candc import XML_DECLARATION, xml_text
from spacy_ccg.formats.texts import Text, each_text
from spacy_ccg.semantics import DRS


def write(text: Text) -> str:
    """An `<xdrs>`. A word's id starts with the text's number, to be unique."""
    reason = f' incomplete="{xml_text(text.drs.reason)}"' if text.drs.reason else ""
    lines, indexes = [f'<xdrs xml:id="xdrs{text.number}"{reason}>', "<taggedtokens>"], []
    for index, tags in tagged_words(text):
        pairs, key = zip(TAG_NAMES, tags, strict=True), f"i{text.number}-{index}"
        inside = "".join(f'<tag type="{name}">{xml_text(tag)}</tag>' for name, tag in pairs)
        lines.append(f'<tagtoken xml:id="{key}"><tags>{inside}</tags></tagtoken>')
        indexes.append(f'<index pos="{index % 1000}">{key}</index>')
    return "\n".join([*lines, "</taggedtokens>", *_box(text.drs, indexes), "</xdrs>\n"])


def _box(drs: DRS, indexes: list[str]) -> Iterator[str]:
    def at(tokens: tuple[int, ...]) -> str:
        return f"<indexlist>{''.join([indexes[token] for token in tokens])}</indexlist>"

    yield '<drs type="normal"><domain>'
    yield from (f'<dr name="{r.name}">{at(r.tokens)}</dr>' for r in drs.referents)
    yield "</domain><conds>"
    for condition in drs.conditions:
        name, referents, fields = term_of(condition)
        keys = ["arg1", "arg2"] if referents[1:] else ["argument" if name == "prop" else "arg"]
        values = dict(zip(keys, referents, strict=False)) | fields
        attributes = "".join(f' {key}="{xml_text(value)}"' for key, value in values.items())
        yield f"<cond><{name}{attributes}>{at(condition.tokens)}"
        for box in condition.boxes:
            yield from _box(box, indexes)
        yield f"</{name}></cond>"
    yield "</conds></drs>"


_OPENING = f'{XML_DECLARATION}<xdrs-output version="spacy_ccg">\n'
FORMATS = {"drs_xml": each_text(write, _OPENING, "</xdrs-output>\n")}
