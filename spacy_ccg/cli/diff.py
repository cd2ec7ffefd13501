"""`spacy-ccg diff`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_ccg.cli.messages import say_fragments
from spacy_ccg.errors import CCGError

if TYPE_CHECKING:
    from spacy_ccg.formats.entry import Annotation


def diff(
    first: Annotated[
        Path, typer.Argument(help="As auto, json, deps, parg, supertags, conllu or spacy.")
    ],
    second: Annotated[Path, typer.Argument(help="The same sentences, in any of these.")],
) -> None:
    """Show where two analyses of the same sentences differ. The exit status is 1 if they do."""
    from spacy_ccg.formats.comparison import aligned, annotations
    from spacy_ccg.jobs.analyses import read_all_analyses

    sides = [annotations(read_all_analyses(path)) for path in (first, second)]
    pairs = aligned(sides[0], sides[1], (str(first), str(second)))
    different = number = fragments = 0
    for number, (one, other) in enumerate(pairs, 1):
        if (one.supertags is None or other.supertags is None) and None in (
            one.dependencies,
            other.dependencies,
        ):
            raise CCGError(f"{first} and {second} share neither supertags nor dependencies")
        fragments += False in (one.is_complete, other.is_complete)
        words = one.words or other.words or ()
        if lines := list(_differences(one, other, words)):
            different += 1
            print(f"Sentence {number}: {' '.join(words)}".rstrip(), *lines, "", sep="\n")
    print(f"{different} of {number} sentences differ.")
    say_fragments(number, fragments)
    raise typer.Exit(int(different > 0))


def _differences(one: Annotation, other: Annotation, words: tuple[str, ...]) -> Iterator[str]:
    """Lines that start with - for the first file and + for the second."""
    from spacy_ccg.formats.comparison import different_words

    def word(position: int) -> str:
        return f"{words[position] if position < len(words) else ''}_{position + 1}"

    if one.is_unparsed != other.is_unparsed:
        yield f"{'-' if one.is_unparsed else '+'} no parse"
        return
    for position, *forms in different_words(one, other):
        for sign, form in zip("-+", forms, strict=True):
            yield f"{sign} word        {form}_{position + 1}"
    if one.supertags is not None and other.supertags is not None:
        for position, tags in enumerate(zip(one.supertags, other.supertags, strict=True)):
            if tags[0] != tags[1]:
                yield from (
                    f"{s} supertag    {word(position)} {tag}"
                    for s, tag in zip("-+", tags, strict=True)
                )
    for sign, own, others in (("-", one, other), ("+", other, one)):
        if own.dependencies is not None and others.dependencies is not None:
            for predicate, category, slot, argument in sorted(
                {*own.dependencies} - {*others.dependencies}
            ):
                yield f"{sign} dependency  {word(predicate)} {category} {slot} {word(argument)}"
    for sign, own, others in (("-", one, other), ("+", other, one)):
        if own.root is not None and others.root is not None:
            theirs = {(node.start, node.end, node.category) for node in others.root.postorder()}
            for node in own.root.postorder():
                if node.children and (node.start, node.end, node.category) not in theirs:
                    text = " ".join(words[node.start : node.end])
                    yield f"{sign} phrase      {node.category}: {text}"
