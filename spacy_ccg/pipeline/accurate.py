"""The model "accurate": `en_core_web_trf`, and a converter that reads its tree and its states."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.vocab import Vocab
from thinc.api import Config

import spacy_ccg.models.states  # noqa: F401  It registers the architectures that are named here.
from spacy_ccg.errors import CCGError

ACCURATE = "accurate"
BASE = "en_core_web_trf"

Names = str | Iterable[str]

_PACKED = {
    "components.transformer.all_layer_outputs": True,
    "components.transformer.model.with_spans.@architectures": "spacy_ccg.PackedSpans.v1",
}
_CONVERTER = {
    "factory": "ccg_converter",
    "weights": ACCURATE,
    "model": {
        "@architectures": "spacy_ccg.Converter.v1",
        "tok2vec": {"@architectures": "spacy_ccg.TransformerStates.v1"},
    },
}
_OURS = "components.ccg_converter."


def is_installed() -> bool:
    """Whether the model's transformer pipeline is."""
    return util.is_package(BASE) and find_spec("spacy_curated_transformers") is not None


def load_base(overrides: dict[str, Any] | None = None, **keywords: Any) -> Language:
    """`en_core_web_trf`, with a faster transformer that keeps the states that we read."""
    if not is_installed():
        raise CCGError(
            f"the model {ACCURATE!r} needs spaCy's {BASE}. On Python 3.14, install spacy_ccg with "
            f"its extra [accurate], and then run: python -m spacy download {BASE}"
        )
    return util.load_model(BASE, config=_PACKED | (overrides or {}), **keywords)


def load_accurate(
    overrides: dict[str, Any], *, vocab: Vocab | bool, disable: Names, enable: Names, exclude: Names
) -> Language:
    """The same and the converter."""
    own = {k.removeprefix(_OURS): v for k, v in overrides.items() if k.startswith(_OURS)}
    others = {key: value for key, value in overrides.items() if not key.startswith(_OURS)}
    disable, enable, exclude = (
        [n] if isinstance(n, str) else [*n] for n in (disable, enable, exclude)
    )
    nlp = load_base(others, vocab=vocab, exclude=exclude)
    if "ccg_converter" not in exclude:
        settings = Config(_CONVERTER).merge(util.dot_to_dict(own))
        nlp.add_pipe(settings.pop("factory"), config=settings)
    for name in nlp.pipe_names:
        if name in disable or (enable and name not in enable):
            nlp.disable_pipe(name)
    return nlp
