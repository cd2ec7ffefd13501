"""The second and third parts of the MASC treebank: their splits, and their quirks of spelling."""

import html
import re
from pathlib import Path

from spacy_ccg.grammar.tables import read_table
from spacy_ccg.treebank.brackets.tree import ESCAPES, Tree
from spacy_ccg.workflow.corpora.texts import LICENSED_PREFIXES

# For each file that is not for training, its split and its genre.
HELD_OUT = {
    name: (split, genre)
    for split, genre, *names in read_table(__package__, "masc_splits.txt")
    for name in names
}

_BRACKETS = {"<bracket>": "[", "<$$bracket>": "]", "<curly>": "{", "<$$curly>": "}"}
_APOSTROPHE = re.compile(r"RSQUO|(?<=^n)\?(?=t$)|^\?(?=(s|d|m|re|ve|ll)$)")
_TAGS = {"BES": "VBZ", "HVS": "VBZ", "PRO$": "PRP$", "'": '"'}


def masc3_files(data: Path, split: str) -> list[Path]:
    """The files of a split."""
    folder = data / "masc3/masc/annotations/Penn_Treebank/MASC2and3"
    return [
        path
        for path in sorted(folder.glob("*.mrg"))
        if HELD_OUT.get(path.stem, ("train",))[0] == split
        and not path.name.startswith(LICENSED_PREFIXES)
    ]


def respell_brackets(text: str) -> str:
    """Give the brackets of a file their Penn tags. Any other leaf tagged CODE is markup."""
    for spelling, bracket in (_BRACKETS | {"-LRB-": "-LRB-", "-RRB-": "-RRB-"}).items():
        tag = "-LRB-" if bracket in ("-LRB-", "[", "{") else "-RRB-"
        text = text.replace(f"(CODE {spelling})", f"({tag} {bracket})")
    return text


def respell_words(tree: Tree) -> None:
    """Spell and tag the words as the other treebanks do, and drop those that are unreadable."""
    # XX is a word broken off, and a comma spelt "?" a character lost in encoding.
    tree.remove({w for w in tree.words() if w.label == "XX" or (w.label, w.word) == (",", "?")})
    words = tree.words()
    for word in words:
        word.label = _TAGS.get(word.label, word.label)
        word.word = html.unescape(_APOSTROPHE.sub("'", word.word))
        for escape, bracket in ESCAPES.items():
            word.word = word.word.replace(escape, bracket)
    _tag_quotation_marks(words)


def _tag_quotation_marks(words: list[Tree]) -> None:
    """They open and close in turn, but a quotation may have begun in an earlier sentence."""
    places = [place for place, word in enumerate(words) if '"' in (word.label, word.word)]
    if not places:
        return
    ends_speech = places[0] > 0 and words[places[0] - 1].word in (",", ".", "?", "!")
    is_followed = places[0] + 1 < len(words) and words[places[0] + 1].word[:1].isupper()
    is_open = places[0] == len(words) - 1 or (
        len(places) % 2 == 1 and ends_speech and not is_followed
    )
    for place in places:
        word = words[place]
        is_open = place == 0 or (place < len(words) - 1 and not is_open)
        word.label = "``" if is_open else "''"
        word.word = word.word if word.word.strip("?") else '"'
