"""What a report says beyond the run itself: the best line, and the theory."""

from typing import NamedTuple, Self

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.learning.results.survey import Best, LineChecker, best_line
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.theory.separability import Theory, theory_for

# With more rows and more features than this the theory takes minutes, and no report waits for it.
MOST_AWAITED = 1000


class Findings(NamedTuple):
    best: Best
    theory: Theory | None

    @classmethod
    def at(cls, snapshot: Snapshot, progress: Progress) -> Self:
        run = snapshot.run
        if snapshot.status == Status.RUNNING:
            best = LineChecker(run).finish(progress).best_at(snapshot)
        else:
            best = best_line(run, progress)
        return cls(best, theory_of(run, progress))


def theory_of(run: Run, progress: Progress = no_progress) -> Theory | None:
    """It is about two classes."""
    if run.problem.classes > 2 or min(run.problem.x.shape) > MOST_AWAITED:
        return None
    return theory_for(run.problem, run.training, progress)
