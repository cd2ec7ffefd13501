"""A parser for lambeq, in place of its `BobcatParser`."""

from collections.abc import Iterable
from typing import Any

from lambeq import BobcatParseError, CCGParser, CCGTree, VerbosityLevel
from lambeq.core.utils import tokenised_batch_type_check, untokenised_batch_type_check
from spacy.language import Language
from tqdm.auto import tqdm

from spacy_ccg.formats.lambeq import tree_json
from spacy_ccg.jobs.pipelines import configure, parsing_pipeline
from spacy_ccg.pipeline.extension import DocCCG
from spacy_ccg.pipeline.trees import plain_doc, sentence_doc


class SpacyCCGParser(CCGParser):
    """Has `BobcatParser`'s methods, and raises its error. Untokenised text gets spaCy's tokens.

    Args:
        model_name_or_path: A spaCy pipeline, or its name or folder, in place of the bundled one.
        root_cats: The categories that a sentence may have. "S" stands for every `S[...]`.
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
            best = DocCCG(doc).entry("").derivations[0]
            if best.reason is not None and not suppress_exceptions:
                cause = ValueError(best.reason)
                raise (
                    BobcatParseError(doc.text) if best.words else ValueError("sentence is empty.")
                ) from cause
            trees.append(CCGTree.from_json(tree_json(best)) if best.reason is None else None)
        return trees
