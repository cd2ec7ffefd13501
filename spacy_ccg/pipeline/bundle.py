"""`spacy_ccg.load`, and the tokenizer of its pipelines."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab
from thinc.api import Config

from spacy_ccg.errors import CCGError
from spacy_ccg.pipeline.accurate import ACCURATE, load_accurate
from spacy_ccg.pipeline.storage import BUNDLE, DEFAULT_WEIGHTS

LONGEST_RUN = 1000

# spaCy splits at each symbol. An emoji may be several (Unicode Technical Standard 51): a flag, a
# keycap, or pictures with joiners between them, each with any style, skin tone and tag letters.
_PICTURE = (
    r"(?:[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]|[\u00a9\u00ae\u203c-\u3299](?=\ufe0f))"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
_EMOJI = rf"(?:[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*)"
# References after a mark are one token: "grew.[1][2]".
_CITATION = r"""(?<=[.,;:?!"”)])(?:\[\d{1,3}\])+"""
# A full stop that lacks its space: "in 2016.In May".
_CRAMPED_STOP = r"(?<=[\d)%])\.(?=[A-Z][a-z])|(?<=[a-z])[?!](?=[A-Z][a-z])"


def load(
    name: str = DEFAULT_WEIGHTS,
    *,
    vocab: Vocab | bool = True,
    disable: str | Iterable[str] = (),
    enable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    config: dict[str, Any] | Config | None = None,
) -> Language:
    """An English pipeline that gives sentences, tags, lemmas, entities and derivations.

    `name` is "fast", which is bundled whole, or "accurate", which needs `en_core_web_trf`.
    The keywords are those of `spacy.load`.
    """
    overrides = util.dict_to_dot(config or {}, for_overrides=True)
    keywords: dict[str, Any] = dict(vocab=vocab, disable=disable, enable=enable, exclude=exclude)  # noqa: C408
    meta = {"name": "ccg", "version": version("spacy-ccg"), "license": "CC BY-SA 4.0"}
    if name == ACCURATE:
        nlp = load_accurate(overrides, **keywords)
        nlp.meta |= meta | {"name": "ccg_accurate"}
    elif name == DEFAULT_WEIGHTS:
        settings = util.load_config(BUNDLE / "config.cfg", overrides=overrides)
        nlp = util.load_model_from_config(settings, meta=meta, auto_fill=True, **keywords)
    else:
        raise CCGError(f"there is no model {name!r}, only {DEFAULT_WEIGHTS!r} and {ACCURATE!r}")
    if isinstance(nlp.tokenizer, Tokenizer):
        _mend_tokenizer(nlp.tokenizer, nlp.Defaults)
    return nlp


def _mend_tokenizer(tokenizer: Tokenizer, defaults: Any) -> None:
    # spaCy leaves the full stop on "café." if the accent is a character of its own.
    suffixes = [_EMOJI, _CITATION, *defaults.suffixes, r"(?<=[\u0300-\u036f])\."]
    infixes = [_EMOJI, *defaults.infixes, _CRAMPED_STOP]
    tokenizer.prefix_search = util.compile_prefix_regex([_EMOJI, *defaults.prefixes]).search
    tokenizer.infix_finditer = util.compile_infix_regex(infixes).finditer
    tokenizer.suffix_search = util.compile_suffix_regex(suffixes).search
    # Splitting marks off a run without spaces takes quadratic time, so a long run stays whole.
    tokenizer.token_match = re.compile(f".{{{LONGEST_RUN}}}.").match
