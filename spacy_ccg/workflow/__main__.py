"""`python -m spacy_ccg.workflow`: one command for each step of project.yml."""

from pathlib import Path
from typing import Annotated

import typer
from spacy.cli._util import parse_config_overrides

from spacy_ccg.cli import run
from spacy_ccg.workflow import accuracy, adapt, annotate, build, calibration, domains, package
from spacy_ccg.workflow.complements import learn_complements
from spacy_ccg.workflow.dependency_accuracy import dependency_accuracy
from spacy_ccg.workflow.distil import distil
from spacy_ccg.workflow.export import export
from spacy_ccg.workflow.fine_tuning import Tuning
from spacy_ccg.workflow.generate import Generation, generate, print_counts
from spacy_ccg.workflow.inference import inference_accuracy
from spacy_ccg.workflow.labelling import train_labeller
from spacy_ccg.workflow.meaning import meaning_accuracy
from spacy_ccg.workflow.mix import mix
from spacy_ccg.workflow.obedience import measure_obedience
from spacy_ccg.workflow.own_treebank import import_treebank
from spacy_ccg.workflow.pmb import export_pmb
from spacy_ccg.workflow.relations import score_relations
from spacy_ccg.workflow.report import print_report
from spacy_ccg.workflow.stages import show_stages
from spacy_ccg.workflow.texts import TEXTS
from spacy_ccg.workflow.transformer import train_in_bfloat16
from spacy_ccg.workflow.unpack import unpack
from spacy_ccg.workflow.wordnet import bundle_wordnet

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for step in (
    unpack,
    annotate.annotate_treebanks,
    show_stages,
    measure_obedience,
    print_report,
    mix,
    distil,
    package.bundle_component,
    package.bundle_lemmatizer,
    calibration.calibrate,
    calibration.confidence_accuracy,
    accuracy.check_overlap,
    export,
    export_pmb,
    score_relations,
    dependency_accuracy,
    bundle_wordnet,
    train_labeller,
    meaning_accuracy,
    inference_accuracy,
    adapt.make_rehearsal,
    domains.list_terms,
    domains.transcribe,
):
    app.command()(step)


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def train_transformer(context: typer.Context, config: Path, output: Path) -> None:
    """`spacy train`, with its overrides, in bfloat16 on a CPU that has it."""
    train_in_bfloat16(config, output, parse_config_overrides(context.args))


@app.command()
def annotate_texts(data: Path, output: Path, model: str, only: list[str] | None = None) -> None:
    """Dependency-parse the raw texts."""
    annotate.annotate_texts(data, output, model, only or TEXTS)


@app.command()
def build_treebank(data: Path, work: Path, vectors: str, only: list[str] | None = None) -> None:
    """Build the open CCGbank. The classifier of complements reads the word vectors."""
    build.build_treebank(data, work, learn_complements(data, vectors), only)


@app.command("import-treebank")
def import_own(treebank: Path, output: Path, trees: str = "") -> None:
    """Make training data from AUTO files, and from CoNLL-U trees of their sentences."""
    import_treebank(treebank, _path(trees), output)


@app.command()
def outside_accuracy(data: Path, model: str | None = None, output: Path | None = None) -> None:
    """Score a pipeline, by default the bundled one, on the outside test sets."""
    accuracy.report(accuracy.outside_accuracy(data, model), output)


@app.command()
def own_accuracy(
    work: Path, sources: list[str], model: str | None = None, output: Path | None = None
) -> None:
    """Score a pipeline on test splits of our own treebank."""
    accuracy.report(accuracy.own_accuracy(work / "treebank", model, sources), output)


@app.command()
def converter_accuracy(
    data: Path,
    work: Path,
    parser: str,
    vectors: str,
    model: str | None = None,
    output: Path | None = None,
) -> None:
    """Score the converter and the rules on CRAFT's test articles."""
    complements = learn_complements(data, vectors)
    accuracy.report(accuracy.converter_accuracy(work, model, parser, complements), output)


@app.command("generate")
def generate_corpus(
    source: Path,
    output: Path,
    parser: str = Generation.parser,
    converter: str = "",
    constraints: str = "",
    terms: str = "",
    ents: bool = False,
    noun_chunks: bool = False,
    min_confidence: float = Generation.min_confidence,
    cut_disfluencies: Annotated[
        bool, typer.Option("--cut-disfluencies/--keep-disfluencies")
    ] = False,
) -> None:
    """Make a CCGbank from CoNLL-U, a .spacy DocBin or .txt raw text."""
    settings = Generation(
        parser, converter or None, _path(constraints), _path(terms), ents, noun_chunks,
        min_confidence, cut_disfluencies,
    )  # fmt: skip
    print_counts(generate(source, output, settings), output)


@app.command("adapt")
def adapt_parser(
    corpora: list[Path],
    rehearsal: Path,
    output: Path,
    base: str = "",
    test: str = "",
    ratio: float = Tuning.ratio,
    steps: int = Tuning.steps,
    learn_rate: float = Tuning.learn_rate,
    seed: int = Tuning.seed,
) -> None:
    """Fine-tune a parser on derivations or supertags, and print its scores before and after."""
    tuning = Tuning(ratio, steps, learn_rate, seed)
    figures = adapt.adapt(corpora, rehearsal, output, base or None, _path(test), tuning)
    accuracy.report(figures, None)


def _path(text: str) -> Path | None:
    """project.yml passes an empty string for a file that is not given."""
    return Path(text) if text else None


if __name__ == "__main__":
    run(app, "python -m spacy_ccg.workflow")
