"""The outcome of a run at one update, as a table for people and as JSON for scripts."""

import math
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Self

from perceptron_gui.analysis.accuracy import accuracy
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Progress
from perceptron_gui.grid import Grid
from perceptron_gui.i18n import _, paragraph, pgettext
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.weights import members
from perceptron_gui.learning.results.findings import MOST_AWAITED, Findings
from perceptron_gui.learning.results.kept import History
from perceptron_gui.learning.results.outcome import Outcome
from perceptron_gui.learning.results.survey import Best, check_budget
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import Kept
from perceptron_gui.learning.theory.separability import Theory
from perceptron_gui.notation import CUT, number, percent
from perceptron_gui.wording import verdict
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.equations import class_scores, equation, has_equation
from perceptron_gui.wording.features import scope_note
from perceptron_gui.wording.json_values import alpha_json, json_number, line_json
from perceptron_gui.wording.rounding import rounding
from perceptron_gui.wording.step import active_points, alpha_text
from perceptron_gui.wording.symbols import symbol
from perceptron_gui.wording.theory import bound_applies, bound_sentence, separability
from perceptron_gui.wording.weights import weight_cells, weight_headings

_LISTED = 30  # α, or terms of an equation


@dataclass(frozen=True)
class Results:
    dataset: Dataset
    snapshot: Snapshot
    kept: Kept  # as it was chosen
    outcome: Outcome
    best: Best
    sampled: bool  # a better line may have been passed over
    theory: Theory | None
    notation: Notation

    @classmethod
    def of(
        cls,
        dataset: Dataset,
        snapshot: Snapshot,
        book: Book,
        progress: Progress,
        kept: Kept | None = None,
        found: Findings | None = None,
        history: History | None = None,
    ) -> Self:
        run, replay = snapshot.run, Replay(snapshot.run)
        kept = kept or run.training.usual_line
        best, theory = found or Findings.at(snapshot, progress)
        outcome = Outcome.last(snapshot)
        if kept.is_combined:
            history = history or History(run.problem, kept)
            outcome = Outcome.combined(history, replay, snapshot, progress)
        elif kept == Kept.BEST and snapshot.yields_to_best:
            outcome = Outcome.best(replay, snapshot, best)
        sampled = best.mistakes > 0 and snapshot.number > check_budget(run)
        notation = Notation.of_run(book, run, dataset)
        return cls(dataset, snapshot, kept, outcome, best, sampled, theory, notation)

    def grid(self) -> Grid:
        """The chosen classifier comes first, then the run, then any other for comparison."""
        snapshot, outcome, best, run = self.snapshot, self.outcome, self.best, self.snapshot.run
        rows = self.classifier_rows(self.title, outcome.classifier)
        if members(outcome.classifier) or isinstance(outcome.classifier, KernelSum):
            cells = weight_cells(outcome.classifier, self.notation)
            rows += zip(weight_headings(self.notation), cells, strict=True)
        if outcome.at.counts is not None and not outcome.is_combined:
            rows.append(("α", self.alphas(outcome.at)))
        if outcome.kept != Kept.LAST:
            rows.append(("", self.origin))
        rows.append((_("Mistakes"), self._count(outcome.mistakes)))
        if outcome.loss is not None:
            rows.append((verdict.loss_title(self.notation), number(outcome.loss)))
        if (share := accuracy(outcome.classifier, self.dataset.test)) is not None:
            rows.append((_("Test accuracy"), percent(share)))
        rows.append((pgettext("how many", "Updates"), f"{snapshot.number:,}"))
        rows.append((_("Passes"), f"{self._passes:,}"))
        if snapshot.status != Status.RUNNING:
            rows.append((_("Status"), verdict.ending(run, self.theory)))
        if outcome.kept != Kept.LAST:
            rows += self._other(Kept.LAST, snapshot.classifier, snapshot.mistakes)
        elif self.kept == Kept.BEST and best.beats(snapshot):
            found = verdict.best_found(best, self.sampled)
            rows += self._other(Kept.BEST, best.classifier, best.mistakes, found)
        if self.theory:
            rows.append((_("Theory"), self.separability))
            rows.append(("", bound_sentence(self.theory, run.training)))
        elif not self.notation.several:
            message = _(
                "Left out: with over {limit:,} rows and features it takes minutes. "
                "The window's Theory panel gives it."
            )
            rows.append((_("Theory"), message.format(limit=MOST_AWAITED)))
        return Grid(_("Result"), (), tuple(rows), rounding(run, outcome.at.state))

    @property
    def title(self) -> str:
        """Of the outcome. A converged run's needs no adjective."""
        if self.outcome.kept == Kept.LAST and self.snapshot.status in (
            Status.RUNNING,
            Status.CONVERGED,
        ):
            return _("Classifier") if self.notation.several or self.notation.kernel else _("Line")
        return verdict.kept_title(self.outcome.kept, self.notation)

    @property
    def origin(self) -> str:
        outcome = self.outcome
        sentences = [verdict.origin(outcome, self.notation), verdict.nothing_learned(outcome)]
        if outcome.kept == Kept.BEST and self.sampled:
            sentences.append(_("Only a sample of the updates was checked."))
        return paragraph(*sentences)

    def classifier_rows(self, title: str, classifier: Classifier) -> list[tuple[str, str]]:
        notation, points = self.notation, self.dataset.train
        fold = not notation.kernel and points.x.shape[1] > _LISTED
        rows = [(title, equation(classifier, notation, points, fold=fold))]
        if notation.kernel:
            rows += [("", s) for s in class_scores(classifier, notation, points, False, fold)]
        if points.scale:
            original = class_scores(classifier, notation, points, as_typed=True, fold=fold)
            if has_equation(classifier):
                original = [equation(classifier, notation, points, as_typed=True, fold=fold)]
            rows += zip_longest([_("In original units")] * bool(original), original, fillvalue="")
        return rows

    def _other(
        self, kept: Kept, classifier: Classifier, mistakes: int, *remarks: str
    ) -> list[tuple[str, str]]:
        title, parts = verdict.kept_title(kept, self.notation), [self._count(mistakes)]
        if (share := accuracy(classifier, self.dataset.test)) is not None:
            parts.append(_("test accuracy {share}").format(share=percent(share)))
        if not isinstance(classifier, Line):
            return [(title, ";  ".join([*parts, *remarks]))]
        (_title, equation), *original = self.classifier_rows(title, classifier)
        return [(title, ";  ".join([equation, *parts, *remarks])), *original]

    def _count(self, mistakes: int) -> str:
        return verdict.count_mistakes(mistakes, len(self.dataset.train))

    def as_json(self) -> dict[str, Any]:
        snapshot, selected, theory = self.snapshot, self.dataset.selected, self.theory
        best, chosen = self.best, self.outcome.classifier
        novikoff = None
        if theory and bound_applies(theory, snapshot.run.training):
            bound = theory.bound if theory.bound != math.inf else None
            novikoff = {"R": theory.radius, "gamma": theory.gamma, "bound": bound}
        result = {
            "classes": list(selected.class_names),
            "rows": list(selected.counts),
            "skipped_rows": len(selected.skipped),
            **line_json(snapshot.classifier),
            "updates": snapshot.number,
            "passes": self._passes,
            "mistakes": snapshot.mistakes,
            "loss": json_number(snapshot.loss, snapshot.classifier),
            "status": snapshot.status.value,
            "separable": theory and theory.separable,
            "best": {
                "update": best.update,
                **line_json(best.classifier),
                "mistakes": best.mistakes,
                "sampled": self.sampled,
            },
            "result": {
                "line": self.kept.value,
                **line_json(chosen),
                "train_accuracy": accuracy(chosen, self.dataset.train),
                "test_accuracy": accuracy(chosen, self.dataset.test),
            },
            "novikoff": novikoff,
            "test_accuracy": accuracy(snapshot.classifier, self.dataset.test),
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
        if self.theory is None:
            return ""
        found = separability(self.theory, self.notation.training)
        return paragraph(found, scope_note(selected.table, selected.selection))

    def alphas(self, snapshot: Snapshot) -> str:
        active = active_points(snapshot)
        parts = [
            f"{symbol('α', self.dataset, point)} = {alpha_text(snapshot, point, fold=True)}"
            for point in active[:_LISTED]
        ]
        return ", ".join(parts + [CUT] * (len(active) > _LISTED)) or "0"
