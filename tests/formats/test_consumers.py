"""Our output, read by the programs that it is for. These must take any derivation."""

import io
import os
import shutil
import subprocess
from dataclasses import replace

import conllu
import lambeq
import nltk
import pytest
from depccg.tools import reader as depccg
from lxml import etree
from samples import CONSTRUCTIONS, PAIRS, derive

from spacy_ccg import formats
from spacy_ccg.formats.candc import without_conj
from spacy_ccg.formats.downstream import adapted
from spacy_ccg.formats.entry import Entry
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.combinators import COMBINATORS
from spacy_ccg.integrations.lambeq import SpacyCCGParser
from spacy_ccg.jobs.lemmas import completed
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.pipeline.trees import sentence_doc
from spacy_ccg.workflow.corpora.outside import news_lines

# Set this to 1 for all of the sentences, which takes some minutes.
STRIDE = int(os.environ.get("SPACY_CCG_NEWS_STRIDE", "25"))
ODD = ["a<b>&\"'", "(x)", "\\", "a|b", "猫", "é", "50%_#$^~{}", "[x]", "--", "\x01"]


@pytest.fixture(scope="module")
def lines(data):
    return news_lines(data)[::STRIDE]


@pytest.fixture(scope="module", params=["constructions", "news"])
def entries(request):
    """The treebank's constructions and some odd words, or the complete derivations of news."""
    if request.param == "news":
        nlp, lines = map(request.getfixturevalue, ("nlp", "lines"))
        docs = nlp.pipe(read_docs(nlp, enumerate(lines), LINES))
        found = [doc._.ccg.entry("") for doc in docs if doc._.ccg[0].status == "complete"]
    else:
        odd = [replace(PAIRS[0].derivation, words=("Kyle", "sees", word, ".")) for word in ODD]
        built = [derive(brackets) for _, brackets, *_ in CONSTRUCTIONS]
        found = completed([Entry("", [derivation]) for derivation in built + odd])
    assert len(found) > 50
    return [entry._replace(name=str(number)) for number, entry in enumerate(found, 1)]


@pytest.fixture(scope="module")
def fragments(nlp):
    doc = nlp(sentence_doc(nlp, "cats and " * 201 + "dogs"))
    assert doc._.ccg[0].status == "fragments"
    return doc._.ccg.entry("long")


@pytest.fixture
def saved(entries, tmp_path):
    def save(name, more=()):
        (tmp_path / name).write_text(formats.render(name, [*entries, *more]), encoding="utf-8")
        return str(tmp_path / name)

    return save


def lengths(entries):
    return [len(entry.derivations[0].words) for entry in entries]


def words_in(name, entries):
    is_adapted = name in ("xml", "jigg_xml", "prolog")
    return [(adapted(entry) if is_adapted else entry.derivations)[0].words for entry in entries]


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def test_lambeq_draws_a_diagram_from_our_json(entries):
    trees = [
        lambeq.CCGTree.from_json(line) for line in formats.render("lambeq", entries).splitlines()
    ]
    assert [tree.text for tree in trees] == [" ".join(e.derivations[0].words) for e in entries]
    assert all(
        tree.to_diagram().cod == tree.collapse_noun_phrases().biclosed_type.to_grammar()
        for tree in trees
    )


def test_lambeq_reads_our_auto_as_a_section_of_ccgbank(entries, saved, tmp_path):
    (tmp_path / "data/AUTO/00").mkdir(parents=True)
    shutil.move(saved("auto"), tmp_path / "data/AUTO/00")
    trees = lambeq.CCGBankParser(tmp_path).section2trees(0)
    assert [len(tree.text.split()) for tree in trees.values()] == lengths(entries)


def test_our_parser_stands_in_for_bobcat(nlp, lines):
    parser = SpacyCCGParser(nlp, verbose="suppress")
    diagrams = parser.sentences2diagrams(lines, suppress_exceptions=True)
    statuses = [doc._.ccg[0].status for doc in nlp.pipe(read_docs(nlp, enumerate(lines), LINES))]
    assert [diagram is not None for diagram in diagrams] == [s == "complete" for s in statuses]


def test_looking_for_a_sentence_leaves_the_pipeline_as_it_was(nlp):
    SpacyCCGParser(nlp, verbose="suppress").sentence2tree("the red car")
    assert nlp.get_pipe("ccg_parser").search.roots is None


