"""The multi-tagger's lists, in the layout of C&C's."""

from spacy_ccg.formats.entry import Entry, each, tags_of, unspaced


def write(entry: Entry) -> str:
    """A line for each word: it, its tag, how many categories, and each with its probability."""
    best, lines = entry.derivations[0], []
    lists = entry.candidates() if entry.candidates else [[] for _ in best.words]
    for word, tag, candidates in zip(unspaced(best.words), tags_of(best), lists, strict=True):
        listed = "".join(f"\t{category}\t{probability:.6g}" for category, probability in candidates)
        lines.append(f"{word}\t{tag}\t{len(candidates)}{listed}\n")
    return "".join(lines) + "\n"


FORMAT = each(write)
