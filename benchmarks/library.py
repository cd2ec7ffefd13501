"""Times the Python interface."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from timing import print_table, seconds

import spacy_ccg
from spacy_ccg.formats import WRITERS, render
from spacy_ccg.pipeline.meaning import KNOWN
from spacy_ccg.pipeline.trees import sentence_doc

_CALLS = 100


def in_floats() -> Language:
    """The bundled pipeline without its integer layers."""
    return spacy_ccg.load(config={"components": {"ccg_parser": {"integers": False}}})


def _run(nlp: Language, inputs: Iterable[str | Doc], is_batched: bool = True) -> list[Doc]:
    return list(nlp.pipe(inputs) if is_batched else map(nlp, inputs))


def time_pipelines(texts: dict[str, list[str]], models: list[str]) -> None:
    """Both components beside en_core_web_sm, and any further pipelines on a sample."""
    small, parser, converter = spacy.load("en_core_web_sm"), spacy_ccg.load(), spacy.blank("en")
    converter.add_pipe("ccg_converter")
    news, floats = texts["News"], in_floats()
    cases = {f"{name}, short Docs": (lines, True) for name, lines in texts.items()}
    cases["News, one long Doc"] = [" ".join(news)], True
    typical = [line for line in news if 24 <= len(parser.make_doc(line)) <= 27][:_CALLS]
    cases["News, one call for each 25 words"] = typical, False

    def rows() -> Iterator[list[str]]:
        for name, (lines, is_batched) in cases.items():
            parsed = [Doc(converter.vocab).from_bytes(doc.to_bytes()) for doc in small.pipe(lines)]
            jobs = (small, lines), (parser, lines), (floats, lines), (converter, parsed)
            base, *ours, added = seconds(
                *(partial(_run, n, given, is_batched) for n, given in jobs)
            )
            tokens = sum(map(len, parsed))
            speeds = [
                f"{tokens / spent:,.0f}" if is_batched else f"{1000 * spent / len(lines):.1f} ms"
                for spent in (base, *ours)
            ]
            ratios = (
                f"{speed} ({base / own:.1f}×)" for speed, own in zip(speeds[1:], ours, strict=True)
            )
            yield [name, speeds[0], *ratios, f"{added / base:.0%}"]

    head = "Input", "`en_core_web_sm`", "`load()`", "With `integers` off", "The converter adds"
    print_table(head, rows())
    for path in models:
        base, own = seconds(*(partial(_run, n, news[:_CALLS]) for n in (small, spacy.load(path))))
        print(f"{path}: {base / own:.2f}×")


def time_views(lines: list[str]) -> None:
    """What is computed from the stored derivations, each time from the start."""
    nlp = spacy_ccg.load()
    docs = _run(nlp, [sentence_doc(nlp, line) for line in lines])

    def read(name: str, texts: list[Doc] = docs) -> int:
        KNOWN.clear()
        return sum(bool(getattr(doc._.ccg, name)) for doc in texts)

    def write(name: str) -> str:
        return render(name, (doc._.ccg.entry("") for doc in docs))

    views = "dependencies", "relations", "drs"
    works: dict[str, Callable[[], object]] = {f".{name}": partial(read, name) for name in views}
    works.update((name, partial(write, name)) for name in WRITERS)
    parsing, *times = seconds(partial(_run, nlp, lines), *works.values(), rounds=2)
    shares = sorted((spent / parsing, name) for spent, name in zip(times, works, strict=True))
    print("\nAs a share of the time to parse:", ", ".join(f"{n} {s:.2f}" for s, n in shares))
    tenths = [Doc.from_docs(docs[start : start + 100]) for start in range(0, len(docs), 100)]
    short, long = seconds(*(partial(read, "drs", t) for t in (tenths, [Doc.from_docs(docs)])))
    print(
        f"DRSs: {len(docs) / times[2]:,.0f} sentences a second. One text of {len(docs)} sentences "
        f"takes {len(tenths) * long / short:.1f} times as long as one of 100."
    )
