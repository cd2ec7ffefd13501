"""What the bundled weights should get right, by kind. A kind passes with three in four right.

Only this folder judges the weights. Other tests use given derivations, constraints, or sentences
so plain that any good model gets them.
"""

import random
from pathlib import Path

import pytest
import spacy
from samples import links, tokens_of

import spacy_ccg
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc, tree_doc

_BLOCKS = (Path(__file__).parent / "checklist.txt").read_text(encoding="utf-8").split("\n\n")[1:]
KINDS = {kind: cases for kind, *cases in map(str.splitlines, _BLOCKS)}


def check_most(cases, is_right):
    wrong = [case for case in cases if not is_right(case)]
    assert len(wrong) <= len(cases) / 4, wrong


UNLEARNED = pytest.mark.xfail(reason="the bundled weights are older than these training styles")
STYLES = "broken contractions", "whether or not", "emoji"


@pytest.mark.parametrize(
    "kind", [pytest.param(k, marks=[UNLEARNED] * (k in STYLES)) for k in KINDS]
)
def test_most_sentences_of_a_kind_are_parsed_rightly(either, kind):
    def matches(case):
        text, pattern = case.split(" | ")
        return list(spacy_ccg.search(pattern, either(text)))

    check_most(KINDS[kind], matches)


def test_most_sentences_end_where_a_reader_would_end_them(nlp):
    def is_split_so(marked):
        return "|".join(own.text_with_ws for own in nlp(marked.replace("|", "")).sents) == marked

    texts = [
        "The shop closed. |Nobody minded!",
        "Dr. Lee left the U.K. on Friday.",
        "She moved to the U.S. |They stayed.",
        "“Stop.” |The car stopped.",
        '"Who?" she asked. |"Kim."',
        "Results\n\n|The mice grew.",
        "we won. |they lost",
        "The ticket costs $4.20 or more.",
    ]
    check_most(texts, is_split_so)


def test_the_converter_reads_each_scheme_with_crossing_arcs_and_without_fine_tags():
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_converter")

    def finds_the_stranding(case):
        tree, has_xpos = case
        coarse = ["PRON", "AUX", "PROPN", "VERB", "ADP", "PUNCT"]
        tokens = [
            token._replace(pos=pos, tag=token.tag if has_xpos else "")
            for token, pos in zip(tokens_of(tree), coarse, strict=True)
        ]
        ccg = nlp(tree_doc(nlp.vocab, tokens))._.ccg[0]
        found = links(ccg.derivation)
        return ccg.category == "S[wq]" and "talk 1 Kyle" in found and found & stranded

    # "to" may be a complement or an adjunct. The trees are UD v2's, UD v1's and ClearNLP's.
    stranded = {"to 1 Who", "to 3 Who"}
    trees = [
        "Who/WP/4/obl did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/root to/IN/1/case ?/./4/punct",
        "Who/WP/4/nmod did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/root to/TO/1/case ?/./4/punct",
        "Who/WP/5/pobj did/VBD/4/aux Kyle/NNP/4/nsubj talk/VB/0/ROOT to/IN/4/prep ?/./4/punct",
    ]
    check_most([(tree, xpos) for tree in trees for xpos in (True, False)], finds_the_stranding)


def test_a_legal_sentence_of_300_words_is_parsed_whole(nlp):
    text = ", and ".join(
        f"the Licensee, whether or not it has been notified in writing, shall pay within {days} "
        "days all reasonable costs that the Licensor may incur in connection with such claims"
        for days in range(10, 20)
    )
    assert len(text.split()) >= 298 and nlp(sentence_doc(nlp, text))._.ccg[0].status == "complete"


def test_shuffled_words_get_far_less_confidence_than_their_sentence(either):
    words = "The government said on Monday that it would raise taxes on fuel next year .".split()
    chance = random.Random(0)
    orders = [words, *(chance.sample(words, len(words)) for _ in range(10))]
    docs = either.pipe(plain_doc(either.vocab, own) for own in orders)
    plain, *shuffled = (doc._.ccg[0].confidence for doc in docs)
    assert plain > 0.8 and sum(shuffled) / len(shuffled) < plain - 0.15


def test_most_odd_spellings_of_a_negation_still_negate(nlp):
    def contradicts(text):
        return nlp(text)._.ccg.entails(nlp("Tom sleeps."), seconds=60).verdict == "no"

    texts = "Tom doesn 't sleep.", "Tom doesn’ t sleep", "Tom doesn ' t sleep.", "TOM DOESN'T SLEEP"
    check_most(texts, contradicts)


def test_punctuation_alone_gets_no_category_of_a_word(either):
    def stays_punctuation(text):
        return set(either(text)._.ccg.supertags) <= {".", ",", ":", ";"}

    check_most(["?!", "...", "!", ", ."], stays_punctuation)
