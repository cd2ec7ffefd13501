"""The training loop. Unlike `spacy train`, it mixes corpora by weight, and can resume."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, NamedTuple

import safetensors.torch
import torch
from spacy.language import Language
from thinc.api import Adam

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.files import open_output
from spacy_ccg.jobs.pipelines import upstream_of
from spacy_ccg.pipeline.component import CCGComponent
from spacy_ccg.training.batches import mixed_batches
from spacy_ccg.training.lessons import Lesson, Vary, varied
from spacy_ccg.training.optimizer import make_optimizers

_CHECKPOINT_STEPS = 100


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


class Trainer:
    """Trains a component that has weights, with any tok2vec layer or component of its own."""

    def __init__(
        self, nlp: Language, component: CCGComponent, courses: Sequence[Course], schedule: Schedule
    ) -> None:
        self.component, self.schedule, self.step = component, schedule, 0
        self._courses = [course for course in courses if course.lessons and course.share]
        self._upstream: list[Any] = [nlp.get_pipe(n) for n in upstream_of(nlp, component.name)]
        shim: Any = component.model.shims[0]
        self._shim = shim
        self._optimizers = make_optimizers(self._shim.network, schedule.weight_decay, schedule.muon)
        self._thinc = Adam(beta2=0.98, L2=0.0, use_averages=False)

    def run(self) -> Iterator[float]:
        """Take the steps that are left, and yield the loss of each."""
        schedule, strings = self.schedule, self.component.vocab.strings
        lengths = [[lesson.gold.length for lesson in course.lessons] for course in self._courses]
        shares, order = [course.share for course in self._courses], random.Random(schedule.seed)
        batches = mixed_batches(lengths, shares, schedule.batch_words, order)
        for batch in islice(batches, self.step, schedule.steps):
            # Each step has its own seed, so a run that was stopped goes on as it would have.
            chance, lessons = random.Random(f"{schedule.seed} {self.step}"), []
            torch.manual_seed(chance.getrandbits(32))
            for corpus, sentence in batch:
                own, _, vary = self._courses[corpus]
                lessons.append(
                    varied(own[sentence], vary, strings, chance) if vary else own[sentence]
                )
            loss = self._learn(lessons)
            self._update(schedule.rate(self.step))
            self.step += 1
            yield loss

    def run_resumably(self, checkpoint: Path) -> Iterator[float]:
        """The same from any checkpoint, which is kept up to date."""
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            self._restore(checkpoint)

        def losses() -> Iterator[float]:
            for loss in self.run():
                if self.step % _CHECKPOINT_STEPS == 0:
                    self._save(checkpoint)
                yield loss

        return losses()

    def _learn(self, lessons: list[Lesson]) -> float:
        dropout, golds = self.schedule.dropout, [lesson.gold for lesson in lessons]
        examples = [lesson.example for lesson in lessons if lesson.example is not None]
        docs = [example.predicted for example in examples]
        for place, start in enumerate(accumulate(map(len, docs[:-1])), start=1):
            sentence = golds[place].sentence
            moved = sentence._replace(offsets=sentence.offsets + start)
            golds[place] = golds[place]._replace(sentence=moved)
        for pipe in self._upstream:
            pipe.update(examples, drop=dropout)
        return self.component.learn(golds, docs, dropout, self.schedule.softness)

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
            stream.write(safetensors.torch.save(tensors, metadata))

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
