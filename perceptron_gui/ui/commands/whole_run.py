"""Exports that cover a run to its end, wherever the playhead is. They run on a worker."""

from pathlib import Path

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress, part
from perceptron_gui.experiment import Experiment
from perceptron_gui.files.animation import Pixels, sampled_updates, write_gif
from perceptron_gui.files.pages.page import Page
from perceptron_gui.files.solution import solution
from perceptron_gui.learning.results.kept import History
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept
from perceptron_gui.ui.canvas.offscreen import OffscreenCanvas
from perceptron_gui.ui.widgets.figure import SHARPNESS, png, rgb
from perceptron_gui.wording.results import Results


def write_animation(
    path: Path, run: Run, kept: Kept, canvas: OffscreenCanvas, previous: bool, progress: Progress
) -> None:
    """With `previous`, each frame also has the line before its update."""
    replay, history = _to_the_end(run, part(progress, 0, 3)), History(run.problem, kept)
    numbers, frames = sampled_updates(replay.run.updates), list[Pixels]()
    for number in numbers:
        part(progress, 1, 3)(len(frames) / len(numbers))
        moment = snapshot(replay, number)
        outcome = Outcome.last(moment)
        if kept.is_combined:
            outcome = Outcome.combined(history, replay, moment)
        frames.append(rgb(canvas.film(outcome, previous=moment.previous if previous else None)))
    write_gif(path, frames, part(progress, 2, 3))


def illustrated_solution(
    experiment: Experiment,
    dataset: Dataset,
    run: Run,
    unit: Unit,
    canvas: OffscreenCanvas,
    progress: Progress,
) -> Page:
    replay = _to_the_end(run, part(progress, 0, 3))
    end = snapshot(replay, replay.run.updates)
    results = Results.of(dataset, end, experiment.book, part(progress, 1, 3), experiment.kept)
    last = end.classifier if results.outcome.at.number < end.number else None
    image = canvas.film(results.outcome, SHARPNESS, last=last)
    return solution(experiment, results, unit, png(image), part(progress, 2, 3))


def _to_the_end(run: Run, progress: Progress) -> Replay:
    return Replay(run if run.finished else Runner(run.problem, run.training, run).finish(progress))
