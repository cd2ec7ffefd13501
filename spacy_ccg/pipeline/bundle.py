"""The pipeline that ships with the package."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab
from thinc.api import Config

from spacy_ccg.pipeline.storage import BUNDLE, DEFAULT_WEIGHTS

LONGEST_RUN = 1000


def load(
    name: str = DEFAULT_WEIGHTS,
    *,
    vocab: Vocab | bool = True,
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    config: dict[str, Any] | Config | None = None,
) -> Language:
    """The bundled English pipeline: sentences, tags, lemmas and derivations.

    `name` is that of the parser's weights. The keywords are those of `spacy.load`.
    """
    overrides = {"components.ccg_parser.weights": name}
    overrides |= util.dict_to_dot(config or {}, for_overrides=True)
    meta = {"name": "ccg", "version": version("spacy-ccg"), "license": "CC BY-SA 4.0"}
    nlp = util.load_model_from_config(
        util.load_config(BUNDLE / "config.cfg", overrides=overrides),
        meta=meta,
        vocab=vocab,
        disable=disable,
        enable=enable,
        exclude=exclude,
        auto_fill=True,
    )
    if isinstance(nlp.tokenizer, Tokenizer):
        # spaCy leaves the full stop on "café." if the accent is a character of its own.
        suffixes = [*(nlp.Defaults.suffixes or ()), r"(?<=[\u0300-\u036f])\."]
        nlp.tokenizer.suffix_search = util.compile_suffix_regex(suffixes).search
        # Splitting marks off a run without spaces takes quadratic time, so a long run stays whole.
        nlp.tokenizer.token_match = re.compile(f".{{{LONGEST_RUN}}}.").match
    return nlp
