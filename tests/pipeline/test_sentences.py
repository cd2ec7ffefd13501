import pytest
import spacy

from spacy_ccg.pipeline.sentences import segment


@pytest.mark.parametrize(
    "marked",
    [
        "It rains. |It pours!",
        "Mr. Lee left the U.S. on Monday.",
        "He left the U.S. |They stayed.",
        "“Go.” |He went.",
        '"Why?" he asked. |"Because."',
        "A title\n\n|Its text",
        "it rains. |it pours",
        "It costs $3.50 or so.",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    doc = spacy.blank("en")(marked.replace("|", ""))
    segment(doc)
    assert "|".join(sentence.text_with_ws for sentence in doc.sents) == marked
