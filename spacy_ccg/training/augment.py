"""Variants of a training sentence, as other tokenizers, writers and treebanks would have it."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from spacy_ccg.formats.tokens import Token
from spacy_ccg.grammar import Category, Derivation, Node, Rule
from spacy_ccg.grammar.category import PUNCTUATION, atom
from spacy_ccg.grammar.derivation import build_forest
from spacy_ccg.training.pairs import Pair
from spacy_ccg.treebank.backend import TYPE_CHANGES
from spacy_ccg.treebank.brackets.hyphens import hyphenated_spans
from spacy_ccg.treebank.dependency.editing import without

_ARTICLES = "a", "an", "the"
_NOT = "n't", "n’t"
_ENDINGS = "t", "s", "re", "ve", "ll", "d", "m"
_EMOJI = "😀😂😍😭🙏👍🔥🎉❤✨"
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
    """Keep each hyphenated word whole, as CCGbank does: "worst-case"."""
    return _joined(pair, set(hyphenated_spans([token.tag for token in pair.tokens])))


def join_negations(pair: Pair) -> Pair:
    """Keep "doesn't" whole, as some tokenizers do."""
    ends = (end for end, token in enumerate(pair.tokens, 1) if token.form.lower() in _NOT)
    return _joined(pair, {(end - 2, end) for end in ends})


def _joined(pair: Pair, spans: set[tuple[int, int]]) -> Pair:
    """Make one word of each span that is a constituent."""
    root = pair.derivation.root
    spans = spans and spans & {(node.start, node.end) for node in root.postorder()}
    if not spans:
        return pair

    def collapse(node: Node) -> Node:
        if (node.start, node.end) in spans and len(node.children) == 2:
            return Node.leaf(node.category, node.start)
        return node._replace(children=tuple(map(collapse, node.children)))

    tokens, dropped = list(pair.tokens), set()
    for start, end in spans:
        parts, last = range(start, end), tokens[end - 1]
        is_negation = last.form.lower() in _NOT
        whole = start if is_negation else min(parts[::-1], key=partial(_depth, tokens))
        is_adjective = tokens[whole].label == "amod" or tokens[whole].tag == "HYPH"
        tokens[whole] = tokens[whole]._replace(
            form="".join(tokens[position].form for position in parts),
            lemma="",
            space=last.space,
            entity=tokens[start].entity,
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


def strip_quotation_marks(pair: Pair) -> Pair:
    """Take them out, as CCGbank does."""
    if not any(token.tag in ("``", "''") for token in pair.tokens):
        return pair
    return strip_punctuation(pair, lambda leaf: pair.tokens[leaf.start].tag not in ("``", "''"))


def as_headline(pair: Pair) -> Pair:
    """No articles and no full stop: "Council backs plan"."""
    pair, dropped = strip_full_stop(pair), set()

    def strip(node: Node) -> Node:
        if node.rule is Rule.FORWARD_APPLICATION and node.children[0].category == "NP[nb]/N":
            article, noun = node.children
            if article.rule is Rule.LEAF and pair.tokens[article.start].form.lower() in _ARTICLES:
                dropped.add(article.start)
                return Node.over(node.category, Rule.UNARY_CHANGE, strip(noun))
        return node._replace(children=tuple(map(strip, node.children)))

    root = strip(pair.derivation.root)
    first, *rest = without(pair.tokens, dropped)
    return _rebuilt([first._replace(form=first.form[0].upper() + first.form[1:]), *rest], root)


def with_mark(
    pair: Pair, place: int, mark: Token, category: Category, leans_right: bool = False
) -> Pair:
    """Put in a token that only punctuates, before the word at `place`."""
    root, leaf, length = pair.derivation.root, Node.leaf(category, 0), len(pair.tokens)

    def attach(node: Node) -> Node:
        is_leaf = node.rule is Rule.LEAF
        if place == 0 or (leans_right and is_leaf and node.start == place):
            return Node.over(node.category, Rule.LEFT_PUNCTUATION, leaf, node)
        if place == length or (not leans_right and is_leaf and node.end == place):
            return Node.over(node.category, Rule.RIGHT_PUNCTUATION, node, leaf)
        return node._replace(children=tuple(map(attach, node.children)))

    tokens = [token._replace(head=token.head + (token.head >= place)) for token in pair.tokens]
    top = min(range(length), key=partial(_depth, pair.tokens))
    head = place - 1 if 0 < place < length else top + (top >= place)
    has_tree, entity = tokens[0].label, "O" if tokens[0].entity else ""
    mark = mark._replace(head=head if has_tree else place, label=has_tree and mark.label)
    tokens.insert(place, mark._replace(entity=entity))
    return _rebuilt(tokens, attach(root))


def with_emoji(pair: Pair, chance: random.Random) -> Pair:
    """Put in an emoji as a mark, or let one stand for a verb: "I ❤ cats"."""
    emoji, tokens = chance.choice(_EMOJI), list(pair.tokens)
    verb = r"(S[dcl]\NP)/NP"
    if tokens[0].form.lower() in ("i", "we") and pair.derivation.supertags[1:2] == [verb]:
        tokens[1] = tokens[1]._replace(form=emoji, lemma="")
        return _rebuilt(tokens, pair.derivation.root)
    place = chance.choice([0, chance.randrange(len(tokens)), *[len(tokens)] * 3])
    pos, tag = chance.choice([("PUNCT", "NFP"), ("SYM", "NFP")])
    mark = Token(emoji, emoji, pos, tag, 0, "punct")
    for _ in range(chance.choice([1, 1, 2])):
        pair = with_mark(pair, place, mark, atom("."))
    return pair


def with_citation(pair: Pair, chance: random.Random) -> Pair:
    """Put a reference after a full stop or a comma, as Wikipedia does: "grew.[1]"."""
    places = [place for place, token in enumerate(pair.tokens, 1) if token.form in (",", ".")]
    form = "".join(f"[{chance.randint(1, 120)}]" for _ in range(chance.choice([1, 1, 1, 2, 3])))
    mark = Token(form, form, "PUNCT", "NFP", 0, "punct")
    if not places:
        return pair
    # A comma may be a conjunction, which takes no mark; the word after it does.
    place = chance.choice([places[-1], *places])
    return with_mark(pair, place, mark, atom("."), leans_right=place < len(pair.tokens))


def break_contractions(pair: Pair, chance: random.Random) -> Pair:
    """Split contractions at the apostrophe: "hasn 't", "hasn ' t", "we ' re"."""
    for place in reversed(range(1, len(pair.tokens))):
        tokens = list(pair.tokens)
        before, (letters, apostrophe, ending) = tokens[place - 1], _partition(tokens[place].form)
        if letters.lower() not in ("", "n") or ending.lower() not in _ENDINGS:
            continue
        is_apart = not letters or chance.random() < 0.5
        tokens[place - 1] = before._replace(form=before.form + letters)
        tokens[place] = tokens[place]._replace(form=ending if is_apart else apostrophe + ending)
        pair = _rebuilt(tokens, pair.derivation.root)
        if is_apart:
            pair = with_mark(pair, place, Token("'", "'", "PUNCT", "''", 0, "punct"), atom("RQU"))
    return pair


def _partition(word: str) -> tuple[str, str, str]:
    return word.replace("’", "'").partition("'")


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
