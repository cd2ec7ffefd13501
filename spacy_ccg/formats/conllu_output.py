"""CoNLL-U with UD's labels, and each word's supertag in MISC."""

from spacy_ccg.analysis.clearnlp import clearnlp_tree
from spacy_ccg.formats.conllu import write_conllu
from spacy_ccg.formats.entry import Entry, each, tokens_of
from spacy_ccg.formats.origins import origin_fields
from spacy_ccg.formats.ud import to_universal


def write(entry: Entry) -> str:
    """The tree is the sentence's own if it has one, and else the one that its derivation gives."""
    best = entry.derivations[0]
    tokens = tokens_of(entry)
    if (
        not all(token.label for token in tokens)
        or sum(t.head == i for i, t in enumerate(tokens)) != 1
    ):
        tree = clearnlp_tree(best)
        arcs = zip(tokens, tree.heads, tree.labels, strict=True)
        tokens = [token._replace(head=head, label=label) for token, head, label in arcs]
    comments = origin_fields(entry.origin) | ({"fragments": best.reason} if best.reason else {})
    return write_conllu(entry.name, to_universal(tokens), best.supertags, **comments)


FORMATS = {"conllu": each(write)}
