"""The classifier that a run gives: its last line, its best, their average, or their vote."""

import numpy as np

from perceptron_gui.errors import InputError, Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.votes import Votes
from perceptron_gui.learning.combinations import check
from perceptron_gui.learning.points import Problem
from perceptron_gui.learning.results.survey import best_line
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, Runner
from perceptron_gui.learning.runs.state import State, Status
from perceptron_gui.learning.runs.walker import UNLIMITED, Unit
from perceptron_gui.learning.settings import Kept, Training
from perceptron_gui.learning.units.floats import Sum
from perceptron_gui.learning.units.totals import Steps, Totals, joined, nothing_of

MAX_VOTERS = 2_000_000  # lines × vectors
MAX_VOTES = 4 * 10**9  # and × training points


class History:
    """Averages or votes a run's lines up to any state. Use it from one thread at a time.

    It remembers the visits that it has covered, so that a nearby state costs little.
    """

    def __init__(self, problem: Problem, kept: Kept) -> None:
        self.kept, self._covered = kept, 0
        self._late = Totals(problem)  # each step times the visits it missed
        self._updates = [(nothing_of(problem), np.empty(0, int))]  # with the visits before each

    def follow(self, runner: Runner) -> None:
        """Gather an average from a new Runner, which saves a replay. Ask only once it has ended."""
        if self.kept == Kept.AVERAGED:
            runner.walker.listener, self._covered = self._take, UNLIMITED

    def classifier(
        self, replay: Replay, state: State, ended: bool, progress: Progress = no_progress
    ) -> Classifier:
        """Of the lines up to `state`. If the run `ended` there, its last line fills the rest."""
        run, made = replay.run, state.visit - state.skipped
        if self.kept == Kept.VOTED:
            _check_votes(run.problem, state.updates)
        self._covered = min(self._covered, run.length(Unit.VISIT))
        self._cover(replay, min(made, run.length(Unit.VISIT)), progress)
        return self.over(run, state, visits_counted(run) if ended else made)

    def _cover(self, replay: Replay, visits: int, progress: Progress) -> None:
        backwards = self.kept == Kept.AVERAGED
        if backwards and 2 * visits < self._covered:
            self._late, self._covered = Totals(replay.run.problem), 0
        while self._covered < visits or (backwards and self._covered > visits):
            reach = replay.chunk_visits
            target = min(max(visits, self._covered - reach), self._covered + reach)
            for steps in replay.steps(*sorted((self._covered, target))):
                self._take(steps, 1 if target > self._covered else -1)
            self._covered = target
            progress(min(1.0, target / max(visits, 1)))

    def _take(self, steps: Steps, sign: int = 1) -> None:
        if self.kept == Kept.VOTED:
            self._updates.append((steps.sum(), steps.visits.copy()))
        else:
            self._late.add(steps.sum(sign * steps.visits))

    def over(self, run: Run, state: State, visits: int) -> Classifier:
        """When it has taken the updates up to `state`."""
        units = run.units
        if not visits:
            return state.classifier(units)
        if self.kept == Kept.AVERAGED:
            points, times, shared = self._late.sum()
            return state.plus(units, Sum(points, -times, shared * visits)).classifier(units)
        (sums, earlier), made = zip(*self._updates, strict=True), state.updates
        points, times, shared = joined(list(sums))
        votes = np.diff(np.concatenate(earlier)[:made], prepend=0, append=visits)
        updates = Sum(points[:made], times[:, :made], shared)
        start = run.checkpoints[0].classifier(units)
        return Votes(run.problem, run.training, start, updates, votes, units.tie)


def visits_counted(run: Run) -> int:
    """How many visits the average and the vote of a finished run cover."""
    training, made = run.training, run.length(Unit.VISIT)
    if run.status != Status.CONVERGED:
        return made
    end, limit = run.checkpoints[-1], training.max_passes * len(run.problem)
    if training.order.restarts:
        return max(made, limit)
    return max(end.last_visit + 1, limit) - end.skipped


def kept_of(run: Run, kept: Kept, progress: Progress = no_progress) -> Classifier:
    """Of a finished run."""
    check(run.problem, run.training, kept)
    if kept == Kept.LAST:
        return run.classifier
    if kept == Kept.BEST:
        return best_line(run, progress).classifier
    return History(run.problem, kept).classifier(Replay(run), run.checkpoints[-1], True, progress)


def fit(
    problem: Problem, training: Training, kept: Kept, progress: Progress = no_progress
) -> tuple[Run, Classifier]:
    """Train to the end. The average is gathered on the way, which saves a replay."""
    check(problem, training, kept)
    runner = Runner(problem, training)
    if kept != Kept.AVERAGED:
        return (run := runner.finish(progress)), kept_of(run, kept, progress)
    (history := History(problem, kept)).follow(runner)
    run = runner.finish(progress)
    return run, history.over(run, run.checkpoints[-1], visits_counted(run))


def _check_votes(problem: Problem, updates: int) -> None:
    most = min(MAX_VOTERS, MAX_VOTES // len(problem)) // problem.vectors
    if updates > most:
        message = _(
            "A vote keeps every line. With these points it can keep {limit:,}, and the run has "
            "{count:,}. Lower the pass limit, or use the average."
        )
        raise InputError(message.format(limit=most, count=updates))
