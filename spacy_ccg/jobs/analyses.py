"""Reads the analyses in files and folders of any readable format, DocBins included."""

from collections.abc import Iterator
from pathlib import Path

from spacy_ccg.analysis.scoring import Evaluation
from spacy_ccg.formats.comparison import annotations, compare, compare_files
from spacy_ccg.formats.entry import Annotation, Entry
from spacy_ccg.formats.lines import OnFault, read_lines, refuse
from spacy_ccg.formats.readers import records_of, sniff
from spacy_ccg.jobs.files import find_files, is_docbin


def read_analyses(file: Path, on_fault: OnFault = refuse) -> Iterator[Entry | Annotation]:
    """Each sentence of one file. Only a DocBin needs spaCy, which is slow to import."""
    if not is_docbin(file):
        name, lines = sniff(read_lines(file, on_fault))
        # A filter may have left a shard with no records, or only with its format's preface.
        if name is None and all(text.strip()[:1] in ("", "#") for _, text in lines):
            return iter(())
        return records_of(file, name, lines, on_fault)
    from spacy.vocab import Vocab

    from spacy_ccg.jobs.docbins import read_docbin, stored_entries

    return (
        entry for doc, origin in read_docbin(file, Vocab()) for entry in stored_entries(doc, origin)
    )


def read_all_analyses(path: Path) -> Iterator[Entry | Annotation]:
    """Each sentence of a file, or of the files in a folder, such as shards."""
    return (record for file in find_files([path]) for record in read_analyses(file))


def compare_paths(gold: Path, predicted: Path) -> Evaluation:
    """`compare_files`, for DocBins and folders too."""
    if not any(is_docbin(path) or path.is_dir() for path in (gold, predicted)):
        return compare_files(gold, predicted)
    wanted, given = (annotations(read_all_analyses(path)) for path in (gold, predicted))
    return compare(wanted, given, (str(gold), str(predicted)))
