import pytest
from samples import CONLLU

import spacy_ccg
from spacy_ccg import CCGError


def leaf(word, tag, category):
    return f"(<L {category} {tag} {tag} {word} {category}>)"


def node(category, *children):
    return f"(<T {category} 0 {len(children)}> {' '.join(children)} )"


KIM = node("NP", leaf("Kim", "NNP", "N"))
SAW = leaf("saw", "VBD", r"(S[dcl]\NP)/NP")
CLAUSE = node("S[dcl]/NP", node(r"S/(S\NP)", KIM), SAW)
RELATIVE = node(r"NP\NP", leaf("that", "WDT", r"(NP\NP)/(S[dcl]/NP)"), CLAUSE)
SUBJECT = node("NP", node("NP", leaf("Cats", "NNS", "N")), RELATIVE)
SENTENCE = node("S[dcl]", SUBJECT, leaf("sleep", "VBP", r"S[dcl]\NP"))
AUTO = "ID=a\n" + node("S[dcl]", SENTENCE, leaf(".", ".", ".")) + f"\nID=b\n{KIM}\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "trees.auto").write_text(AUTO)
    return tmp_path / "trees.auto"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("NP", "Cats that Kim saw|Cats|Kim|Kim"),
        (r"(S\NP)/NP", "saw"),
        (r"S[b]\NP", ""),
        ("cats|sleep", "Cats|sleep"),
        ('"."', "."),
        ("/^s/", "saw|sleep"),
        (r"{cat:/^S.dcl.\//}", "Kim saw"),
        (r"{cat:S\NP}", ""),
        ("{rule:tr}", "Kim"),
        ("N{tag:/S$/;word:cats}", "Cats"),
        (r"NP < NP\NP", "Cats that Kim saw"),
        (r"NP\NP < (NP\NP)/(S/NP) < S/NP", "that Kim saw"),
        (r"NP\NP < ((NP\NP)/(S/NP) < that)", "that Kim saw"),
        ("(NP<N) >> S", "Cats|Kim"),
        ("NP !<< Kim", "Cats"),
        ("NP < !N", "Cats that Kim saw"),
        ("NP [ > NP | > S ] & << cats", "Cats that Kim saw|Cats"),
        ("S <- .", "Cats that Kim saw sleep ."),
        (r"S <, NP <2 S\NP", "Cats that Kim saw sleep"),
        ("__ <: NP", "Kim"),
        ("NP <<- saw", "Cats that Kim saw"),
        ("N >>, S", "Cats"),
        (r"__ $ S\NP", "Cats that Kim saw"),
        ("__ $- NP", "that Kim saw|sleep"),
        (r"__ $+ NP\NP", "Cats"),
        ("N . saw", "Kim"),
        ("N .. saw", "Cats|Kim"),
        ("/^s/ , Kim", "saw"),
        ("/^s/ ,, Kim", "saw|sleep"),
        ("__ >arg2 cats", "saw"),
        ("__ >arg cats", "that|saw|sleep"),
        (r"N <arg1 (S\NP)/NP", "Kim"),
    ],
)
def test_a_pattern_finds_its_phrases(file, pattern, expected):
    assert "|".join(p for m in spacy_ccg.search(pattern, file) for p in m.phrases) == expected


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("", "1: expected a category"),
        ("NP <", "5: expected a category"),
        ("NP N", "4: expected a relation"),
        ("(NP < N", "8: expected \\)"),
        (r"S[dcl\NP", "is no category"),
        ("{rule:raising}", "the rules are"),
        ("{pos:NN}", "expected one of cat"),
        ("saw{tag:VBD}", "a word has no attributes"),
        ("/(/", "missing \\)"),
        ("( " * 200, "brackets are open"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_place(pattern, cause):
    with pytest.raises(CCGError, match=cause):
        spacy_ccg.search(pattern)


def test_a_deep_pattern_takes_no_exponential_time(tmp_path):
    tree = KIM
    for _ in range(80):
        tree = node("NP", tree)
    (tmp_path / "deep").write_text(tree)
    # The tree has all these labels, so only trying the ways down can show that none fits.
    assert not list(spacy_ccg.search("NP << (" * 40 + "N < NP" + ")" * 40, tmp_path / "deep"))


def test_docs_are_searched_too(nlp):
    doc = nlp("It rains. Kim sees cats.")
    found = [[m.marked() for m in spacy_ccg.search("cats", source)] for source in (doc, [doc])]
    assert found == [["Kim sees [[cats]] ."]] * 2


def test_the_command_marks_and_counts(run):
    output, errors, status = run("search NP input", AUTO)
    assert output == "input:a: [[[[Cats]] that [[Kim]] saw]] sleep .\ninput:b: [[Kim]]\n"
    assert errors.startswith("Matches: 4. Sentences with a match: 2.\n2 sentences") and status == 0
    assert run("search NP input --count", AUTO)[0] == "4\n"
    assert run("search N input --by word", AUTO)[0] == "2\tKim\n1\tCats\n"
    assert run(r"search '(S\NP)/NP' input --by lemma", AUTO)[0] == "1\tsee\n"
    assert run(r"search saw input -f '%w \n'", AUTO)[0] == "Cats that Kim saw sleep .\n"


@pytest.mark.parametrize("name", ["json", "spacy", "supertags", "deps", "parg", "conllu"])
def test_every_readable_format_is_searched(run, name):
    run(f"convert input -f {name} -o out.{name}", AUTO)
    assert "Cats that Kim [[saw]] sleep" in run(rf"search '(S\NP)/NP' out.{name}")[0]
    has_links = name not in ("supertags", "conllu")
    assert run(f"search -c 'saw >arg2 cats' out.{name}")[0] == f"{int(has_links)}\n"
    assert ("has no trees" in run(f"search 'S < NP' out.{name}")[1]) == (name not in "json spacy")


def test_a_bad_tree_does_not_end_a_search_and_trees_without_supertags_are_refused(run):
    output, errors, status = run("search Kim input", f"ID=x\n(<T\n{AUTO}")
    assert output.count("[[Kim]]") == 2 and "input, line 2" in errors and status
    assert "CCG=supertag" in run("search NP input", CONLLU)[2]


def test_a_shard_that_a_filter_left_empty_does_not_end_a_search(run, file):
    for name, content in (("empty.auto", ""), ("empty.deps", "# A preface\n\n")):
        file.with_name(name).write_text(content)
    assert run("search Kim . --count")[::2] == ("2\n", 0)
    assert "holds no sentences in any of the formats" in run("search Kim input", "Kim left.")[2]
