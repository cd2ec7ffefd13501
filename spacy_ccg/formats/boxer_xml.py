"""DRSs in Boxer's XML."""

from collections.abc import Iterable, Iterator

from spacy_ccg.formats.boxer import TAG_NAMES, tagged_words, term_of
from spacy_ccg.formats.candc import xml_text
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.texts import texts
from spacy_ccg.semantics import DRS


def write(entries: Iterable[Entry]) -> Iterator[str]:
    """An `<xdrs>` for each text. A word's id starts with the text's number, to be unique."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<xdrs-output version="spacy_ccg">\n'
    for number, text in enumerate(texts(entries), 1):
        reason = f' incomplete="{xml_text(text.drs.reason)}"' if text.drs.reason else ""
        lines, indexes = [f'<xdrs xml:id="xdrs{number}"{reason}>', "<taggedtokens>"], []
        for index, tags in tagged_words(text):
            pairs = zip(TAG_NAMES, tags, strict=True)
            inside = "".join(f'<tag type="{name}">{xml_text(tag)}</tag>' for name, tag in pairs)
            lines.append(f'<tagtoken xml:id="i{number}-{index}"><tags>{inside}</tags></tagtoken>')
            indexes.append(f'<index pos="{index % 1000}">i{number}-{index}</index>')
        yield "\n".join([*lines, "</taggedtokens>", *_box(text.drs, indexes), "</xdrs>\n"])
    yield "</xdrs-output>\n"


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
