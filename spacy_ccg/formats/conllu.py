"""Dependency trees in CoNLL-U."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_comment_line, parse_id_value, parse_int_value

from spacy_ccg.decoding import Constraint
from spacy_ccg.errors import CCGError, InputError
from spacy_ccg.formats.constraints import read_misc
from spacy_ccg.formats.entry import Annotation
from spacy_ccg.formats.lines import Line, at_line, blocks
from spacy_ccg.formats.tokens import Token

_COLUMNS = "global.columns"


class DependencyTree(NamedTuple):
    """A sentence. If its tree is unusable, `fault` says where and why, and each word is a root."""

    tokens: list[Token]
    line: int
    id: str | None = None
    fault: InputError | None = None
    constraints: Sequence[Constraint] = ()


def write_conllu(
    name: str, tokens: Sequence[Token], supertags: Sequence[str] = (), **comments: str
) -> str:
    """One sentence, with the blank line after it. Supertags go in MISC."""
    lines, text = [], []
    for position, (form, lemma, pos, tag, head, label, space, features, _) in enumerate(tokens):
        space = space or position == len(tokens) - 1
        misc = f"CCG={supertags[position]}" if supertags else ""
        misc = (misc or "_") if space else f"{misc}|SpaceAfter=No".lstrip("|")
        tree = "0\troot" if head == position else f"{head + 1}\t{label}"
        if not (form + lemma).isprintable():
            form, lemma = (" ".join(field.split()) for field in (form, lemma))
        tags = f"{lemma or '_'}\t{pos or '_'}\t{tag or '_'}\t{features or '_'}"
        lines.append(f"{position + 1}\t{form}\t{tags}\t{tree}\t_\t{misc}\n")
        text.append(f"{form} " if space else form)
    comments = {"sent_id": name, **comments, "text": "".join(text).strip()}
    header = (f"# {key} = {' '.join(value.splitlines())}\n" for key, value in comments.items())
    return f"{''.join(header)}{''.join(lines)}\n"


def sentence_blocks(lines: Iterable[Line]) -> Iterator[tuple[list[Line], str | None]]:
    """The lines of each sentence, and its `sent_id`. Any `global.columns` is repeated in each."""
    columns: list[Line] = []
    for block in blocks(lines):
        comments = [line for line in block if _is_comment(line)]
        columns = [line for line in comments if _COLUMNS in line[1]] or columns
        if len(comments) < len(block):
            yield columns + block, _comment(comments, "sent_id")


def _is_comment(line: Line) -> bool:
    return line[1].lstrip().startswith("#")


def _comment(lines: list[Line], key: str) -> str | None:
    found = (parse_comment_line(line[1]) for line in lines if key in line[1] and _is_comment(line))
    return dict(pair for pairs in found for pair in pairs).get(key)


def read_conllu(lines: Iterable[Line], source: object) -> Iterator[DependencyTree]:
    """Read CoNLL-U, CoNLL-U Plus or CoNLL-X, without multiword ranges and empty nodes."""
    for block, name in sentence_blocks(lines):
        rows = [line for line in block if not _is_comment(line)]
        columns = (_comment(block, _COLUMNS) or "").lower().split()
        try:
            tokens, constraints = _read_tokens(rows, columns, source)
            yield DependencyTree(tokens, rows[0][0], name, None, constraints)
        except InputError as fault:
            yield DependencyTree(_salvage(rows, columns), rows[0][0], name, fault)


def read_supertags(lines: Iterable[Line], source: object) -> Iterator[Annotation]:
    """The words and the `CCG=` supertags of a file in the format `conllu`."""
    for tokens, line, _, fault, constraints in read_conllu(lines, source):
        supertags = [c.category for c in constraints if c.is_leaf and c.category]
        if fault or len(supertags) != len(tokens):
            raise fault or InputError(source, line, "not every word has CCG=supertag in MISC")
        words, lemmas, _, tags, *_ = zip(*tokens, strict=True) if tokens else [()] * 4
        yield Annotation(words, supertags, tags=tags, lemmas=lemmas)


def _read_tokens(
    rows: list[Line], columns: list[str], source: object
) -> tuple[list[Token], list[Constraint]]:
    tokens: list[Token] = []
    constraints: list[Constraint] = []
    numbers = []
    for number, text in rows:
        with at_line(source, number):
            row = _read_row(text, columns)
            if token := _read_token(row, len(tokens)):
                tokens.append(token)
                numbers.append(number)
                constraints += read_misc(row["misc"], len(tokens))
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


def _read_row(text: str, columns: Sequence[str]) -> dict[str, Any]:
    """Without `global.columns`, a row has the usual ten columns, or CoNLL-X's first eight."""
    cells = text.strip().split("\t")
    columns = columns or DEFAULT_FIELDS[: 8 if len(cells) == 8 else None]
    if missing := [name for name in ("id", "form", "head") if name not in columns]:
        raise CCGError(f"{_COLUMNS} has no {missing[0].upper()}")
    if len(cells) != len(columns):
        raise CCGError(f"expected {len(columns)} tab-separated columns, found {len(cells)}")
    row: dict[str, Any] = dict.fromkeys(DEFAULT_FIELDS, "_")
    row.update(zip(columns, (cell.strip(" ") for cell in cells), strict=True))
    for name, parse in (("id", parse_id_value), ("head", parse_int_value)):
        try:
            row[name] = parse(row[name])
        except ParseException, ValueError:
            raise CCGError(f"{name.upper()} is not a word's number: {row[name][:30]!r}") from None
    return row


def _read_token(row: dict[str, Any], index: int) -> Token | None:
    if isinstance(row["id"], tuple):
        return None
    if row["id"] != index + 1:
        raise CCGError(f"expected word number {index + 1}, found {row['id']}")
    if row["head"] is None or row["head"] < 0 or row["head"] == row["id"]:
        raise CCGError("the head must be another word's number, or 0")
    if not row["form"].strip():
        raise CCGError("the word is empty")
    lemma, pos, tag, label, features = (
        "" if row[name] == "_" else row[name]
        for name in ("lemma", "upos", "xpos", "deprel", "feats")
    )
    head = row["head"] - 1 if row["head"] else index
    space = "SpaceAfter=No" not in row["misc"]
    return Token(row["form"], lemma, pos.upper(), tag, head, label, space, features)


def _salvage(rows: list[Line], columns: list[str]) -> list[Token]:
    """The words of a broken sentence, so that its record still holds them."""
    named = (dict(zip(columns or DEFAULT_FIELDS, text.split(), strict=False)) for _, text in rows)
    forms = [row["form"] for row in named if "form" in row and row.get("id", "1").isdigit()]
    return [Token(form, "", "", "", index, "") for index, form in enumerate(forms)]
