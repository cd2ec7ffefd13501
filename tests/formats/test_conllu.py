import pytest
from samples import CONLLU, PAIRS, tokens_of

from spacy_ccg import formats
from spacy_ccg.formats.conllu import read_conllu, write_conllu
from spacy_ccg.formats.entry import Entry
from spacy_ccg.formats.ud import to_universal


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


@pytest.mark.parametrize(
    ("clear", "universal"),
    [
        (
            "Kim/NNP/2/nsubj is/VBZ/0/ROOT not/RB/2/neg king/NN/2/attr of/IN/4/prep it/PRP/5/pobj",
            "4/nsubj 4/cop 4/advmod 0/root 6/case 4/nmod",
        ),
        (
            "left/VBD/0/ROOT because/IN/1/prep of/IN/2/pcomp rain/NN/2/pobj "
            "after/IN/1/prep eating/VBG/5/pcomp",
            "0/root 4/case 2/fixed 1/obl 6/mark 1/advcl",
        ),
        (
            "saw/VBD/0/ROOT Al/NNP/1/dobj Bo/NNP/2/conj and/CC/3/cc Cy/NNP/3/conj",
            "0/root 1/obj 2/conj 5/cc 2/conj",
        ),
        ("there/EX/2/expl is/VBZ/0/ROOT tea/NN/2/attr", "2/expl 0/root 2/nsubj"),
        ("he/PRP/2/nsubj saw/VBD/0/root it/PRP/2/dobj", "2/nsubj 0/root 2/dobj"),
    ],
)
def test_clearnlp_trees_are_rewritten_and_universal_ones_kept(clear, universal):
    (tree,) = read(write_conllu("1", to_universal(tokens_of(clear))))
    arcs = [f"{0 if t.head == i else t.head + 1}/{t.label}" for i, t in enumerate(tree.tokens)]
    assert " ".join(arcs) == universal


def test_punctuation_has_its_label_without_a_dependency_parser():
    (tree,) = read(formats.render("conllu", [Entry("1", [PAIRS[0].derivation])]))
    assert [token.label for token in tree.tokens][1::2] == ["root", "punct"]


def test_global_columns_hold_for_the_whole_file():
    rows = "cat\t1\t2\tcats\nsleep\t2\t0\tsleep\n\n"
    first, second = read(f"# global.columns = LEMMA ID HEAD FORM\n{rows}{rows}")
    assert [(t.form, t.lemma, t.head) for t in second.tokens] == [
        ("cats", "cat", 1),
        ("sleep", "sleep", 1),
    ]
    assert first.tokens == second.tokens
    assert "has no HEAD" in str(read("# global.columns = ID FORM\n1\tcats")[0].fault)


def test_conll_x_may_have_eight_columns():
    short = "\n".join("\t".join(line.split("\t")[:8]) for line in CONLLU.splitlines())
    assert read(short)[1] == read(CONLLU)[1]


def test_a_huge_number_is_a_fault_of_its_line():
    assert "line 2: HEAD is not" in str(
        read(CONLLU.replace("2\tnsubj", f"{'9' * 5000}\tx"))[0].fault
    )
