import pytest
from samples import CONLLU

from spacy_ccg.formats.conllu import read_conllu, write_conllu


def read(text):
    return list(read_conllu(enumerate(text.splitlines(), 1), "file"))


def test_ranges_and_empty_nodes_are_not_words():
    assert [token.form for token in read(CONLLU)[1].tokens] == ["They", "do", "n't", "sleep"]


def test_a_tree_is_written_as_it_was_read():
    first = read(CONLLU)[0]
    written = write_conllu(first.id, first.tokens)
    assert CONLLU.startswith(written.replace("# text = Kyle sees cats.\n", ""))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\t2\tnsubj", "\t9\tnsubj", "line 2: head 9 is past the last word"),
        ("VBZ\t_\t0", "VBZ\t_\t1", "line 2: the heads form a cycle"),
        ("\t2\tobj", "\t0\tobj", "line 4: a second word has head 0"),
        ("\tNNS\t_", "\tNNS", "line 4: expected 10 tab-separated columns, found 9"),
    ],
)
def test_a_broken_sentence_keeps_its_words_and_spares_the_next(old, new, cause):
    broken, whole = read(CONLLU.replace(old, new))
    assert str(broken.fault) == f"file, {cause}"
    assert [token.form for token in broken.tokens] == ["Kyle", "sees", "cats", "."]
    assert whole == read(CONLLU)[1]
