"""The passes that bring a source tree to the shape that `constructions` reads, in their order.

Only these change a tree, and each in one way.
"""

from collections.abc import Callable, Iterable

from spacy_ccg.treebank.brackets import nouns, predicates
from spacy_ccg.treebank.brackets.clusters import group_clusters, group_gapping
from spacy_ccg.treebank.brackets.complements import settle_complements
from spacy_ccg.treebank.brackets.coordination import group_coordinations, split_negated_conjunctions
from spacy_ccg.treebank.brackets.hyphens import group_hyphenated
from spacy_ccg.treebank.brackets.punctuation import place_punctuation, remove_punctuation
from spacy_ccg.treebank.brackets.tagging import inherit_tags, tag_cleft_subjects
from spacy_ccg.treebank.brackets.traces import resolve_traces
from spacy_ccg.treebank.dependency import extraction, relabelling
from spacy_ccg.treebank.dependency.ellipsis import restore_missing_verbs
from spacy_ccg.treebank.dependency.graph import make_projective
from spacy_ccg.treebank.dependency.reporting import arrange_quotations
from spacy_ccg.treebank.dependency.universal import from_universal

# Is given the name of each pass, and the tree after it.
Watcher = Callable[[str, object], None]

# For Penn-style brackets.
BRACKET_PASSES = (resolve_traces,)
# For a UD tree, which these turn into one with ClearNLP's labels.
UNIVERSAL_PASSES = (restore_missing_verbs, from_universal)
# For a dependency tree with ClearNLP's labels, before it is projected to brackets.
DEPENDENCY_PASSES = (
    relabelling.join_markers,
    arrange_quotations,
    extraction.correlate_comparatives,
    extraction.front_participles,
    extraction.extract_fillers,
    extraction.strand_prepositions,
    extraction.topicalise_objects,
    make_projective,
    relabelling.keep_one_subject,
    relabelling.tag_predicates,
    relabelling.share_objects,
    relabelling.tag_fronted_phrases,
    relabelling.label_noun_clauses,
    relabelling.tag_possessors,
)
# For the brackets from either source.
SHAPING_PASSES = (
    remove_punctuation,
    group_clusters,
    group_gapping,
    nouns.flatten_firms,
    predicates.spread_inverted_small_clauses,
    group_hyphenated,
    place_punctuation,
    predicates.give_prepositions_nouns,
    predicates.mark_tag_inversions,
    predicates.drop_compared_gaps,
    predicates.invert_identity_questions,
    split_negated_conjunctions,
    nouns.attach_focus_adverbs,
    group_coordinations,
    predicates.unwrap_heads,
    nouns.sink_noun_complements,
    nouns.flatten_close_appositions,
    nouns.group_measures,
    settle_complements,
    inherit_tags,
    tag_cleft_subjects,
)


def run_passes[Stage](
    passes: Iterable[Callable[[Stage], None]], tree: Stage, watch: Watcher
) -> None:
    """Change the tree by each pass in turn."""
    for change in passes:
        change(tree)
        watch(change.__name__, tree)
