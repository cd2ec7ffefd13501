"""Dependency trees in CoNLL-U."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS, parse_comment_line, parse_line

from spacy_ccg.decoding import Constraint
from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.constraints import read_misc
from spacy_ccg.formats.lines import Line, at_line, blocks
from spacy_ccg.formats.tokens import Token


class DependencyTree(NamedTuple):
    """A sentence. If its tree is unusable, `fault` says where and why, and each word is a root."""

    tokens: list[Token]
    line: int
    id: str | None = None
    fault: InputError | None = None
    constraints: Sequence[Constraint] = ()


def write_conllu(name: str, tokens: Sequence[Token], supertags: Sequence[str] = ()) -> str:
    """One sentence, with the blank line after it. Supertags go in MISC."""
    lines, text = [], []
    for position, (form, lemma, pos, tag, head, label, space, features) in enumerate(tokens):
        space = space or position == len(tokens) - 1
        misc = f"CCG={supertags[position]}" if supertags else ""
        misc = (misc or "_") if space else f"{misc}|SpaceAfter=No".lstrip("|")
        tree = "0\troot" if head == position else f"{head + 1}\t{label}"
        if not (form + lemma).isprintable():
            form, lemma = (" ".join(field.split()) for field in (form, lemma))
        tags = f"{lemma or '_'}\t{pos or '_'}\t{tag or '_'}\t{features or '_'}"
        lines.append(f"{position + 1}\t{form}\t{tags}\t{tree}\t_\t{misc}\n")
        text.append(f"{form} " if space else form)
    return f"# sent_id = {name}\n# text = {''.join(text).strip()}\n{''.join(lines)}\n"


def sentence_blocks(lines: Iterable[Line]) -> Iterator[tuple[list[Line], str | None]]:
    """The lines of each sentence, and its `sent_id`."""
    for block in blocks(lines):
        comments = [text for _, text in block if text.lstrip().startswith("#")]
        if len(comments) < len(block):
            named = (parse_comment_line(text) for text in comments if "sent_id" in text)
            yield block, dict(pair for pairs in named for pair in pairs).get("sent_id")


def read_conllu(lines: Iterable[Line], source: object) -> Iterator[DependencyTree]:
    """Read each sentence's words, without multiword ranges and empty nodes."""
    for block, name in sentence_blocks(lines):
        rows = [line for line in block if not line[1].lstrip().startswith("#")]
        try:
            tokens, constraints = _read_tokens(rows, source)
            yield DependencyTree(tokens, rows[0][0], name, None, constraints)
        except InputError as fault:
            yield DependencyTree(_salvage(rows), rows[0][0], name, fault)


def _read_tokens(rows: list[Line], source: object) -> tuple[list[Token], list[Constraint]]:
    tokens: list[Token] = []
    constraints: list[Constraint] = []
    numbers = []
    for number, text in rows:
        with at_line(source, number):
            if token := _read_token(text, len(tokens)):
                tokens.append(token)
                numbers.append(number)
                constraints += read_misc(text.strip().rpartition("\t")[2], len(tokens))
    for constraint in constraints:
        if constraint.end > len(tokens):
            cause = f"CCGSpan ends at word {constraint.end}, past the last word"
            raise InputError(source, numbers[constraint.start], cause)
    rooted = {index for index, token in enumerate(tokens) if token.head == index}
    if len(rooted) > 1:
        raise InputError(source, numbers[sorted(rooted)[1]], "a second word has head 0")
    for index, number in enumerate(numbers):
        if tokens[index].head >= len(tokens):
            raise InputError(source, number, f"head {tokens[index].head + 1} is past the last word")
    for index, number in enumerate(numbers):
        path = set()
        while index not in rooted:
            if index in path:
                raise InputError(source, number, "the heads form a cycle")
            path.add(index)
            index = tokens[index].head
        rooted |= path
    return tokens, constraints


def _read_token(text: str, index: int) -> Token | None:
    columns = text.strip().count("\t") + 1
    if columns != len(DEFAULT_FIELDS):
        raise CCGError(f"expected {len(DEFAULT_FIELDS)} tab-separated columns, found {columns}")
    try:
        row = parse_line(text.strip(), DEFAULT_FIELDS, _FIELD_PARSERS)
    except ParseException as error:
        raise CCGError(str(error)) from None
    if isinstance(row["id"], tuple):
        return None
    if row["id"] != index + 1:
        raise CCGError(f"expected word number {index + 1}, found {row['id']}")
    if row["head"] is None or row["head"] < 0 or row["head"] == row["id"]:
        raise CCGError("the head must be another word's number, or 0")
    if not row["form"].strip():
        raise CCGError("the word is empty")
    lemma, pos, tag, label, features = (
        "" if row[name] in (None, "_") else row[name]
        for name in ("lemma", "upos", "xpos", "deprel", "feats")
    )
    head = row["head"] - 1 if row["head"] else index
    space = "SpaceAfter=No" not in row["misc"]
    return Token(row["form"], lemma, pos.upper(), tag, head, label, space, features)


def _salvage(rows: list[Line]) -> list[Token]:
    """The words of a broken sentence, so that its record still holds them."""
    fields = (text.split() for _, text in rows)
    forms = [row[1] for row in fields if len(row) > 1 and row[0].isdigit()]
    return [Token(form, "", "", "", index, "") for index, form in enumerate(forms)]


def _as_written(line: list[str], column: int) -> str:
    return line[column]


_FIELD_PARSERS = DEFAULT_FIELD_PARSERS | dict.fromkeys(("feats", "deps", "misc"), _as_written)
