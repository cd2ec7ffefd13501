"""Measures how much of our output ccg2lambda and lambeq can use."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer
from depccg.semantics.ccg2lambda import parse as ccg2lambda
from lambeq import AtomicType
from lxml import etree
from spacy.language import Language
from timing import print_table

from spacy_ccg import formats
from spacy_ccg.integrations.lambeq import SpacyCCGParser
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.jobs.text_input import LINES, read_docs
from spacy_ccg.workflow.corpora.outside import news_lines
from spacy_ccg.workflow.meaning.inference import sick_pairs

# A failure, a lambda, or a predicate that is only punctuation, as ccg2lambda spells it.
_MARK = r"""_?(?:COMMA|DOT|HYPHEN|LEFTB|RIGHTB|EXCLAMATION|dash_)|["“”‘’'`:;?–—…\[\]]"""
_UNCLEAN = re.compile(rf"FAILED!|\\|(?<![\w'])_(?:{_MARK})+(?![\w'])")


def clean_formulas(nlp: Language, lines: list[str]) -> float:
    """The share of sentences for which ccg2lambda's event templates leave no λ or punctuation."""
    docs = nlp.pipe(read_docs(nlp, enumerate(lines), LINES))
    document = formats.render("jigg_xml", [doc._.ccg.entry("") for doc in docs])
    templates = str(files("depccg") / "models/semantic_templates_en_event.yaml")
    _, formulas = ccg2lambda.parse(etree.fromstring(document.encode()), templates, ncores=1)
    return sum(not _UNCLEAN.search(formula) for (formula,) in formulas) / len(lines)


def sentence_diagrams(nlp: Language, lines: list[str]) -> float:
    """The share of sentences that get a lambeq diagram of the type `s`."""
    parser = SpacyCCGParser(nlp, verbose="suppress")
    diagrams = parser.sentences2diagrams(lines, suppress_exceptions=True)
    return sum(own is not None and own.cod == AtomicType.SENTENCE for own in diagrams) / len(lines)


def bare_captions(data: Path) -> list[str]:
    """SICK's premises as lambeq's users write sentences: in lower case, and without articles."""
    return [re.sub(r"\b(an?|the) ", "", pair.premise.lower()) for pair in sick_pairs(data)]


def main(
    data: Annotated[Path, typer.Argument(help="The folder that the step `unpack` makes.")],
    stride: Annotated[int, typer.Option(min=1, help="Take every nth sentence.")] = 1,
    model: Annotated[str | None, typer.Option(help="By default, the bundled one.")] = None,
) -> None:
    """The news is NTREX's. ccg2lambda takes some minutes for all of it."""
    nlp, news = parsing_pipeline(model), news_lines(data)[::stride]
    measures = (
        ("Clean ccg2lambda formulas, news", clean_formulas, news),
        ("lambeq sentences, news", sentence_diagrams, news),
        ("lambeq sentences, bare captions", sentence_diagrams, bare_captions(data)[::stride]),
    )
    print_table(
        ("Measure", "Sentences", "Share"),
        ((name, len(lines), f"{share(nlp, lines):.1%}") for name, share, lines in measures),
    )


if __name__ == "__main__":
    typer.run(main)
