import pytest
from samples import PAIRS, derive

from spacy_ccg import CCGError
from spacy_ccg.training.pairs import Pair, write_pairs
from spacy_ccg.workflow.corpora.outside import OUTSIDE
from spacy_ccg.workflow.measuring.accuracy import check_overlap


def test_a_test_sentence_in_the_training_data_is_caught(data, tmp_path):
    path = tmp_path / "corpus/parser/train/some.spacy"
    write_pairs(PAIRS, path)
    check_overlap(data, tmp_path)
    words = [word.upper() for word in OUTSIDE["questions"](data)[0].words if word.isalnum()]
    copy = derive(f"(NP {' '.join(f'(NN {word})' for word in words)})")
    tokens = [PAIRS[0].tokens[0]._replace(form=w, head=i) for i, w in enumerate(words)]
    write_pairs([Pair(tokens, copy)], path)
    with pytest.raises(CCGError, match="holds a test sentence"):
        check_overlap(data, tmp_path)
