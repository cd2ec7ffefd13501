"""Trains the bundled network for sentence boundaries, and measures it beside another pipeline."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, pairwise
from pathlib import Path

import numpy as np
import safetensors.torch
import spacy
import torch
from spacy.attrs import IDX
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_ccg.analysis.scoring import Matches
from spacy_ccg.formats.lines import read_lines
from spacy_ccg.jobs.pipelines import with_sentences
from spacy_ccg.models.boundaries import BoundaryNetwork
from spacy_ccg.pipeline import load
from spacy_ccg.pipeline.boundaries import BUNDLED, read_windows
from spacy_ccg.pipeline.table import TokenTable
from spacy_ccg.training.pairs import sentence_key
from spacy_ccg.workflow.corpora.held_out import held_out_keys
from spacy_ccg.workflow.corpora.outside import UNSEEN
from spacy_ccg.workflow.corpora.sources import craft_files, gum_files
from spacy_ccg.workflow.corpora.texts import tatoeba
from spacy_ccg.workflow.learning.distil import labelled_docs
from spacy_ccg.workflow.learning.layouts import START, Paragraph, Typist

_LABELLED_TEXTS = "wikinews", "onestop", "gap"
_FEWEST_PARAGRAPHS = 10
_EPOCHS, _WORDS, _DROPOUT, _LEARN_RATE = 8, 8000, 0.15, 0.004

Document = list[Paragraph]


def _documents(paths: Iterable[Path]) -> Iterator[Document]:
    """The texts in CoNLL-U files' comments."""
    for path in paths:
        document: Document = [[]]
        for _, line in read_lines(path):
            if line.startswith("# newdoc") and document[0]:
                yield list(filter(None, document))
                document = [[]]
            elif re.match("# newpar( id|$)", line) and document[-1]:
                document.append([])
            elif line.startswith("# text = "):
                document[-1].append(" ".join(line.removeprefix("# text = ").split()))
        yield list(filter(None, document))


def _gold(data: Path, split: str) -> dict[str, list[Document]]:
    files = {
        "CRAFT": craft_files(data, split),
        "EWT": [data / f"ud/ewt/en_ewt-ud-{split}.conllu"],
        "GUM": gum_files(data, split),
        **({"PUD": [data / UNSEEN["PUD"]]} if split == "test" else {}),
    }
    return {name: list(_documents(paths)) for name, paths in files.items()}


def _training_paragraphs(data: Path) -> Iterator[Paragraph]:
    for name, documents in _gold(data, "train").items():
        # Some articles have lost their line breaks, and their headings would teach wrong splits.
        whole = (own for own in documents if name != "CRAFT" or len(own) >= _FEWEST_PARAGRAPHS)
        yield from chain.from_iterable(whole)


def train_boundaries(data: Path, work: Path) -> None:
    """Learn from the treebanks' texts, from model-labelled news and from short sentences."""
    held_out = held_out_keys(data)

    def free(sentences: Iterable[str]) -> list[str]:
        return [text for text in sentences if text and sentence_key([text]) not in held_out]

    short = free(text for text in tatoeba(data) if not re.search(r'[.?!].|"', text))
    paragraphs = list(_training_paragraphs(data))
    docs = (doc for name in _LABELLED_TEXTS for doc in labelled_docs(work, name))
    paragraphs += filter(None, (free(sentence.text for sentence in doc.sents) for doc in docs))
    names = sorted({name for text in short for name in re.findall(r"(?<= )[A-Z][a-z]{2,}", text)})
    typist, nlp = Typist(short, names), load()
    tokenizers = [nlp.tokenizer, nlp.tokenizer, spacy.blank("en", vocab=nlp.vocab).tokenizer]

    def epoch() -> list[tuple[torch.Tensor, ...]]:
        chance = typist.chance
        texts = [*_texts(typist, paragraphs, short)]
        chance.shuffle(texts)
        marked = (_marked_doc(t, chance.choice(tokenizers), chance.random() < 0.06) for t in texts)
        return [_example(batch) for batch in minibatch(marked, 64)]

    _fit([epoch() for _ in range(_EPOCHS)])


