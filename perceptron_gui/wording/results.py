"""The outcome of a run at one update, as a table for people and as JSON for scripts."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from perceptron_gui.analysis.accuracy import confusion
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, pgettext
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.points import Indices
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.survey import Best, Surveyor, best_line, check_budget
from perceptron_gui.learning.theory import Theory, analyse
from perceptron_gui.learning.walker import Status
from perceptron_gui.notation import number, percent, sure_digits, vector
from perceptron_gui.wording import verdict
from perceptron_gui.wording.equations import equation
from perceptron_gui.wording.working import symbol

_ALPHAS_LISTED = 30


@dataclass(frozen=True)
class Results:
    dataset: Dataset
    snapshot: Snapshot
    best: Best
    sampled: bool  # a better line may have been passed over
    theory: Theory

    @classmethod
    def of(cls, dataset: Dataset, snapshot: Snapshot, progress: Progress) -> Self:
        run = snapshot.run
        if snapshot.status == Status.RUNNING:
            best = Surveyor(run).finish(progress).best_at(snapshot)
        else:
            best = best_line(run, progress)
        sampled = best.mistakes > 0 and snapshot.number > check_budget(run)
        return cls(dataset, snapshot, best, sampled, analyse(dataset.train, run.training.bias))

    @property
    def leading(self) -> Best:
        """The line that the window leads with at the end of a run."""
        last = self.snapshot
        if self.best.mistakes < last.mistakes and not last.picked:
            return self.best
        return Best(last.number, last.line, last.mistakes)

    def grid(self) -> Grid:
        snapshot, dataset, line = self.snapshot, self.dataset, self.snapshot.line
        run, points = snapshot.run, len(dataset.train)
        best = self.best
        rows = [
            *self.line_rows(
                _("Last line") if snapshot.status == Status.PASS_LIMIT else _("Line"), line
            ),
            ("w", vector(line.w)),
            ("b", number(line.b)),
            (pgettext("how many", "Updates"), f"{snapshot.number:,}"),
            (_("Passes"), f"{self._passes:,}"),
            (_("Mistakes"), verdict.count_mistakes(snapshot.mistakes, points)),
        ]
        if snapshot.counts is not None:
            rows.append(("α", self._alpha_text(snapshot.counts)))
        if (accuracy := self._test_accuracy(line)) is not None:
            rows.append((_("Test accuracy"), percent(accuracy)))
        if snapshot.status != Status.RUNNING:
            rows.append((_("Status"), verdict.ending(run, self.theory)))
        if best.mistakes < snapshot.mistakes:
            leads = snapshot.status == Status.PASS_LIMIT
            best_rows = self._best_rows(best)
            rows = [*best_rows, ("", ""), *rows] if leads else [*rows, *best_rows]
        rows.append((_("Theory"), verdict.separability(self.theory, run.training)))
        rows.append(("", verdict.bound_sentence(self.theory, run.training)))
        return Grid(_("Result"), (), tuple(rows), verdict.rounding(run))

    def _best_rows(self, best: Best) -> list[tuple[str, str]]:
        found = verdict.best_found(best, self.sampled)
        count = verdict.count_mistakes(best.mistakes, len(self.dataset.train))
        rows = self.line_rows(_("Best line"), best.line, f";  {count} ({found})")
        if (accuracy := self._test_accuracy(best.line)) is not None:
            rows.append((_("Its test accuracy"), percent(accuracy)))
        return rows

    def line_rows(self, title: str, line: Line, remark: str = "") -> list[tuple[str, str]]:
        rows = [(title, equation(line, points := self.dataset.train) + remark)]
        if points.scale:
            rows.append((_("In original units"), equation(line, points, as_typed=True)))
        return rows

    def as_json(self) -> dict[str, Any]:
        snapshot, selected, theory = self.snapshot, self.dataset.selected, self.theory
        best = self.best
        novikoff = None
        if verdict.bound_applies(theory, snapshot.run.training):
            bound = theory.bound if theory.bound != math.inf else None
            novikoff = {"R": theory.radius, "gamma": theory.gamma, "bound": bound}
        result = {
            "classes": list(selected.class_names),
            "rows": list(selected.counts),
            "skipped_rows": len(selected.skipped),
            **line_json(snapshot.line),
            "updates": snapshot.number,
            "passes": self._passes,
            "mistakes": snapshot.mistakes,
            "status": snapshot.status.value,
            "separable": theory.separable,
            "best": {
                "update": best.update,
                **line_json(best.line),
                "mistakes": best.mistakes,
                "sampled": self.sampled,
            },
            "novikoff": novikoff,
            "test_accuracy": self._test_accuracy(snapshot.line),
        }
        if snapshot.counts is not None:
            alphas = np.zeros(len(selected.y))
            alphas[self.dataset.train_index] = list(
                map(snapshot.alpha, range(len(snapshot.counts)))
            )
            result["alpha"] = alphas.tolist()
        return result

    @property
    def _passes(self) -> int:
        return self.snapshot.update.pass_number if self.snapshot.update else 0

    def _test_accuracy(self, line: Line) -> float | None:
        return confusion(line, self.dataset.test).accuracy

    def _alpha_text(self, counts: Indices) -> str:
        active = np.flatnonzero(counts)
        parts = [
            f"{symbol('α', self.dataset, point)} = {number(self.snapshot.alpha(point))}"
            for point in active[:_ALPHAS_LISTED]
        ]
        return ", ".join(parts + ["…"] * (len(active) > _ALPHAS_LISTED)) or "0"


def line_json(line: Line) -> dict[str, Any]:
    *w, b = (sure_digits(v) if line.on_paper else float(v) for v in (*line.w, line.b))
    return {"w": w, "b": b}
