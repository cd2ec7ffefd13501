"""The factories that `nlp.add_pipe` finds by entry point."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from thinc.api import Model

from spacy_ccg.decoding import SearchSettings
from spacy_ccg.pipeline.storage import DEFAULT_WEIGHTS

SCORE_WEIGHTS: dict[str, float | None] = {
    "ccg_tag_acc": 0.0,
    "ccg_uf": 0.0,
    "ccg_lf": 1.0,
    "ccg_coverage": 0.0,
}

_DEFAULTS = {
    "weights": DEFAULT_WEIGHTS,
    "nbest": SearchSettings.nbest,
    "betas": list(SearchSettings.betas),
    "budget": SearchSettings.budget,
    "unary_penalty": SearchSettings.unary_penalty,
    "rarity_penalty": SearchSettings.rarity_penalty,
    "roots": None,
    "constraints": None,
    "disfluencies": True,
    "obey": None,
    "max_length": 400,
    "tag_beta": 0.01,
    "integers": True,
    "entities": False,
    "scorer": {"@scorers": "spacy_ccg.Scorer.v1"},
}
_ASSIGNS = ["doc._.ccg", "span._.ccg", "token._.ccg", "token._.supertag"]


def make_component(
    nlp: Language,
    name: str,
    model: Model,
    weights: str | None,
    nbest: int,
    betas: list[float],
    budget: int,
    unary_penalty: float,
    rarity_penalty: float,
    roots: list[str] | None,
    constraints: str | None,
    disfluencies: bool,
    obey: bool | None,
    max_length: int,
    tag_beta: float,
    scorer: Callable[..., dict[str, Any]] | None,
    integers: bool,
    entities: bool,
) -> Pipe:
    """Make either component. `SearchSettings` and `ConstraintSettings` explain the settings."""
    from spacy_ccg.pipeline.component import CCGComponent
    from spacy_ccg.pipeline.constraints import ConstraintSettings

    allowed = tuple(roots) if roots else None
    search = SearchSettings(tuple(betas), nbest, budget, unary_penalty, rarity_penalty, allowed)
    sources = ConstraintSettings(constraints, disfluencies, obey)
    settings = max_length, tag_beta, integers, entities
    return CCGComponent(nlp.vocab, model, name, weights, search, sources, *settings, scorer)


make_parser = Language.factory(
    "ccg_parser",
    default_config={"model": {"@architectures": "spacy_ccg.Parser.v1"}, **_DEFAULTS},
    assigns=[*_ASSIGNS, "token.is_sent_start", "doc.sents", "token.tag", "token.pos"],
    default_score_weights=SCORE_WEIGHTS,
    func=make_component,
)
make_converter = Language.factory(
    "ccg_converter",
    default_config={"model": {"@architectures": "spacy_ccg.Converter.v1"}, **_DEFAULTS},
    assigns=_ASSIGNS,
    requires=["token.dep", "token.head"],
    default_score_weights=SCORE_WEIGHTS,
    func=make_component,
)


@Language.factory("ccg_lemmatizer", assigns=["token.lemma"], requires=["token.tag"])
def make_lemmatizer(nlp: Language, name: str) -> Pipe:
    """Make the lemmatizer of the bundled pipeline."""
    from spacy_ccg.pipeline.lemmatizer import SuffixLemmatizer

    return SuffixLemmatizer(name, nlp.lang)


@Language.factory(
    "ccg_constraints",
    default_config={"spans_key": "ccg", "ents": False, "noun_chunks": False, "terms": []},
    assigns=["doc.spans"],
)
def make_constraint_finder(
    nlp: Language, name: str, spans_key: str, ents: bool, noun_chunks: bool, terms: list[str]
) -> Callable[[Doc], Doc]:
    """Make the component that turns entities, noun chunks and terms into constraints."""
    from spacy_ccg.pipeline.constraint_sources import ConstraintFinder

    return ConstraintFinder(nlp, spans_key, ents, noun_chunks, terms)


@Language.factory(
    "ccg_dependencies", assigns=["token.dep", "token.head"], requires=["doc._.ccg", "token.tag"]
)
def make_dependency_reader(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    """Make the component that reads a dependency tree off each derivation."""
    from spacy_ccg.pipeline.dependencies import set_dependencies

    return set_dependencies
