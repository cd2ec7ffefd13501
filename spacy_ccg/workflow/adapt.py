"""Adapts a parser to a domain, and prints its scores before and after."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from spacy_ccg.errors import CCGError
from spacy_ccg.formats.comparison import annotation_of
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.workflow.accuracy import score_tokens
from spacy_ccg.workflow.fine_tuning import Tuning, fine_tune
from spacy_ccg.workflow.generate import Generation, generate
from spacy_ccg.workflow.outside import Reference, as_references
from spacy_ccg.workflow.pairs import Pair, read_pairs, write_pairs
from spacy_ccg.workflow.sources import sentence_key

# One sentence in this many of the parser's corpus is rehearsed.
_STRIDE = 12
_FEWEST_TO_HOLD_OUT = 100


def make_rehearsal(data: Path, work: Path) -> None:
    """Write rehearsal/train.spacy and rehearsal/test.spacy under `work`: general sentences.

    They come from the parser's own corpus if that is built, and else from converting EWT.
    """
    corpus, folder = work / "corpus/parser/train", work / "rehearsal"
    if corpus.exists():
        tests = (work / f"treebank/{source}.test.spacy" for source in ("ewt", "gum"))
        write_pairs(read_pairs(corpus, _STRIDE), folder / "train.spacy")
        write_pairs((pair for path in tests for pair in read_pairs(path)), folder / "test.spacy")
        return
    for split in ("train", "test"):
        with TemporaryDirectory() as temporary:
            source = data / f"ud/ewt/en_ewt-ud-{split}.conllu"
            generate(source, Path(temporary), Generation(cut_disfluencies=True))
            write_pairs(read_pairs(Path(temporary)), folder / f"{split}.spacy")


def adapt(
    corpora: list[Path],
    rehearsal: Path,
    output: Path,
    base: str | None,
    test: Path | None,
    tuning: Tuning,
) -> dict[str, Any]:
    """Save the adapted pipeline, and return its figures and the base's on each test set.

    Without a `test`, a tenth of the corpus is held out as one. No test sentence is trained on.
    """
    if output.exists() and any(output.iterdir()) and not (output / "config.cfg").exists():
        raise CCGError(f"{output} holds other files; save the pipeline to a folder of its own")
    domain = [pair for path in corpora for pair in read_pairs(path)]
    tests = {"general": list(read_pairs(rehearsal / "test.spacy"))}
    if test is not None:
        tests = {"domain": list(read_pairs(test))} | tests
    elif len(domain) >= _FEWEST_TO_HOLD_OUT:
        tests = {"domain, model-labelled": domain[9::10]} | tests
    held_out = {_key(pair) for pairs in tests.values() for pair in pairs}
    training = [pair for pair in domain if _key(pair) not in held_out]
    general = [pair for pair in read_pairs(rehearsal / "train.spacy") if _key(pair) not in held_out]
    tested = len(domain) - len(training)
    print(f"Training on {len(training):,} sentences, without {tested:,} that are in a test set.")

    nlp = parsing_pipeline(base)
    references = {name: list(map(_reference, pairs)) for name, pairs in tests.items()}
    before = {name: score_tokens(nlp, gold) for name, gold in references.items()}
    fine_tune(nlp, training, general, tuning)
    nlp.meta["name"] = "ccg_adapted"
    output.parent.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)
    return {
        f"{name}, {time}": figures
        for name, gold in references.items()
        for time, figures in (("before", before[name]), ("after", score_tokens(nlp, gold)))
    }


def _key(pair: Pair) -> str:
    return sentence_key(pair.derivation.words)


def _reference(pair: Pair) -> Reference:
    (reference,) = as_references([annotation_of(pair.derivation)])
    return reference if pair.derivation.reason is None else reference._replace(dependencies=None)
