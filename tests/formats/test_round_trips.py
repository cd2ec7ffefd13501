from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import PAIRS, derive

from spacy_ccg import CCGError, formats
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.formats.entry import Entry, placeholder
from spacy_ccg.formats.readers import READERS
from spacy_ccg.formats.templates import Template
from spacy_ccg.grammar import Derivation, Node

SENTENCE = PAIRS[0].derivation
PIECES = Node.fragments([PAIRS[0].derivation.root.children[0], SENTENCE.root.children[1]])
FRAGMENTS = replace(SENTENCE, root=PIECES, reason="no derivation spans the sentence")
words = st.tuples(*[st.text("a()<>[]|\\&_#é猫/'\"", min_size=1, max_size=4)] * 4)


def write(name, *derivations):
    return formats.render(name, [Entry("1", list(derivations))])


def read(name, text):
    return list(READERS[name](enumerate(text.splitlines(), 1), "file"))


@pytest.mark.parametrize("name", ["auto", "json"])
@given(words=words, derivation=st.sampled_from([SENTENCE, FRAGMENTS]))
def test_a_tree_survives_whatever_its_words(name, words, derivation):
    derivation = replace(derivation, words=words, score=-1.5)
    assert read(name, write(name, derivation)) == [Entry("1", [derivation])]


@given(words=words)
def test_supertags_and_dependencies_survive_whatever_their_words(words):
    derivation = replace(SENTENCE, words=words)
    (tagged,) = read("supertags", write("supertags", derivation))
    assert (tagged.words, tagged.supertags) == (words, derivation.supertags)
    for name in ("deps", "parg"):
        (linked,) = read(name, write(name, derivation))
        assert linked.dependencies == dependencies(derivation)


@pytest.mark.parametrize("layout", [r"%w|%p|%s \n", r"%s\t%w\n\n"])
@given(words=words)
def test_the_format_language_reads_what_it_writes(layout, words):
    derivation = replace(SENTENCE, words=words)
    (row,) = Template(layout).read(enumerate(write(layout, derivation).splitlines(), 1), "file")
    assert (row.columns["w"], row.columns["s"]) == (list(words), derivation.supertags)


@pytest.mark.parametrize(
    "layout", ["%w", r"%w|%p\n", r"%w %p \n", r"%w|% \n", r"%p \n", r"%w%p \n"]
)
def test_a_format_string_that_cannot_be_read_is_refused(layout):
    with pytest.raises(CCGError, match="format"):
        Template(layout).read([], "file")


@pytest.mark.parametrize("name", formats.WRITERS)
def test_every_format_writes_fragments_and_empty_records(name):
    entries = [Entry("1", [FRAGMENTS]), placeholder("2", (), "bad input"), Entry("3", [SENTENCE])]
    with_last, without = (formats.render(name, own) for own in (entries, entries[:2]))
    assert with_last.count("cat") > without.count("cat")


@pytest.mark.parametrize("name", ["auto", "json"])
def test_an_n_best_list_is_one_record(name):
    text = write(name, SENTENCE, SENTENCE) + write(name, SENTENCE)
    assert [len(entry.derivations) for entry in read(name, text)] == [2, 1]


def test_auto_has_no_quote_categories_and_gets_them_back():
    quoted = derive("(NP (`` “) (NNS cats) ('' ”))")
    assert "QU" not in write("auto", quoted)
    assert read("auto", write("auto", quoted))[0].derivations[0].supertags == ["LQU", "N", "RQU"]


def test_a_sentence_without_dependencies_keeps_its_place():
    word = Derivation(("Kyle",), SENTENCE.root.leaves()[0])
    found = read("deps", write("deps", word) + write("deps", SENTENCE))
    assert [len(sentence.dependencies) for sentence in found] == [0, 2]


def test_the_proof_layout_centres_each_category_under_its_words():
    assert write("deriv", derive("(S (NP-SBJ (PRP It)) (VP (VBZ rains)))")).splitlines() == [
        "ID=1",
        "It    rains",
        "--  ---------",
        "NP  S[dcl]\\NP",
        "------------<",
        "   S[dcl]",
        "",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("auto", "ID=1\n(<T S 0 2> (<L N N N cat N>) )", "line 2: the node S says"),
        ("auto", "ID=1\n(<T NP 0 1> (<L N/ N N cat N>) )", "line 2: bad category"),
        ("auto", "ID=1\nID=2", "line 1: this ID has no tree"),
        ("supertags", "a|DT|N\ncat|N", r"line 2: expected word\|POS\|category"),
        ("deps", "\ncat N 1", "line 2: expected 'predicate_i"),
        ("parg", '<s id="1"> 1\n0 1 N/N', "line 2: expected 'argument predicate"),
        ("parg", '\n<s id="1"> 1', "line 2: this sentence is not closed"),
        ("json", '{"version": 1}', "line 1: the field 'words' is missing"),
        ("json", '{"version": 2}', "line 1: it comes from a later"),
    ],
)
def test_a_bad_record_names_its_file_line_and_cause(name, text, cause):
    with pytest.raises(CCGError, match=f"file, {cause}"):
        read(name, text)


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(CCGError, match="deriv, auto"):
        formats.writer("yaml")


@pytest.mark.parametrize(
    ("result", "link", "rule"),
    [
        (r"(S\NP)\(S\NP)", ",", "tc"),
        (r"(S[ng]\NP)\(S[ng]\NP)", ",", "conj"),
        (r"(S\NP)\(S\NP)", "conj", "conj"),
    ],
)
def test_auto_tells_an_adjunct_after_a_comma_from_a_conjunct(result, link, rule):
    text = rf"(<T {result} 0 2> (<L {link} X X , {link}>) (<L S[ng]\NP X X smiling S[ng]\NP>) )"
    assert read("auto", text)[0].derivations[0].root.rule == rule


@pytest.mark.parametrize("line", ["a|b|NN|N c|NN|N", "a|b|a|b|NN|I-NP|O|N c|c|NN|O|O|N"])
def test_a_word_in_deps_may_hold_a_bar(line):
    assert read("deps", f"<c> {line}")[0].words == ("a|b", "c")


def test_an_empty_record_keeps_its_place_in_supertags():
    text = formats.render("supertags", [placeholder("1", (), "bad input"), Entry("2", [SENTENCE])])
    assert [len(sentence.words) for sentence in read("supertags", text)] == [0, 4]


@pytest.mark.parametrize(
    ("tag", "word", "kept"), [("POS", "'s", "POS"), ("POS", "cat", ""), ("XX", "'s", "")]
)
def test_auto_tells_a_placeholder_for_a_tag_from_the_tag_of_a_possessive(tag, word, kept):
    assert read("auto", f"(<L N {tag} {tag} {word} N>)")[0].derivations[0].tags == (kept,)
