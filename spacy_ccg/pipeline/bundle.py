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

# spaCy splits at each symbol. An emoji may be several (Unicode Technical Standard 51): a flag, a
# keycap, or pictures with joiners between them, each with any style, skin tone and tag letters.
_PICTURE = (
    r"(?:[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]|[\u00a9\u00ae\u203c-\u3299](?=\ufe0f))"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
_EMOJI = rf"(?:[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*)"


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
        suffixes = [_EMOJI, *(nlp.Defaults.suffixes or ()), r"(?<=[\u0300-\u036f])\."]
        prefixes, infixes = nlp.Defaults.prefixes or (), nlp.Defaults.infixes or ()
        nlp.tokenizer.prefix_search = util.compile_prefix_regex([_EMOJI, *prefixes]).search
        nlp.tokenizer.infix_finditer = util.compile_infix_regex([_EMOJI, *infixes]).finditer
        nlp.tokenizer.suffix_search = util.compile_suffix_regex(suffixes).search
        # Splitting marks off a run without spaces takes quadratic time, so a long run stays whole.
        nlp.tokenizer.token_match = re.compile(f".{{{LONGEST_RUN}}}.").match
    return nlp