def _texts(typist: Typist, paragraphs: list[Paragraph], short: list[str]) -> Iterator[str]:
    chance = typist.chance
    for run in minibatch(paragraphs, 4):
        yield typist.text(run, traps=0.1)
        own = [chance.sample(short, chance.randint(1, 4)) for _ in range(chance.randint(1, 2))]
        yield typist.text(own, traps=0.4)
        # One sentence alone is the commonest input of all.
        yield typist.alone(chance.choice(chance.choice(run)))
        yield from map(typist.alone, chance.sample(short, 2))


def _marked_doc(
    text: str, tokenizer: Callable[[str], Doc], is_spaced: bool
) -> tuple[Doc, list[int]]:
    """The Doc, and its tokens that start a sentence. `is_spaced` puts a space after every token."""
    parts = text.split(START)
    doc = tokenizer("".join(parts))
    starts = np.isin(doc.to_array(IDX), [*accumulate(map(len, parts))]).nonzero()[0].tolist()
    return Doc(doc.vocab, [token.text for token in doc]) if is_spaced else doc, starts


def _example(batch: list[tuple[Doc, list[int]]]) -> tuple[torch.Tensor, ...]:
    tokens = TokenTable([doc for doc, _ in batch])
    rows = [
        at + start for (_, own), at in zip(batch, tokens.offsets, strict=False) for start in own
    ]
    windows = read_windows(tokens)
    answers = np.isin(windows.tokens, rows).astype(np.float32)
    return tuple(map(torch.from_numpy, (*windows.arrays, answers)))


def _fit(epochs: list[list[tuple[torch.Tensor, ...]]]) -> None:
    torch.manual_seed(0)
    counts = Counter(
        key for words, rows, *_ in epochs[0] for key in words[rows, 0].ravel().tolist()
    )
    keys = sorted(key for key, _ in counts.most_common(_WORDS))
    network, batches = BoundaryNetwork(len(keys)), [batch for own in epochs for batch in own]
    network.embedding.words.keys.copy_(torch.tensor(keys))
    optimizer = torch.optim.AdamW(network.parameters(), _LEARN_RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for *inputs, answers in batches:
        scores = network(*inputs, dropout=_DROPOUT)
        torch.nn.functional.binary_cross_entropy_with_logits(scores, answers).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    state = {k: v.half() if v.is_floating_point() else v for k, v in network.state_dict().items()}
    BUNDLED.parent.mkdir(exist_ok=True)
    BUNDLED.write_bytes(safetensors.torch.save(state))


def sentence_matches(nlp: Language, documents: list[Document], between: str) -> Matches:
    """A sentence is found if both its ends are. `between` stands between paragraphs."""
    docs = [nlp.make_doc(between.join(map(" ".join, document))) for document in documents]
    if "ccg_parser" in nlp.pipe_names:
        with_sentences(nlp, docs)
    else:
        docs = list(nlp.pipe(docs, batch_size=8))
    matches = Matches()
    for document, doc in zip(documents, docs, strict=True):
        gold = _spans(sentence for paragraph in document for sentence in paragraph)
        matches.add(gold, _spans(sentence.text for sentence in doc.sents))
    return matches


def _spans(sentences: Iterable[str]) -> set[tuple[int, int]]:
    """Counted in characters other than white space."""
    lengths = filter(None, (len("".join(sentence.split())) for sentence in sentences))
    return set(pairwise(accumulate(lengths, initial=0)))


def boundary_accuracy(data: Path, others: list[str] | None = None, split: str = "test") -> None:
    """Print the sentence F1 of the bundled pipeline, and of any others."""
    pipelines = {"fast": load()} | {
        name: spacy.load(name, exclude=["ner"]) for name in others or ()
    }
    print(
        f"| Text | Between paragraphs | {' | '.join(pipelines)} |\n|{'---|' * (len(pipelines) + 2)}"
    )
    for name, documents in _gold(data, split).items():
        for layout, between in (("a blank line", "\n\n"), ("a space", " ")):
            scores = (sentence_matches(nlp, documents, between).f1 for nlp in pipelines.values())
            print(f"| {name} | {layout} | {' | '.join(f'{100 * f1:.1f}' for f1 in scores)} |")
