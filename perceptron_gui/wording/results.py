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
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.run_state import Status
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.survey import Best, Surveyor, best_line, check_budget
from perceptron_gui.learning.theory import Theory, theory_for
from perceptron_gui.notation import Number, number, percent, sure_digits
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.features import scope_note
from perceptron_gui.wording.working import symbol

_ALPHAS_LISTED = 30


@dataclass(frozen=True)
class Results:
    dataset: Dataset
    snapshot: Snapshot
    best: Best
    sampled: bool  # a better line may have been passed over
    theory: Theory
    notation: Notation

    @classmethod
    def of(cls, dataset: Dataset, snapshot: Snapshot, book: Book, progress: Progress) -> Self:
        run = snapshot.run
        if snapshot.status == Status.RUNNING:
            best = Surveyor(run).finish(progress).best_at(snapshot)
        else:
            best = best_line(run, progress)
        sampled = best.mistakes > 0 and snapshot.number > check_budget(run)
        theory = theory_for(dataset.train, run.training, progress)
        return cls(dataset, snapshot, best, sampled, theory, Notation(book, run.training))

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
            *self.line_rows(_("Last line") if snapshot.status.at_limit else _("Line"), line),
            *zip(self.notation.weight_headings, self.notation.weight_cells(line), strict=True),
            (pgettext("how many", "Updates"), f"{snapshot.number:,}"),
            (_("Passes"), f"{self._passes:,}"),
            (_("Mistakes"), verdict.count_mistakes(snapshot.mistakes, points)),
            (_("Loss"), number(snapshot.loss)),
        ]
        if snapshot.counts is not None:
            rows.append(("α", self.alphas))
        if (accuracy := self._test_accuracy(line)) is not None:
            rows.append((_("Test accuracy"), percent(accuracy)))
        if snapshot.status != Status.RUNNING:
            rows.append((_("Status"), verdict.ending(run, self.theory)))
        if best.mistakes < snapshot.mistakes:
            leads = snapshot.status.at_limit
            best_rows = self._best_rows(best)
            rows = [*best_rows, ("", ""), *rows] if leads else [*rows, *best_rows]
        rows.append((_("Theory"), self.separability))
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
        equation, points = self.notation.equation, self.dataset.train
        rows = [(title, equation(line, points, fold=True) + remark)]
        if points.scale:
            rows.append((_("In original units"), equation(line, points, as_typed=True, fold=True)))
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
            "loss": json_number(snapshot.loss, snapshot.line),
            "status": snapshot.status.value,
            "separable": theory.separable,
            "best": {
                "update": best.update,
                **line_json(best.line),
                "mistakes": best.mistakes,
                "sampled": self.sampled,
            },
            "result": {
                "line": "best",
                **line_json(best.line),
                "train_accuracy": confusion(best.line, self.dataset.train).accuracy,
                "test_accuracy": self._test_accuracy(best.line),
            },
            "novikoff": novikoff,
            "test_accuracy": self._test_accuracy(snapshot.line),
        }
        if snapshot.counts is not None:
            result["alpha"] = alpha_json(snapshot, self.dataset)
        return result

    @property
    def _passes(self) -> int:
        return self.snapshot.run.pass_of(self.snapshot.state)

    @property
    def separability(self) -> str:
        selected = self.dataset.selected
        found = verdict.separability(self.theory, self.notation.training)
        return f"{found} {scope_note(selected.table, selected.selection)}".strip()

    def _test_accuracy(self, line: Line) -> float | None:
        return confusion(line, self.dataset.test).accuracy

    @property
    def alphas(self) -> str:
        active = _active(self.snapshot)
        parts = [
            f"{symbol('α', self.dataset, point)} = {number(self.snapshot.alpha(point))}"
            for point in active[:_ALPHAS_LISTED]
        ]
        return ", ".join(parts + ["…"] * (len(active) > _ALPHAS_LISTED)) or "0"


def json_number(value: Number, line: Line) -> float:
    """With the digits that this line's arithmetic vouches for."""
    return sure_digits(value) if line.on_paper else float(value)


def line_json(line: Line) -> dict[str, Any]:
    return {"w": [json_number(value, line) for value in line.w], "b": json_number(line.b, line)}


def alpha_json(snapshot: Snapshot, dataset: Dataset) -> list[float]:
    """One for each row in use. A test row's is 0."""
    alphas = [0.0] * len(dataset.selected.y)
    for point in _active(snapshot):
        alphas[dataset.train_index[point]] = float(snapshot.alpha(point))
    return alphas


def _active(snapshot: Snapshot) -> list[int]:
    return [] if snapshot.counts is None else np.flatnonzero(snapshot.counts).tolist()
