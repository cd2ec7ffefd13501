"""Times our decoder and depccg's on the same scores, and measures what the shortcuts cost."""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import partial
from importlib.resources import files
from io import StringIO
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from depccg import parsing
from depccg.cat import Category
from depccg.config import read_params
from depccg.types import CombinatorResult, ScoringResult, Token
from library import in_floats
from spacy.language import Language
from timing import print_table, seconds

import spacy_ccg
from spacy_ccg.analysis.dependencies import dependencies
from spacy_ccg.decoding import Decoder
from spacy_ccg.grammar import Grammar
from spacy_ccg.models.architectures import Batch, encode_group
from spacy_ccg.models.inputs import SentenceArrays
from spacy_ccg.pipeline.trees import sentence_doc
from spacy_ccg.training.scoring import Reference, score_tokens
from spacy_ccg.workflow.corpora.outside import OUTSIDE

Scores = list[tuple[Any, Any]]

Rules = tuple[Any, ...]

# depccg gets every nth sentence, and a tenth of its usual steps, since it is slow.
_STRIDE, _MOST_STEPS = 20, 1_000_000


def _scores(nlp: Language, lines: list[str]) -> Scores:
    docs = [nlp.make_doc(" ".join(line.split())) for line in lines]
    tables = (doc.to_array("ORTH")[:, None] for doc in docs)
    groups = [[SentenceArrays(np.arange(len(table)), table, np.arange(0))] for table in tables]
    component: Any = nlp.get_pipe("ccg_parser")
    component.prepare()
    batch = Batch(
        (encode_group(component.model, own, component.vocab.strings) for own in groups),
        docs,
        integers=True,
    )
    return [scores[:2] for scores in component.model.predict(batch)]


def _ours(decoder: Decoder, scores: Scores) -> None:
    for tags, heads in scores:
        decoder.decode(tags, heads)


def _its_own_rules(grammar: Grammar) -> Rules:
    options = Namespace(disable_category_dictionary=True, disable_seen_rules=False)
    binary, unary, _, roots = read_params(files("depccg.models") / "grammar_en.json", options)
    return [Category.parse(str(tag)) for tag in grammar.supertags], roots, binary, unary


def _our_rules(grammar: Grammar) -> Rules:
    rules = defaultdict(list)
    for rule, result, inputs in grammar.instances:
        rules[inputs].append(CombinatorResult(result, rule, rule, head_is_left=True))
    return [*grammar.supertags], [*grammar.roots], *[lambda *inputs: rules[inputs]] * 2


def _depccg(rules: Rules, beta: float, scores: Scores) -> list[bool]:
    """Whether each sentence parsed. depccg's first column of heads is the root."""
    sentences = [[Token.of_word("word")] * len(tags) for tags, _ in scores]
    given = [ScoringResult(t, np.pad(h, ((0, 0), (1, 0)), constant_values=-1e4)) for t, h in scores]
    for result in given:
        result.dep_scores[0, 0] = 0
    limits = {"beta": beta, "max_step": _MOST_STEPS, "max_chunk_size": len(scores)}
    with redirect_stderr(StringIO()):
        return [
            np.isfinite(best.score) for (best,) in parsing.run(sentences, given, *rules, **limits)
        ]


def time_decoders(texts: dict[str, list[str]]) -> None:
    """Tokens a second. Each ratio is for only the sentences that depccg parses."""
    nlp = spacy_ccg.load()
    component: Any = nlp.get_pipe("ccg_parser")
    decoder = component.decoder

    def speed(scores: Scores, spent: float) -> str:
        return f"{sum(len(tags) for tags, _ in scores) / spent:,.0f}"

    def row(name: str, scores: Scores) -> Iterator[str]:
        yield from (name, speed(scores, *seconds(partial(_ours, decoder, scores))))
        for rules in (_its_own_rules, _our_rules):
            theirs = partial(_depccg, rules(decoder.grammar), decoder.settings.betas[0])
            sample = scores[::_STRIDE]
            parsed = list(compress(sample, theirs(sample)))
            (own,) = seconds(partial(_ours, decoder, parsed))
            (other,) = seconds(partial(theirs, parsed), rounds=1)
            yield f"{speed(parsed, other)} ({other / own:,.0f}×; {len(parsed)} of {len(sample)})"

    rows = (row(name, _scores(nlp, lines)) for name, lines in texts.items())
    print_table(("Text", "Ours", "depccg's", "depccg's, given our rules as a table"), rows)


def measure_shortcuts(data: Path, news: list[str]) -> None:
    """Accuracy by default, in floats, and unpruned, whose analysis of news is the reference."""
    unpruned = {"betas": [0], "budget": 10**12, "integers": False}
    exact = spacy_ccg.load(config={"components": {"ccg_parser": unpruned}})
    docs = exact.pipe(sentence_doc(exact, line) for line in news)
    parsed = (doc._.ccg[0].derivation for doc in docs)
    sets = {name: OUTSIDE[name](data) for name in ("biomedical", "questions", "geometry")}
    sets["news"] = [Reference(d.words, {}, dependencies(d)) for d in parsed]

    def row(name: str, nlp: Language) -> list[object]:
        figures = [score_tokens(nlp, references) for references in sets.values()]
        return [name, *(f.get("labelled", {}).get("f1") or f["supertag_accuracy"] for f in figures)]

    settings = {"Default": spacy_ccg.load(), "Floats": in_floats(), "Floats, unpruned": exact}
    head = "Settings", "GENIA supertags", "Question supertags", "Geometry LF1", "News LF1"
    print_table(head, (row(*setting) for setting in settings.items()))
