"""Training an Experiment to its end, with progress on the terminal."""

import sys

from perceptron_gui.analysis.threads import in_background, result_of
from perceptron_gui.cli.table import finish_within_limit
from perceptron_gui.cli.terminal import progress_bar
from perceptron_gui.errors import Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.results.findings import Findings, theory_of
from perceptron_gui.learning.results.kept import History
from perceptron_gui.learning.results.survey import LineChecker, best_line
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.learning.runs.snapshot import snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.wording import verdict
from perceptron_gui.wording.results import Results


def results_of(experiment: Experiment, listed: Unit | None = None) -> Results:
    """`listed` is the unit of a table to come, which limits the run's length."""
    dataset = experiment.dataset()
    dataset.selected.require_every_class()
    runner = Runner(dataset.train, experiment.training)
    history = History(dataset.train, experiment.kept)
    history.follow(runner)
    with progress_bar(_("Training")) as progress:
        run = finish_within_limit(runner, listed) if listed else runner.advance(to_scrub=False)
        run, found = (run, None) if run.finished else _finish(runner, run, progress)
    if run.stray_picks:
        print(f"perceptron-cli: {verdict.stray_picks(run)}", file=sys.stderr)
    with progress_bar(_("Finding the best line")) as progress:
        end = snapshot(Replay(run), run.updates)
        return Results.of(dataset, end, experiment.book, progress, experiment.kept, found, history)


def _finish(runner: Runner, start: Run, progress: Progress) -> tuple[Run, Findings]:
    """A long run leaves a core free for the findings."""
    ahead = in_background(lambda: _look_ahead(start))
    run = runner.finish(progress)
    theory, checker = result_of(ahead, lambda: progress(1.0))
    return run, Findings(best_line(run, progress, checker), theory)


def _look_ahead(start: Run) -> tuple[Theory | None, LineChecker | None]:
    """The earliest lines take longest to check, and are needed if no line separates the points."""
    theory = theory_of(start)
    if not theory or theory.separable or start.units.stacked:
        return theory, None
    checker = LineChecker(start, curves=False)
    checker.finish()
    return theory, checker
