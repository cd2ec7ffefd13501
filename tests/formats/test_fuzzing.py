"""Our readers give a result or a CCGError, whatever they are given."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import CONLLU, PAIRS

from spacy_ccg import CCGError, formats
from spacy_ccg.formats import clauses
from spacy_ccg.formats.conllu import read_conllu
from spacy_ccg.formats.constraints import read_constraints
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.readers import READERS
from spacy_ccg.formats.templates import Template
from spacy_ccg.grammar import Category

ENTRIES = [Entry("", [pair.derivation]) for pair in PAIRS[:2]]
FILES = {name: (read, formats.render(name, ENTRIES)) for name, read in READERS.items()} | {
    "conllu": (read_conllu, CONLLU),
    "constraints": (read_constraints, "first 1 2 NP\nsecond 2 2\n"),
    "clauses": (clauses.read, 'b1 REF x1 % a\nb1 cat "n.01" x1\n'),
}
SCRAPS = [*'()<>[]{}/\\|%_,:"-.\t\n 019²', "", "null", "1e999", "9" * 5000, "[conj]", "<L ", "<T "]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS) | st.text(max_size=3)),
    min_size=1,
    max_size=3,
)


def read_all(read, text):
    return list(read(enumerate(text.split("\n"), 1), "file"))


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=300)
@given(EDITS)
def test_a_damaged_file_is_read_or_refused_by_its_line(name, edits):
    read, text = FILES[name]
    for share, cut, added in edits:
        place = int(share * len(text))
        text = text[:place] + added + text[place + cut :]
    try:
        records = read_all(read, text)
    except CCGError as error:
        assert str(error).startswith("file, line ")
    else:
        entries = [record for record in records if isinstance(record, Entry)]
        assert all(formats.render(other, entries) or not entries for other in formats.WRITERS)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"()/\\[],.", "S", "NP", "[dcl]", "[conj]", "[X]", " "])))
def test_a_category_is_refused_or_spelled_so_that_it_reads_the_same(parts):
    try:
        category = Category("".join(parts))
    except CCGError:
        return
    assert list(Category(str(category)).atoms()) == list(category.atoms())


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["%w", "%p", "%s", "%?", "%%", "%1", "%", *"|\\(]^- é", r"\t"])))
def test_a_format_string_is_refused_or_writes_and_reads_a_row_for_each_sentence(parts):
    with suppress(CCGError):
        template = Template("".join(parts) + r" \n")
        written = template.format.document(ENTRIES)
        assert written.count("\n") == len(ENTRIES) == len(read_all(template.read, written))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("auto", "(<T N 0 1> " * 100_000 + "(<L N X X a N>)" + " )" * 100_000),
        ("json", '{"version": 1, "root": ' + "[" * 100_000),
        ("supertags", "a|X|" + "(" * 100_000),
    ],
    ids=lambda text: text[:9],
)
def test_deep_nesting_is_refused(name, text):
    with pytest.raises(CCGError, match="file, line 1"):
        read_all(READERS[name], text)