def test_our_parser_has_bobcats_options_and_errors():
    parser = SpacyCCGParser(root_cats=["S"], verbose="suppress", device="cpu")
    diagram = parser.sentence2diagram(["Alice", "loves", "Bob"], tokenised=True)
    assert diagram.cod == lambeq.AtomicType.SENTENCE and diagram == parser.sentence2diagram(
        "Alice loves Bob"
    )
    assert parser.sentences2trees(["", "Cats sleep"], suppress_exceptions=True)[0] is None
    with pytest.raises(lambeq.BobcatParseError):
        parser.sentence2tree("cats and " * 201)
    with pytest.raises(ValueError, match="must be strings"):
        parser.sentences2trees([["Cats", "sleep"]])


@pytest.mark.parametrize("name", ["auto", "xml", "jigg_xml"])
def test_depccg_reads_our_trees(name, entries, saved):
    results = list(getattr(depccg, f"read_{name}")(saved(name)))
    assert [len(result.tree.leaves) for result in results] == [*map(len, words_in(name, entries))]


def test_the_rewritten_derivations_keep_their_text_and_are_well_formed(entries):
    for entry in entries:
        (after,) = adapted(entry)
        assert "".join(after.words) == "".join(entry.derivations[0].words).replace("’", "'")
        for node in (node for node in after.nodes if node.rule in COMBINATORS):
            left, right = (child.category for child in node.children)
            made = COMBINATORS[node.rule](left, right) or COMBINATORS["ba"](
                left, without_conj(right)
            )
            assert without_conj(made).shape == without_conj(node.category).shape


def test_nltk_reads_our_brackets(entries, fragments):
    lines = formats.render("ptb", [*entries, fragments]).splitlines()
    assert [len(nltk.Tree.fromstring(line).leaves()) for line in lines] == lengths(
        [*entries, fragments]
    )


def test_the_conllu_library_reads_our_trees(entries, fragments):
    everything = [*entries, fragments]
    sentences = conllu.parse(formats.render("conllu", everything))
    for sentence, entry in zip(sentences, everything, strict=True):
        assert [word["misc"]["CCG"] for word in sentence] == entry.derivations[0].supertags
        assert len(sentence.to_tree().serialize().splitlines()) >= len(sentence)
        assert [word["head"] for word in sentence].count(0) == 1


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("xml", "//lf/@word"),
        ("jigg_xml", "//token/@surf"),
        ("svg", "//*[@font-weight]/text()"),
        ("html", "//*[@font-weight]/text()"),
    ],
)
def test_an_xml_parser_gets_the_words_back_as_text(name, words, entries, fragments):
    everything = [*entries, fragments]
    tree = etree.parse(
        io.BytesIO(formats.render(name, everything).encode()), etree.XMLParser(huge_tree=True)
    )
    expected = [w.replace("\x01", "\ufffd") for own in words_in(name, everything) for w in own]
    assert tree.xpath(words) == expected


def test_prolog_reads_our_terms_and_gets_the_words_back(entries, fragments, saved):
    goal = (
        "set_stream(user_output, encoding(utf8)), forall((ccg(_, T) ; fragments(_, T)), "
        "forall(sub_term(t(C, W, _, _, _, _), T), (var(C) -> true ; writeln(W))))"
    )
    command = [program("swipl"), "-q", "-g", goal, "-t", "halt", "-s", saved("prolog", [fragments])]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert result.stderr == ""
    assert result.stdout.splitlines() == [
        word for own in words_in("prolog", [*entries, fragments]) for word in own
    ]


def test_latex_compiles_to_a_page_for_each_sentence(entries, saved, tmp_path):
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", saved("latex")]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout
    assert f"({len(entries)} pages".encode() in log.replace(b"\n", b"")


def test_latex_cuts_a_derivation_that_is_too_large_for_one_page(tmp_path):
    noun = Category("N")
    root = Node.leaf(noun, 399)
    for place in reversed(range(399)):
        root = Node.over(noun, Rule.FORWARD_APPLICATION, Node.leaf(Category("N/N"), place), root)
    words = ("W" * 3000, "猫" * 90, *(f"word{n}x" for n in range(398)))
    text = formats.render("latex", [Entry("1", [Derivation(words, root)])])
    (tmp_path / "long.tex").write_text(text, encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "long.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert all(word in text for word in words[2:])
