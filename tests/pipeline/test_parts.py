"""The attributes of tokens and phrases, on given derivations."""

import json

import pytest
import spacy
from samples import PAIRS
from spacy.matcher import DependencyMatcher, Matcher
from spacy.tokens import Doc

from spacy_ccg import CCGError, search
from spacy_ccg.grammar import Derivation, Node
from spacy_ccg.pipeline.records import set_derivations


@pytest.fixture(scope="module")
def vocab():
    return spacy.blank("en").vocab


@pytest.fixture
def doc(vocab):
    words = ["Kyle", "sees", "cats", ".", "The", "\n", "cats", "sleep", ".", "\n"]
    heads = [1, 1, 1, 1, 6, 4, 7, 7, 7, 8]
    made = Doc(vocab, words, heads=heads, deps=["dep"] * len(words))
    set_derivations(made, [pair.derivation for pair in PAIRS[:2]])
    return made


def test_a_supertag_is_a_plain_string_that_the_matchers_read(doc):
    assert [token._.supertag for token in doc[4:7]] == ["NP[nb]/N", "", "N"]
    assert {type(token._.supertag) for token in doc} == {str}
    for value, count in (("N", 3), ({"IN": ["N", "."]}, 5), ({"REGEX": r"^\(?S\[dcl"}, 2)):
        matcher = Matcher(doc.vocab)
        matcher.add("found", [[{"_": {"supertag": value}}]])
        assert len(matcher(doc)) == count
    matcher = DependencyMatcher(doc.vocab)
    verb = {"RIGHT_ID": "verb", "RIGHT_ATTRS": {"_": {"supertag": r"S[dcl]\NP"}}}
    noun = {"LEFT_ID": "verb", "REL_OP": ">", "RIGHT_ID": "noun"}
    matcher.add("found", [[verb, noun | {"RIGHT_ATTRS": {"_": {"supertag": "N"}}}]])
    assert [tokens for _, tokens in matcher(doc)] == [[7, 6]]


@pytest.mark.parametrize(
    ("start", "end", "category"),
    [
        (0, 1, "NP"),
        (1, 3, r"S[dcl]\NP"),
        (4, 7, "NP"),
        (5, 7, "N"),
        (4, 9, "S[dcl]"),
        (0, 2, None),
        (2, 5, None),
        (0, 10, None),
        (5, 6, None),
        (3, 3, None),
    ],
)
def test_a_span_gives_the_highest_node_over_exactly_its_words(doc, start, end, category):
    node = doc[start:end]._.ccg
    assert (node and node.category) == category


def test_a_sentence_gives_its_whole_derivation_and_fragments_their_pieces(doc, vocab):
    assert [sentence._.ccg for sentence in doc.sents] == list(doc._.ccg)
    pieces = Doc(vocab, ["Kyle", "sees", "cats", ".", " "], sent_starts=[1, -1, -1, -1, -1])
    whole = PAIRS[0].derivation
    set_derivations(pieces, [Derivation(whole.words, Node.fragments(whole.root.children), 0, "?")])
    assert pieces[0:3]._.ccg.category == "S[dcl]" and pieces[0:4]._.ccg is None


def test_derivations_and_candidates_go_through_json(nlp):
    parsed = nlp("Kyle sees cats.\n\n?! Dogs  sleep 🙂")
    data = json.loads(json.dumps(parsed.to_json(underscore=["ccg_json"])))
    restored = Doc(nlp.vocab).from_json(data)
    assert restored._.ccg.to("json") == parsed._.ccg.to("json")
    assert restored._.ccg.candidates == parsed._.ccg.candidates
    with pytest.raises(CCGError, match="derivations for 1 sentences"):
        nlp("Cats sleep.")._.ccg_json = data["_"]["ccg_json"]


def test_a_search_takes_docs_and_whole_sentences(doc):
    def found(source):
        return [phrase for match in search("NP << cats", source) for phrase in match.phrases]

    assert found(doc) == found(doc.sents) == ["cats", "The cats"]
    assert found(doc[5].sent) == ["The cats"]
    with pytest.raises(CCGError, match="cannot search sees cats: it is neither"):
        found(doc[1:3])
