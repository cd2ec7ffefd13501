import pytest

from spacy_ccg.lang.en.features import penn_tags


def tags_of(text):
    return penn_tags(*zip(*(word.split("/") for word in text.split()), strict=True))


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("waved/VERB//Tense=Past|VerbForm=Fin", "VBD"),
        ("waved/VERB//Tense=Past|VerbForm=Part", "VBN"),
        ("waving/VERB//VerbForm=Ger", "VBG"),
        ("waves/VERB//Tense=Pres|VerbForm=Fin", "VBZ"),
        ("pass/VERB//Tense=Pres|VerbForm=Fin", "VBP"),
        ("wave/VERB//Mood=Imp|VerbForm=Fin", "VB"),
        ("could/AUX//Tense=Past|VerbForm=Fin", "MD"),
        ("cats/NOUN//Number=Plur", "NNS"),
        ("Kim/PROPN//Number=Sing", "NNP"),
        ("older/ADJ//Degree=Cmp", "JJR"),
        ("whose/PRON//Poss=Yes|PronType=Int,Rel", "WP$"),
        ("waved/VERB//", ""),
    ],
)
def test_features_give_the_tag_that_a_word_lacks(word, tag):
    assert tags_of(word) == [tag]


def test_a_penn_tag_wins_over_the_features():
    assert tags_of("Kim/PROPN/NNP/ put/VERB/VBD/VerbForm=Inf") == ["NNP", "VBD"]


def test_tags_of_another_set_count_as_none_even_where_penn_has_the_same():
    assert tags_of("Kim/PROPN/SG-NOM/Number=Sing is/AUX/VB/ ./PUNCT/Period/") == ["NNP", "", ""]
    assert tags_of("Good/ADJ/POS/Degree=Pos") == ["JJ"]
