"""Times the Python interface."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import attrgetter

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from timing import print_table, seconds

import spacy_ccg
from spacy_ccg.formats import WRITERS
from spacy_ccg.jobs.pipelines import load_model
from spacy_ccg.pipeline.dependencies import set_dependencies
from spacy_ccg.pipeline.meaning import KNOWN
from spacy_ccg.pipeline.trees import sentence_doc

_CALLS = 100
_ATTRIBUTES = "dependencies", "relations", "candidates", "supertag_confidences", "drs"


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
    for name in models:
        base, own = seconds(*(partial(_run, n, news[:_CALLS]) for n in (small, load_model(name))))
        print(f"{name}: {base / own:.2f}×")


def time_views(lines: list[str]) -> None:
    """What is computed from the stored derivations: for short Docs, and for all as one Doc."""
    nlp = spacy_ccg.load()
    docs = _run(nlp, [sentence_doc(nlp, line) for line in lines])
    whole = Doc.from_docs(docs)
    (parsing,) = seconds(partial(_run, nlp, lines), rounds=2)

    def apply(view: Callable[[Doc], object], texts: list[Doc]) -> None:
        KNOWN.clear()
        for doc in texts:
            view(doc)

    def rows() -> Iterator[list[str]]:
        for name, view in _views().items():
            times = seconds(*(partial(apply, view, own) for own in (docs, [whole])), rounds=2)
            yield [f"`{name}`", *(f"{spent / parsing:.2f}" for spent in times)]

    print_table(
        ("Share of the time to parse", "Short Docs", f"One of {len(whole):,} tokens"), rows()
    )


def _views() -> dict[str, Callable[[Doc], object]]:
    """`ccg_dependencies` comes last, since it changes the Docs."""
    return {
        **{f".{name}": attrgetter(f"_.ccg.{name}") for name in _ATTRIBUTES},
        "token._.supertag": lambda doc: [token._.supertag for token in doc],
        "span._.ccg": lambda doc: [doc[at : at + 2]._.ccg for at in range(0, len(doc), 5)],
        "ccg_json": attrgetter("_.ccg_json"),
        "search": lambda doc: list(spacy_ccg.search(r"NP\NP < S[dcl]/NP", doc)),
        **{name: partial(_write, name) for name in WRITERS},
        "ccg_dependencies": set_dependencies,
    }


def _write(name: str, doc: Doc) -> str:
    return doc._.ccg.to(name)
