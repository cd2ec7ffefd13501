"""Trains a bundled component as its config says, from the last checkpoint if there is one."""

import time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.training.corpus import walk_corpus
from spacy.vocab import Vocab

from spacy_ccg.errors import CCGError
from spacy_ccg.jobs.docbins import read_docbin
from spacy_ccg.jobs.pipelines import ccg_components
from spacy_ccg.jobs.workers import map_in_workers
from spacy_ccg.pipeline.component import SAMPLE_DOCS, CCGComponent
from spacy_ccg.pipeline.corpus import example_of
from spacy_ccg.training.lessons import Lesson, read_lessons
from spacy_ccg.training.styles import restyle
from spacy_ccg.training.trainer import Course, Schedule, Trainer
from spacy_ccg.workflow.building.annotate import WORKERS
from spacy_ccg.workflow.corpora.sources import SPOKEN

_LONGEST = 100


def train_component(config: Path, work: Path, output: Path, vectors: str | None = None) -> None:
    """Write the trained pipeline to `output`, by way of the checkpoint OUTPUT.safetensors.

    The config's section [workflow] has the `Schedule`, the `min_count` of categories, and the
    corpora under `work`. Each of those is a pattern of paths, and how often its words count.
    """
    settings = util.load_config(config, interpolate=True)
    recipe = settings["workflow"]
    nlp = util.load_model_from_config(settings, auto_fill=True)
    (component,) = ccg_components(nlp)
    train_on(nlp, read_courses(component, work, recipe), work, recipe, output, vectors)


def read_courses(component: CCGComponent, work: Path, recipe: dict[str, Any]) -> list[Course]:
    """A course for each path that a pattern finds. Where several find it, the last counts."""
    patterns = recipe["corpora"]
    weights = {path: weight for glob, weight in patterns for path in sorted(work.glob(glob))}
    if not weights:
        raise CCGError(f"{work} has no {patterns[0][0]}: run the earlier steps first")
    files = [(path, file) for path in weights for file in _files(path)]
    # The examples that a tok2vec layer needs are too large to pass between processes.
    workers = 1 if component.model.layers else WORKERS
    found = map_in_workers(partial(_read, component), [file for _, file in files], workers)
    lessons: dict[Path, list[Lesson]] = {path: [] for path in weights}
    for (path, _), (own, names) in zip(files, found, strict=True):
        lessons[path] += own
        for name in names:
            component.vocab.strings.add(name)
    return [
        Course(
            own,
            weights[path] * sum(lesson.gold.length for lesson in own),
            None if component.reads_trees else partial(restyle, is_speech=path.stem in SPOKEN),
        )
        for path, own in lessons.items()
    ]


def _read(component: CCGComponent, file: Path) -> tuple[list[Lesson], list[str]]:
    """A file's usable lessons, and the strings that they refer to."""
    vocab = component.vocab if component.model.layers else Vocab()
    lessons = read_lessons(component, (doc for doc, _ in read_docbin(file, vocab)))
    usable = [own for own in lessons if own.gold.length <= _LONGEST and own.gold.is_complete]
    return usable, [] if component.model.layers else list(vocab.strings)


def train_on(
    nlp: Language,
    courses: list[Course],
    work: Path,
    recipe: dict[str, Any],
    output: Path,
    vectors: str | None,
) -> None:
    """Start the pipeline's component afresh, train it, and print its progress."""
    (component,), schedule = ccg_components(nlp), Schedule(**recipe["schedule"])
    lessons = [lesson for course in courses for lesson in course.lessons]
    sample = islice(lessons, 0, None, len(lessons) // (4 * SAMPLE_DOCS) + 1)
    docs = [lesson.example.predicted for lesson in sample if lesson.example is not None]
    util.fix_random_seed(schedule.seed)
    component.start_afresh([lesson.gold for lesson in lessons], docs, recipe["min_count"], vectors)
    trainer = Trainer(nlp, component, courses, schedule, may_use_gpu=True)
    steps = trainer.run_resumably(Path(f"{output}.safetensors"))
    held_out = (read_docbin(file, nlp.vocab) for file in _files(work / recipe["dev"]))
    dev = [example_of(doc, component.reads_trees) for own in held_out for doc, _ in own]
    words = sum(lesson.gold.length for lesson in lessons)
    print(f"{words:,} words, {len(component.labels)} supertags; from step {trainer.step:,}")
    losses, started = [], time.monotonic()
    for loss in steps:
        losses.append(loss)
        if trainer.step % max(schedule.steps // 10, 1) == 0 or trainer.step == schedule.steps:
            minutes, mean = (time.monotonic() - started) / 60, sum(losses) / len(losses)
            report, losses = f"step {trainer.step:,}, {minutes:.1f} minutes: loss {mean:.3f}", []
            is_scored = trainer.step in (schedule.steps // 10 * 5, schedule.steps)
            print(f"{report}, LF1 {nlp.evaluate(dev)['ccg_lf']:.2%}" if is_scored else report)
    nlp.to_disk(output)


def _files(path: Path) -> list[Path]:
    return walk_corpus(path, ".spacy") if path.is_dir() else [path]
