"""The model "accurate": `en_core_web_trf`, and a converter that reads its tree and its states."""

from importlib.util import find_spec
from typing import Any

from spacy import util
from spacy.language import Language

import spacy_ccg.models.states  # noqa: F401  It registers the architectures that are named here.
from spacy_ccg.errors import CCGError

ACCURATE = "accurate"
BASE = "en_core_web_trf"

_PACKED = {
    "components.transformer.all_layer_outputs": True,
    "components.transformer.model.with_spans.@architectures": "spacy_ccg.PackedSpans.v1",
}
_CONVERTER = {
    "components.ccg_converter.factory": "ccg_converter",
    "components.ccg_converter.weights": ACCURATE,
    "components.ccg_converter.model.@architectures": "spacy_ccg.Converter.v1",
    "components.ccg_converter.model.tok2vec.@architectures": "spacy_ccg.TransformerStates.v1",
}


def load_base(overrides: dict[str, Any] | None = None, **keywords: Any) -> Language:
    """`en_core_web_trf`, with a faster transformer that keeps the states that we read."""
    if not util.is_package(BASE) or not find_spec("spacy_curated_transformers"):
        raise CCGError(
            f"the model {ACCURATE!r} needs spaCy's {BASE}. Install it with: "
            f"python -m spacy download {BASE}"
        )
    return util.load_model(BASE, config=_PACKED | (overrides or {}), **keywords)
