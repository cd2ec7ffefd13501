"""Builds the open CCGbank, and reports its coverage."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from spacy_ccg.formats.tokens import Token
from spacy_ccg.lang.en.tags import MARKS
from spacy_ccg.pipeline.trees import read_tokens
from spacy_ccg.treebank import Unconvertible, convert_brackets, convert_dependencies
from spacy_ccg.treebank.brackets.complements import Complements, verb_uses
from spacy_ccg.treebank.brackets.tree import Tree
from spacy_ccg.workflow.annotate import read_shards
from spacy_ccg.workflow.held_out import held_out_keys
from spacy_ccg.workflow.pairs import Pair, write_pairs
from spacy_ccg.workflow.sources import GOLD, SPLITS, gold_sentences, masc_brackets, sentence_key
from spacy_ccg.workflow.texts import TEXTS

# The expository texts, which have the verbs of news.
_COMPLEMENT_TEXTS = ("onestop", "gap", "wiki")


def build_treebank(data: Path, work: Path, only: list[str] | None = None) -> None:
    """Write treebank/SOURCE.SPLIT.spacy under `work`, and a .json report beside each."""
    parts = [(source, split) for source in GOLD for split in SPLITS]
    parts += [(name, "train") for name in TEXTS]
    parts = [part for part in parts if not only or part[0] in only]
    build = partial(_build_part, data, work, learn_complements(data, work), held_out_keys(data))
    with Pool() as pool:
        pool.map(build, parts, 1)


def learn_complements(data: Path, work: Path) -> Complements:
    """Learn which prepositions are complements, or read what an earlier run learned."""
    path = work / "complements.json"
    if not path.exists():
        names = *GOLD, *_COMPLEMENT_TEXTS
        sentences = (t for name in names for t, _ in _sentences(data, work, name, "train"))
        uses = (
            use for tokens in sentences if tokens and tokens[0].lemma for use in verb_uses(tokens)
        )
        learned = Complements.learn(masc_brackets(data, "train"), uses)
        path.write_text(json.dumps(sorted(learned.pairs)))
    return Complements(frozenset(map(tuple, json.loads(path.read_text()))))


def predicted_trees(folder: Path) -> dict[tuple[str, ...], list[Token]]:
    """The trees that `annotate_treebanks` wrote to a folder, by their words."""
    trees = (read_tokens(doc[:]) for doc in read_shards(folder))
    return {tuple(token.form for token in tokens): tokens for tokens in trees}


def source_sentences(
    data: Path, work: Path, source: str, split: str, held_out: frozenset[str]
) -> Iterator[tuple[list[Token], Tree | None]]:
    """Each sentence of a treebank or parsed text. Training parts lose the held-out ones."""
    for tokens, tree in _sentences(data, work, source, split):
        if split != "train" or sentence_key([token.form for token in tokens]) not in held_out:
            yield tokens, tree


def _sentences(
    data: Path, work: Path, source: str, split: str
) -> Iterator[tuple[list[Token], Tree | None]]:
    if source in TEXTS:
        for doc in read_shards(work / "parsed" / source):
            yield from ((read_tokens(sentence), None) for sentence in doc.sents)
        return
    sentences = list(gold_sentences(data, source, split))
    if any(not token.tag for tokens, _ in sentences for token in tokens):
        tagged = predicted_trees(work / f"reparsed/trf/{source}.{split}")
        for tokens, _ in sentences:
            for index, guess in enumerate(tagged.get(tuple(t.form for t in tokens), ())):
                tokens[index] = tokens[index]._replace(tag=tokens[index].tag or guess.tag)
    yield from sentences


def _build_part(
    data: Path,
    work: Path,
    complements: Complements,
    held_out: frozenset[str],
    part: tuple[str, str],
) -> None:
    source, split = part
    failures: Counter[str] = Counter()
    supertags: Counter[str] = Counter()
    pairs, count = [], 0
    for tokens, tree in source_sentences(data, work, source, split, held_out):
        count += 1
        try:
            if tree is None:
                derivation = convert_dependencies(tokens, complements)
            else:
                derivation = convert_brackets(tree, complements)
        except Unconvertible as failure:
            failures[failure.cause] += 1
            continue
        supertags.update(map(str, derivation.supertags))
        tagged = zip(tokens, derivation.tags, strict=True)
        # The builder's tags for marks are the same in all sources, and joining hyphens needs them.
        tokens = [token._replace(tag=tag) if tag in MARKS else token for token, tag in tagged]
        pairs.append(Pair(tokens, derivation))
    if not count:
        return
    write_pairs(pairs, work / f"treebank/{source}.{split}.spacy")
    report = {
        "sentences": count,
        "converted": len(pairs),
        "failures": dict(failures.most_common()),
        "supertags": dict(supertags.most_common()),
    }
    (work / f"treebank/{source}.{split}.json").write_text(json.dumps(report, indent=1))
