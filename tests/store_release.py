"""Writes what the installed release stores into `tests/stored/VERSION`, for `test_stored.py`.

Run `python tests/store_release.py` once for each release, when its version and weights are final.
"""

import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from samples import PAIRS
from spacy.tokens import DocBin
from spacy.util import fix_random_seed
from thinc.api import Adam

import spacy_ccg
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.training.pairs import pair_doc

# The first sentence has several readings, and the second is longer than `max_length`.
TEXT = "I saw the man in the café. Kim sang in Paris on Monday, and then she left for Rome."
SETTINGS = {"nbest": 2, "betas": [1e-7], "max_length": 10}

_TINY = {"width": 16, "depth": 1, "affix_rows": 32, "affix_width": 8}
_TINY |= {"word_width": 8, "head_width": 8, "tag_width": 8}
MODELS = {
    "ccg_parser": {"@architectures": "spacy_ccg.Parser.v1", **_TINY},
    "ccg_converter": {
        "@architectures": "spacy_ccg.Converter.v1",
        **_TINY,
        **{"pos_width": 4, "label_width": 4, "tree_width": 8},
    },
}


def tiny_pipeline():
    """A parser, a lemmatizer and a converter that have learned the sample sentences by heart."""
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("ccg_parser", config={"model": MODELS["ccg_parser"]})
    nlp.add_pipe("ccg_lemmatizer")
    nlp.add_pipe("ccg_converter", config={"model": MODELS["ccg_converter"]})
    nlp.config["initialize"]["components"]["ccg_lemmatizer"] = {"learn": True}
    examples = [example_of(pair_doc(nlp.vocab, pair), trees=True) for pair in PAIRS]
    nlp.initialize(lambda: examples)
    optimizer = Adam(0.02)
    for _ in range(150):
        nlp.update(examples, sgd=optimizer)
    # spaCy's tokenizer rules and their strings would be most of the folder.
    nlp.tokenizer.rules = {}
    return nlp


def store(folder):
    """The folder appears only when it is whole, and one that exists is never rewritten."""
    if folder.exists():
        sys.exit(f"{folder} exists. For a new release, raise the version and install it again.")
    doc = spacy_ccg.load(config={"components": {"ccg_parser": SETTINGS}})(TEXT)
    with TemporaryDirectory(dir=folder.parent) as temporary:
        (new := Path(temporary, "release")).mkdir()
        (new / "sentences.jsonl").write_text(doc._.ccg.to("json"), encoding="utf-8")
        DocBin(docs=[doc], store_user_data=True).to_disk(new / "docs.spacy")
        tiny_pipeline().to_disk(new / "pipeline")
        new.rename(folder)


if __name__ == "__main__":
    store(Path(__file__).parent / "stored" / version("spacy-ccg"))
