"""Small inputs that several test modules share."""

from pathlib import Path

from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.formats.tokens import Token
from spacy_ccg.training.pairs import Pair
from spacy_ccg.treebank import convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.tree import read_trees

ROOT = Path(__file__).parents[1]

_BLOCKS = (ROOT / "tests/treebank/constructions.txt").read_text().replace("\n    ", " ")
_CASES = [block.splitlines() for block in _BLOCKS.split("\n\n")[1:]]
CONSTRUCTIONS = [case[:4] for case in _CASES]
DEPENDENCY_TREES = {
    (case[0], scheme): arcs for case in _CASES for scheme, *arcs in map(str.split, case[4:])
}

CONLLU = """\
# sent_id = first
1\tKyle\tKyle\tPROPN\tNNP\t_\t2\tnsubj\t_\t_
2\tsees\tsee\tVERB\tVBZ\t_\t0\troot\t_\t_
3\tcats\tcat\tNOUN\tNNS\t_\t2\tobj\t_\tSpaceAfter=No
4\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_

# sent_id = second
1\tThey\tthey\tPRON\tPRP\t_\t4\tnsubj\t_\t_
2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tdo\tdo\tAUX\tVBP\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tsleep\tsleep\tVERB\tVB\t_\t0\troot\t_\t_
4.1\tsleep\tsleep\tVERB\tVB\t_\t_\t_\t4:conj\t_

"""


def derive(brackets):
    return convert_brackets(next(read_trees(brackets)))


def tokens_of(text):
    """A dependency tree from `word/tag/head/label`, with heads counted from 1."""
    rows = [item.split("/") for item in text.split()]
    lemmas = {"is": "be", "were": "be", "did": "do", "said": "say"}
    lemmas |= {"are": "be", "am": "be", "was": "be", "does": "do", "has": "have", "gets": "get"}
    return [
        Token(
            word,
            lemmas.get(word.lower(), word.lower()),
            "",
            tag,
            int(head) - 1 if int(head) else position,
            label,
        )
        for position, (word, tag, head, label) in enumerate(rows)
    ]


def pair_of(text):
    tokens = tokens_of(text)
    return Pair(tokens, convert_dependencies(tokens))


def links(derivation):
    """The dependencies as `predicate slot argument`."""
    words = derivation.words
    return {f"{words[p]} {slot} {words[a]}" for p, _, slot, a in dependencies(derivation)}


PAIRS = [
    pair_of(text)
    for text in (
        "Kyle/NNP/2/nsubj sees/VBZ/0/root cats/NNS/2/obj ././2/punct",
        "The/DT/2/det cats/NNS/3/nsubj sleep/VBP/0/root ././3/punct",
        "Ann/NNP/2/nsubj wants/VBZ/0/root to/TO/4/mark sleep/VB/2/xcomp ././2/punct",
        "cats/NNS/4/nsubj and/CC/3/cc dogs/NNS/1/conj like/VBP/0/root Ann/NNP/4/obj",
    )
]
