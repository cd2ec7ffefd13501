"""The `ccg_dependencies` component: a Doc's heads and labels, read off its derivations."""

import numpy as np
from spacy.attrs import DEP, HEAD
from spacy.tokens import Doc

from spacy_ccg.analysis.clearnlp import clearnlp_tree
from spacy_ccg.pipeline.extension import DocCCG


def set_dependencies(doc: Doc) -> Doc:
    """Replace any parse that the Doc has. White space hangs from the word before it."""
    heads, labels = np.arange(len(doc)), ["dep"] * len(doc)
    for ccg in DocCCG(doc):
        sentence, tree = ccg.span, clearnlp_tree(ccg.derivation)
        words = [token.i for token in sentence if not token.text.isspace()] or [sentence.start]
        before = np.searchsorted(words, range(sentence.start, sentence.end)) - 1
        heads[sentence.start : sentence.end] = np.take(words, before, mode="clip")
        labels[words[0]] = "ROOT"
        for word, head, label in zip(words, tree.heads, tree.labels, strict=False):
            heads[word], labels[word] = words[head], label
    if not len(doc):
        return doc
    symbols = np.array([doc.vocab.strings.add(label) for label in labels], np.uint64)
    offsets = (heads - np.arange(len(doc))).astype(np.uint64)
    return doc.from_array([HEAD, DEP], np.column_stack([offsets, symbols]))
