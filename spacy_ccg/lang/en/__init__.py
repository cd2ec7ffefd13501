"""English. Each class of words and each table of spellings is here, once."""

from spacy_ccg.grammar.tables import read_classes, read_table

# Classes of words by their syntax.
WORDS = read_classes(__name__, "words.txt")
# The classes by meaning, which the semantic lexicon refers to.
MEANING_WORDS = (
    {name: WORDS[name] for name in ("compass", "reporting")}
    | read_classes(__name__, "meaning_words.txt")
    | read_classes(__name__, "embedding.txt")
    | read_classes(__name__, "modifiers.txt")
)


def table(name: str) -> list[list[str]]:
    """The rows of one of this package's text files."""
    return read_table(__name__, name)
