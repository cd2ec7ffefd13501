"""A parser for lambeq, in place of its `BobcatParser`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lambeq import BobcatParseError, CCGParser, CCGTree, VerbosityLevel
from lambeq.core.utils import tokenised_batch_type_check, untokenised_batch_type_check
from spacy.language import Language
from spacy.tokens import Doc
from tqdm.auto import tqdm

from spacy_ccg.formats.lambeq import tree_json
from spacy_ccg.grammar import Derivation
from spacy_ccg.jobs.pipelines import ccg_components, configure, parsing_pipeline
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc

# Short sentences such as "chef tastes meal" also read as noun phrases. The reading as a sentence
# wins unless its log probability is lower by more than this, as that of "the red car" is.
_SENTENCE_BONUS = 10.0
_SENTENCES = "S[dcl]", "S[q]", "S[wq]"


class SpacyCCGParser(CCGParser):
    """Has `BobcatParser`'s methods, and raises its error. Untokenised text gets spaCy's tokens.

    Args:
        model_name_or_path: A spaCy pipeline, or its name or folder, in place of the bundled one.
        root_cats: The categories that a sentence may have. "S" stands for every `S[...]`.
            Without them, a sentence is preferred to a phrase.
        bobcat_options: Such as `device` and `cache_dir`, which have no effect here.
    """

    def __init__(
        self,
        model_name_or_path: str | Language | None = None,
        root_cats: Iterable[str] | None = None,
        verbose: str = VerbosityLevel.PROGRESS.value,
        **bobcat_options: Any,
    ) -> None:
        super().__init__(root_cats=root_cats, verbose=verbose)
        self.nlp = parsing_pipeline(None if model_name_or_path == "bobcat" else model_name_or_path)
        if root_cats is not None:
            configure(self.nlp, roots=tuple(root_cats))
        self._prefers_sentences = not ccg_components(self.nlp)[-1].search.roots

    def sentences2trees(
        self,
        sentences: list[str] | list[list[str]],
        tokenised: bool = False,
        suppress_exceptions: bool = False,
        verbose: str | None = None,
    ) -> list[CCGTree | None]:
        """A tree for each sentence. With `suppress_exceptions`, None for one without a parse."""
        verbose = self.verbose if verbose is None else verbose
        if not VerbosityLevel.has_value(verbose):
            raise ValueError(f"`{verbose}` is not a valid verbose value")
        if not (tokenised_batch_type_check if tokenised else untokenised_batch_type_check)(
            sentences
        ):
            expected = "lists of strings" if tokenised else "strings"
            raise ValueError(f"with tokenised={tokenised}, the sentences must be {expected}")
        docs = (
            sentence_doc(self.nlp, s) if isinstance(s, str) else plain_doc(self.nlp.vocab, s)
            for s in sentences
        )
        is_quiet, trees = verbose != VerbosityLevel.PROGRESS.value, []
        for doc in tqdm(
            self.nlp.pipe(docs), "Parsing", len(sentences), leave=False, disable=is_quiet
        ):
            best = _best(doc)
            if self._prefers_sentences and best.words and best.root.category.shape != "S":
                best = self._as_sentence(doc, best)
            if best.reason is not None and not suppress_exceptions:
                cause = ValueError(best.reason)
                raise (
                    BobcatParseError(doc.text) if best.words else ValueError("sentence is empty.")
                ) from cause
            trees.append(CCGTree.from_json(tree_json(best)) if best.reason is None else None)
        return trees

    def _as_sentence(self, doc: Doc, phrase: Derivation) -> Derivation:
        component = ccg_components(self.nlp)[-1]
        settings = component.search
        component.search = replace(settings, roots=_SENTENCES)
        try:
            sentence = _best(self.nlp(doc))
        finally:
            component.search = settings
        loss = (phrase.score or 0) - (sentence.score or 0)
        return sentence if sentence.reason is None and loss < _SENTENCE_BONUS else phrase


def _best(doc: Doc) -> Derivation:
    return DocCCG(doc).entry("").derivations[0]
