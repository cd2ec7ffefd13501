import pytest
import spacy
from samples import tokens_of

from spacy_ccg.pipeline.trees import tree_doc

# The tags and the words say "compound", and only the labels say "clause".
TREE = "The/DT/2/det bus/NN/3/nsubj stop/VBP/0/root"


def root_of(tree, **config):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("ccg_converter", config=config)
    component.prepare()
    columns, predict = component._trained().supertag_columns, component.model.predict

    def against_verbs(batch):
        for scores in predict(batch):
            tags = scores.tags.copy()
            tags[:, [column for tag, column in columns.items() if tag.startswith("S")]] -= 7
            tags[range(3), [columns[tag] for tag in ("NP[nb]/N", "N/N", "N")]] = 0
            yield scores._replace(tags=tags)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(component.model), "predict", lambda self, batch: against_verbs(batch))
        return nlp(tree_doc(nlp.vocab, tokens_of(tree)))._.ccg[0].category


@pytest.mark.parametrize("nbest", [1, 3])
def test_a_trees_main_clause_is_a_clause_whatever_the_scores_say(nbest):
    assert root_of(TREE, nbest=nbest) == "S[dcl]"


def test_the_scores_decide_for_a_parsers_tree_for_chosen_roots_and_without_a_finite_verb():
    assert root_of(TREE, obey=False).shape == "NP"
    assert root_of(TREE, roots=["NP", "S[dcl]"]).shape == "NP"
    assert root_of(TREE.replace("VBP", "VBN")).shape == "NP"
