"""`python -m spacy_ccg.workflow`: one command for each step of project.yml."""

from pathlib import Path

import typer
from spacy.cli._util import parse_config_overrides

from spacy_ccg.cli import run
from spacy_ccg.workflow.building import annotate, build
from spacy_ccg.workflow.building.complements import learn_complements
from spacy_ccg.workflow.building.export import export
from spacy_ccg.workflow.building.report import print_report
from spacy_ccg.workflow.building.stages import show_stages
from spacy_ccg.workflow.corpora import domains
from spacy_ccg.workflow.corpora.pmb import export_pmb
from spacy_ccg.workflow.corpora.texts import TEXTS
from spacy_ccg.workflow.corpora.unpack import unpack
from spacy_ccg.workflow.corpora.wordnet import bundle_wordnet
from spacy_ccg.workflow.learning import calibration, package
from spacy_ccg.workflow.learning.boundaries import boundary_accuracy, train_boundaries
from spacy_ccg.workflow.learning.distil import distil
from spacy_ccg.workflow.learning.mix import annotate_variants, mix, mix_labelled
from spacy_ccg.workflow.learning.train import train_component
from spacy_ccg.workflow.learning.transformer import train_in_bfloat16
from spacy_ccg.workflow.meaning.accuracy import meaning_accuracy
from spacy_ccg.workflow.meaning.inference import inference_accuracy
from spacy_ccg.workflow.meaning.labelling import train_labeller
from spacy_ccg.workflow.measuring import accuracy
from spacy_ccg.workflow.measuring.bioinfer import bioinfer_accuracy
from spacy_ccg.workflow.measuring.dependencies import dependency_accuracy
from spacy_ccg.workflow.measuring.diagrams import diagram_accuracy
from spacy_ccg.workflow.measuring.obedience import measure_obedience
from spacy_ccg.workflow.measuring.relations import score_relations
from spacy_ccg.workflow.measuring.words import word_accuracy

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for step in (
    unpack,
    annotate.annotate_treebanks,
    show_stages,
    measure_obedience,
    print_report,
    mix,
    mix_labelled,
    annotate_variants,
    train_component,
    train_boundaries,
    boundary_accuracy,
    distil,
    package.bundle_component,
    package.bundle_lemmatizer,
    calibration.calibrate,
    calibration.confidence_accuracy,
    accuracy.check_overlap,
    accuracy.outside_accuracy,
    accuracy.own_accuracy,
    accuracy.converter_accuracy,
    word_accuracy,
    diagram_accuracy,
    bioinfer_accuracy,
    domains.split_treebank,
    export,
    export_pmb,
    score_relations,
    dependency_accuracy,
    bundle_wordnet,
    train_labeller,
    meaning_accuracy,
    inference_accuracy,
    package.bundle_rehearsal,
    domains.list_terms,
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


if __name__ == "__main__":
    run(app, "python -m spacy_ccg.workflow")
