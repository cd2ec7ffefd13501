from samples import PAIRS

from spacy_ccg.analysis.dependencies import Dependency, dependencies
from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.formats.comparison import compare_files


def test_a_wrong_category_counts_only_against_the_labelled_score():
    evaluation = Evaluation()
    gold = [Dependency(0, "N/N", 1, 1), Dependency(2, r"S\NP", 1, 1)]
    evaluation.add_dependencies(gold, [Dependency(0, "NP/N", 1, 1), gold[1]])
    assert (evaluation.labelled.f1, evaluation.unlabelled.f1) == (0.5, 1.0)
    assert evaluation.relations["N/N", 1].recall == 0


def test_a_sentence_without_a_parse_counts_against_recall_and_coverage():
    evaluation, gold = Evaluation(), dependencies(PAIRS[0].derivation)
    for found in (gold, []):
        evaluation.add_dependencies(gold, found)
        evaluation.add_sentence(bool(found))
    assert (evaluation.labelled.precision, evaluation.labelled.recall) == (1.0, 0.5)
    assert evaluation.coverage == 0.5


def test_our_dependencies_match_the_geometry_gold(data):
    folder = data / "paper/geometry"
    assert compare_files(folder / "geo-dev.gold_deps", folder / "geo-dev.auto").labelled.f1 >= 0.98
