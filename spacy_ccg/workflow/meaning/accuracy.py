"""Measures meaning: clauses and SBN against the PMB's dev parts, and inference on FraCaS."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from spacy.language import Language
from spacy.tokens import Doc

from spacy_ccg.analysis.matching import match_clauses
from spacy_ccg.analysis.scoring import Matches, Smatch
from spacy_ccg.formats.comparison import compare_files
from spacy_ccg.formats.sbn import add_score, checked
from spacy_ccg.jobs.pipelines import parsing_pipeline
from spacy_ccg.pipeline.trees import sentence_doc
from spacy_ccg.semantics import interpret
from spacy_ccg.workflow.corpora.outside import news_lines
from spacy_ccg.workflow.meaning.labelling import PMB, read_clauses, read_sbn

_FRACAS = "reference/langpro/FraCaS_dataset/fracas.xml"
_VERDICTS = ("yes", "no", "unknown")
# Quantifiers, plurals, adjectives, comparatives and attitudes: those that others report.
_USUAL_SECTIONS = (1, 2, 5, 6, 9)


def meaning_accuracy(data: Path, model: str | None = None) -> None:
    """Print the figures of docs/pmb.md and docs/meaning.md, and those for FraCaS."""
    nlp = parsing_pipeline(model)
    boxer = compare_files(data / PMB / "gold/dev.txt", data / PMB / "boxer_parse_dev.txt")
    for name, found in (("ours", clause_matches(nlp, data)), ("Boxer", boxer.clauses)):
        shares = (f"{100 * share:.2f}" for share in (found.precision, found.recall, found.f1))
        print("PMB 2.2.0 dev, {}: precision {}, recall {}, F1 {}".format(name, *shares))
    smatch = sbn_smatch(nlp, data)
    print(f"PMB 5.1.0 dev: Smatch {100 * smatch.f1:.2f}, {smatch.ill_formed} ill-formed")
    _print_news(nlp, data)
    _print_fracas(fracas_verdicts(nlp, data))


def _print_news(nlp: Language, data: Path) -> None:
    docs = list(nlp.pipe(sentence_doc(nlp, line) for line in news_lines(data)))
    texts = [list(doc._.ccg._text()) for doc in docs]
    start = time.process_time()
    whole = sum(interpret(text).reason is None for text in texts)
    speed = len(docs) / (time.process_time() - start)
    faults = sum(checked(doc._.ccg.sbn) is None for doc in [*docs, Doc.from_docs(docs)])
    print(f"NTREX: {whole:,} of {len(docs):,} DRSs are whole, at {speed:,.0f} a second of CPU time")
    print(f"NTREX: {faults} ill-formed in SBN, of each sentence and of all as one text")


def _print_fracas(sections: dict[int, Counter[tuple[str, str]]]) -> None:
    rows = {str(number): counts for number, counts in sections.items()}
    rows["1, 2, 5, 6, 9"] = sum((sections[number] for number in _USUAL_SECTIONS), Counter())
    rows["All"] = sum(sections.values(), Counter())
    print("\n| Section | Problems | Accuracy | Majority | Yes and no answers | Of these, right |")
    print("|---|---|---|---|---|---|")
    for name, counts in rows.items():
        total, right = counts.total(), sum(counts[verdict, verdict] for verdict in _VERDICTS)
        majority = max(sum(counts[gold, ours] for ours in _VERDICTS) for gold in _VERDICTS)
        decided = sum(count for (_, ours), count in counts.items() if ours != "unknown")
        print(
            f"| {name} | {total} | {100 * right / total:.1f} | {100 * majority / total:.1f} | "
            f"{decided} | {right - counts['unknown', 'unknown']} |"
        )


def clause_matches(nlp: Language, data: Path) -> Matches:
    """A pipeline's clauses, from the raw text of the development part of 2.2.0."""
    total = Matches()
    for doc, gold in nlp.pipe(read_clauses(data, "dev"), as_tuples=True):
        found = ((c.box, c.operator, *c.arguments) for c in doc._.ccg.clauses)
        match_clauses((fields for fields, _ in gold), found, total)
    return total


def sbn_smatch(nlp: Language, data: Path) -> Smatch:
    """The score of a pipeline's SBN, from the raw text of the development part of 5.1.0."""
    total = Smatch()
    for doc, gold in nlp.pipe(read_sbn(data, "dev"), as_tuples=True):
        add_score(gold, doc._.ccg.sbn, total)
    return total


def fracas_verdicts(nlp: Language, data: Path) -> dict[int, Counter[tuple[str, str]]]:
    """For each section, how often each pair of the right answer and ours occurs."""
    sections: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for section, texts, answer in _problems(data / _FRACAS):
        *premises, hypothesis = nlp.pipe(sentence_doc(nlp, text) for text in texts)
        sections[section][answer, Doc.from_docs(premises)._.ccg.entails(hypothesis).verdict] += 1
    return sections


def _problems(path: Path) -> Iterator[tuple[int, list[str], str]]:
    """The section, texts and answer of each problem that has one of the three answers."""
    section = 0
    for element in ElementTree.parse(path).getroot():
        section += element.get("class") == "section"
        if (answer := element.get("fracas_answer", "")) in _VERDICTS:
            parts = *element.findall("p"), *element.findall("h")
            yield section, [" ".join("".join(part.itertext()).split()) for part in parts], answer
