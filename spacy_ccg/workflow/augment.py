"""Variants of a training sentence, as other tokenizers, writers and treebanks would have it."""

from collections.abc import Callable
from dataclasses import replace

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Derivation, Node, Rule
from spacy_ccg.grammar.category import PUNCTUATION
from spacy_ccg.grammar.derivation import build_forest
from spacy_ccg.treebank.backend import TYPE_CHANGES
from spacy_ccg.treebank.brackets.hyphens import hyphenated_spans
from spacy_ccg.treebank.dependency.editing import without
from spacy_ccg.workflow.pairs import Pair

_VERSION_1 = {
    "obj": "dobj",
    "obl": "nmod",
    "obl:agent": "nmod",
    "obl:tmod": "nmod:tmod",
    "obl:npmod": "nmod:npmod",
    "obl:unmarked": "nmod:tmod",
    "nmod:unmarked": "nmod:npmod",
    "nmod:desc": "compound",
    "nsubj:pass": "nsubjpass",
    "nsubj:outer": "nsubj",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "advcl:relcl": "acl:relcl",
    "fixed": "mwe",
    "flat": "name",
}


def _rebuilt(tokens: list[Token], root: Node) -> Pair:
    (renumbered,) = build_forest(root.steps(), range(len(tokens)))
    return Pair(tokens, Derivation(tuple(token.form for token in tokens), renumbered))


def join_hyphens(pair: Pair) -> Pair:
    """ "worst - case" as one word, as CCGbank has it."""
    root = pair.derivation.root
    spans = set(hyphenated_spans(pair.derivation.tags))
    spans &= {(node.start, node.end) for node in root.postorder()}
    if not spans:
        return pair

    def collapse(node: Node) -> Node:
        if (node.start, node.end) in spans and len(node.children) == 2:
            return Node.leaf(node.category, node.start)
        return node._replace(children=tuple(map(collapse, node.children)))

    tokens, dropped = list(pair.tokens), set()
    for start, end in spans:
        parts = range(start, end)
        whole = min(parts[::-1], key=lambda position: _depth(tokens, position))
        last = tokens[end - 1]
        is_adjective = tokens[whole].label == "amod" or tokens[whole].tag == "HYPH"
        tokens[whole] = tokens[whole]._replace(
            form="".join(tokens[position].form for position in parts),
            lemma="",
            space=last.space,
        )
        if is_adjective and last.tag:
            tokens[whole] = tokens[whole]._replace(tag="JJ", pos="ADJ")
        for position, token in enumerate(tokens):
            if token.head in parts and position != whole:
                tokens[position] = token._replace(
                    head=whole if token.head != position else position
                )
        dropped.update(set(parts) - {whole})
    return _rebuilt(without(tokens, dropped), collapse(root))


def _depth(tokens: list[Token], position: int) -> int:
    head = tokens[position].head
    return 0 if head == position else 1 + _depth(tokens, head)


def strip_punctuation(pair: Pair, is_wanted: Callable[[Node], bool] = lambda leaf: False) -> Pair:
    """Take out the marks, except those that the derivation needs, such as the commas of a list."""
    dropped: set[int] = set()

    def strip(node: Node) -> Node:
        if node.rule in (Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION):
            mark, rest = node.children[:: 1 if node.rule is Rule.LEFT_PUNCTUATION else -1]
            if mark.category in PUNCTUATION and not is_wanted(mark):
                dropped.update(range(mark.start, mark.end))
                return strip(rest)
        if node.rule is Rule.BINARY_CHANGE and node.children[0].category == ",":
            comma, aside = node.children
            if ("unary", aside.category, node.category) in TYPE_CHANGES and not is_wanted(comma):
                dropped.add(comma.start)
                return Node.over(node.category, Rule.UNARY_CHANGE, strip(aside))
        return node._replace(children=tuple(map(strip, node.children)))

    root = strip(pair.derivation.root)
    return _rebuilt(without(pair.tokens, dropped), root)


def strip_full_stop(pair: Pair) -> Pair:
    """Take out the last mark."""
    return strip_punctuation(pair, lambda leaf: leaf.end < len(pair.tokens))


def recase(pair: Pair, change: Callable[[str], str]) -> Pair:
    """Change the case of every word."""
    tokens = [token._replace(form=change(token.form)) for token in pair.tokens]
    return Pair(tokens, replace(pair.derivation, words=tuple(token.form for token in tokens)))


def as_transcript(pair: Pair) -> Pair:
    """Lower case and no punctuation, as a speech recogniser writes."""
    return recase(strip_punctuation(join_hyphens(pair)), str.lower)


def as_version_1(pair: Pair) -> Pair:
    """UD v1: older labels, and conjunctions and their commas on the first conjunct."""
    tokens = []
    for position, token in enumerate(pair.tokens):
        head = pair.tokens[token.head]
        if token.label in ("cc", "punct") and head.label == "conj" and position < token.head:
            token = token._replace(head=head.head)
        label = (
            "neg"
            if token.lemma in ("not", "no", "never") and token.label != "root"
            else token.label
        )
        pos = {"CCONJ": "CONJ"}.get(token.pos, "VERB" if token.label == "cop" else token.pos)
        tokens.append(token._replace(label=_VERSION_1.get(label, label), pos=pos))
    return Pair(tokens, pair.derivation)


def without_fields(pair: Pair, *fields: str) -> Pair:
    """Blank out fields of every token, such as "tag"."""
    blank: dict[str, object] = dict.fromkeys(fields, "")
    return Pair([token._replace(**blank) for token in pair.tokens], pair.derivation)  # type: ignore[arg-type]
