"""The training loop. Unlike `spacy train`, it mixes corpora by weight, and can resume."""

import os
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
import torch
from spacy.language import Language
from spacy.training import Example
from thinc.api import Adam

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.files import open_output
from spacy_ccg.jobs.pipelines import upstream_of
from spacy_ccg.jobs.workers import local_workers
from spacy_ccg.models.cpu import has_gpu
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.pipeline.exercises import GROUP_WORDS, Exercise
from spacy_ccg.training.batches import mixed_batches
from spacy_ccg.training.lessons import Lesson, Vary, varied
from spacy_ccg.training.optimizer import make_optimizers

_CHECKPOINT_STEPS, _GPU_CHECKPOINT_STEPS = 100, 2000
_GPU_GROUP_WORDS = 100_000


@dataclass(frozen=True)
class Schedule:
    """How to train.

    Attributes:
        learn_rate: The peak, which is reached after `warmup` steps and falls to 0 at the last.
        softness: How far the supertags' targets are the probabilities of the model that gave them.
        muon: Update the hidden matrices with Muon, which learns faster from random weights.
    """

    steps: int
    learn_rate: float
    batch_words: int
    warmup: int
    dropout: float = 0.2
    weight_decay: float = 0.0
    softness: float = 0.0
    muon: bool = False
    seed: int = 0

    def rate(self, step: int) -> float:
        """The learning rate of a step, which counts from 0."""
        rising, falling = (step + 1) / (self.warmup + 1), 1 - step / self.steps
        return self.learn_rate * min(rising, falling)


class Course(NamedTuple):
    """A corpus, its weight among the words of training, and any way to vary its sentences."""

    lessons: Sequence[Lesson]
    share: float
    vary: Vary | None = None


class _Step(NamedTuple):
    seed: int
    exercises: list[Exercise]
    examples: list[Example]


class Trainer:
    """Trains a component that has weights, with any tok2vec layer or component of its own.

    With `may_use_gpu`, a network without such a layer trains on a GPU if there is one, while the
    other cores prepare its batches. Runs on a GPU differ a little from each other.
    """

    def __init__(
        self,
        nlp: Language,
        component: CCGComponent,
        courses: Sequence[Course],
        schedule: Schedule,
        may_use_gpu: bool = False,
    ) -> None:
        self.component, self.schedule, self.step = component, schedule, 0
        self._courses = [course for course in courses if course.lessons and course.share]
        self._upstream: list[Any] = [nlp.get_pipe(n) for n in upstream_of(nlp, component.name)]
        shim: Any = component.model.shims[0]
        self._shim, self._uses_gpu = shim, may_use_gpu and not component.model.layers and has_gpu()
        if self._uses_gpu:
            shim.network.cuda()
        self._optimizers = make_optimizers(shim.network, schedule.weight_decay, schedule.muon)
        self._thinc = Adam(beta2=0.98, L2=0.0, use_averages=False)

    def run(self) -> Iterator[float]:
        """Take the steps that are left, and yield the loss of each."""
        schedule = self.schedule
        lengths = [[lesson.gold.length for lesson in course.lessons] for course in self._courses]
        shares, order = [course.share for course in self._courses], random.Random(schedule.seed)
        batches = enumerate(mixed_batches(lengths, shares, schedule.batch_words, order))
        workers = max((os.cpu_count() or 1) - 2, 1) if self._uses_gpu else 1
        with local_workers(self, workers) as mapper:
            for step in mapper(Trainer._prepare, islice(batches, self.step, schedule.steps)):
                torch.manual_seed(step.seed)
                for pipe in self._upstream:
                    pipe.update(step.examples, drop=schedule.dropout)
                docs = [example.predicted for example in step.examples]
                loss = self.component.learn(step.exercises, docs, schedule.dropout)
                self._update(schedule.rate(self.step))
                self.step += 1
                yield loss

    def run_resumably(self, checkpoint: Path) -> Iterator[float]:
        """The same from any checkpoint, which is kept up to date."""
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            self._restore(checkpoint)

        interval = _GPU_CHECKPOINT_STEPS if self._uses_gpu else _CHECKPOINT_STEPS

        def losses() -> Iterator[float]:
            for loss in self.run():
                if self.step % interval == 0:
                    self._save(checkpoint)
                yield loss

        return losses()

    def _prepare(self, numbered: tuple[int, list[tuple[int, int]]]) -> _Step:
        """Each step has its own seed, so a run that was stopped goes on as it would have."""
        (number, batch), schedule = numbered, self.schedule
        chance, strings = random.Random(f"{schedule.seed} {number}"), self.component.vocab.strings
        seed, golds, examples, start = chance.getrandbits(32), [], [], 0
        for corpus, sentence in batch:
            own, _, vary = self._courses[corpus]
            gold, example = varied(own[sentence], vary, strings, chance) if vary else own[sentence]
            if example is not None:
                moved = gold.sentence._replace(offsets=gold.sentence.offsets + start)
                gold, start = gold._replace(sentence=moved), start + len(example.predicted)
                examples.append(example)
            golds.append(gold)
        size = _GPU_GROUP_WORDS if self._uses_gpu else GROUP_WORDS
        return _Step(seed, self.component.exercises(golds, schedule.softness, size), examples)

    def _update(self, rate: float) -> None:
        torch.nn.utils.clip_grad_norm_(self._shim.network.parameters(), 1.0)
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate
            optimizer.step()
            optimizer.zero_grad()
        self._shim.weights_changed()
        self._thinc.learn_rate = rate
        for owner in (*self._upstream, *self.component.model.layers):
            owner.finish_update(self._thinc)

    def _identity(self) -> str:
        """Differs between runs that one checkpoint cannot serve."""
        sizes = [(len(course.lessons), course.share) for course in self._courses]
        shape = self.component.model.attrs["settings"], self._shim.network.sizes
        return repr((self.schedule, shape, sizes))

    def _save(self, path: Path) -> None:
        """Write a checkpoint: the network, the optimizers' states and the step."""
        tensors = {f"network {k}": value for k, value in self._shim.network.state_dict().items()}
        for number, optimizer in enumerate(self._optimizers):
            for weight, state in optimizer.state_dict()["state"].items():
                tensors |= {f"{number} {weight} {key}": value for key, value in state.items()}
        metadata = {"step": str(self.step), "run": self._identity()}
        with open_output(path) as stream:
            stream.write(safetensors.torch.save({k: t.cpu() for k, t in tensors.items()}, metadata))

    def _restore(self, path: Path) -> None:
        """Go on from a checkpoint of the same run."""
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata()
        if metadata["run"] != self._identity():
            raise CCGError(f"{path} is from other data or settings; delete it to start afresh")
        network, states = {}, [optimizer.state_dict() for optimizer in self._optimizers]
        for name, tensor in safetensors.torch.load(path.read_bytes()).items():
            owner, *place, key = name.split()
            if owner == "network":
                network[key] = tensor
            else:
                states[int(owner)]["state"].setdefault(int(*place), {})[key] = tensor
        self._shim.network.load_state_dict(network)
        self._shim.weights_changed()
        for optimizer, state in zip(self._optimizers, states, strict=True):
            optimizer.load_state_dict(state)
        self.step = int(metadata["step"])
