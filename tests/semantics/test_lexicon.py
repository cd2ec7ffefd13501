import pytest
from stored_parses import answer, drs_of

from spacy_ccg import CCGError
from spacy_ccg.semantics import LEXICON, conditions, primitives


@pytest.fixture(autouse=True)
def bundled_lexicon():
    yield
    LEXICON.reset()


def verdict():
    return answer("Lee notionally won.", "Lee won.").verdict


def test_a_users_entry_comes_first_until_it_is_reset():
    LEXICON.add_entries(r"S|S * notionally \s f. negated(s(f))")
    assert verdict() == "no"
    LEXICON.reset()
    assert verdict() == "unknown"


def test_a_user_can_add_a_word_to_a_class():
    LEXICON.add_words("negation", "Notionally")
    assert verdict() == "no"
    LEXICON.reset()
    LEXICON.add_words("true_to", "hate")
    assert answer("Kim hates to eat red fish.", "Kim ate fish.").verdict == "unknown"
    assert drs_of("Kim hates to eat red fish.").unanalysed == []
    with pytest.raises(CCGError, match="factive"):
        LEXICON.add_words("factiv", "grok")


def test_a_word_that_a_user_calls_plain_is_plain_though_it_is_a_listed_hedge():
    LEXICON.add_words("plain_adverb", "notionally")
    assert verdict() == "yes"


def test_a_file_of_entries_may_have_a_bom_and_crlf(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes(b"\xef\xbb\xbf# Mine\r\n\r\nS|S * notionally \\s. s\r\nN * cat \\x. x\r\n")
    with pytest.raises(CCGError, match=r"mine\.txt, line 4"):
        LEXICON.add_entries(path)
    assert verdict() == "unknown"
    path.write_bytes(path.read_bytes().rpartition(b"N *")[0])
    LEXICON.add_entries(path)
    assert verdict() == "yes"


def test_a_docs_drs_is_made_again_after_an_addition(nlp):
    ccg = nlp("Cats sleep.")._.ccg
    before = ccg.drs
    LEXICON.add_words("unit", "furlong")
    assert ccg.drs is not before


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (r"S|S * so \s f. negated(s)", r"s has the type .* but needs DRS"),
        (r"NP/N * a \n. n", "has the type"),
        (r"N * a \x. x(x)", "has the type"),
        (r"N * a \x. predicate(x)", "takes 2 arguments, not 1"),
        (r"N * a \x. exec(x)", "nothing binds exec"),
        (r"N * a \x. own(x", r"expected \), but found the end"),
        (r"N * a \x. own(x) own(x)", "expected the end"),
        (r"N * a", "needs a category"),
        (r"N/ * a \x. []", "bad category"),
        (r"N nuon a \x. []", "nuon is no Penn tag"),
        (r"N * @nouns \x. []", "no class of words"),
        (r"(S/*)/* * a \a b f. a", "has the type"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_line_and_cause(entry, cause):
    with pytest.raises(CCGError, match=f"line 2: .*{cause}"):
        LEXICON.add_entries(f"# Mine\n{entry}")


def test_a_fault_in_a_primitive_raises(monkeypatch):
    monkeypatch.setattr(conditions, "_PARTS_OF_SPEECH", None)
    assert "own" in primitives.PRIMITIVES
    with pytest.raises(AttributeError):
        drs_of("Lee won.")
