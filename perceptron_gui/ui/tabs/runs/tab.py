"""The Many runs tab: how much of a result is chance."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from perceptron_gui.analysis.runs import Runs
from perceptron_gui.i18n import _
from perceptron_gui.state.document import Document
from perceptron_gui.state.repeater import Over, Repeater
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.commands.exporter import Exporter
from perceptron_gui.ui.tabs.runs.controls import Controls
from perceptron_gui.ui.tabs.runs.plots import MOST_LINES, Fan, Histogram, RunsPlot, Sweep
from perceptron_gui.ui.widgets import (
    SPACING,
    Message,
    button,
    column,
    described,
    heading,
    holder,
    label,
    row,
    set_text_color,
    tooltip,
)
from perceptron_gui.ui.widgets.choices import WholeNumber
from perceptron_gui.ui.widgets.figure import Illustrated
from perceptron_gui.ui.widgets.fitted_table import HuggingTable
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.pages import LazyPage
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.headings import meaning
from perceptron_gui.wording.repeats import (
    bound_remark,
    measure_name,
    repeats_grid,
    run_facts,
    subject,
    tally,
)

_BUILD_MILLISECONDS = 40


class RunsTab(Illustrated):
    def __init__(self, document: Document, repeater: Repeater, exporter: Exporter) -> None:
        super().__init__()
        self._repeater, scheme = repeater, colors()
        self._drawn: Runs | None = None
        self._shown: list[LazyPage[Any]] = []
        self.controls, self.status, self.notes = Controls(repeater), Message(), Message()
        self.title, self.tally = _shrinking(heading("")), label()
        self._plots: list[LazyPage[Any]] = []
        self.fan = self._plot(Fan)
        self.histograms, self.sweeps = (
            [self._plot(partial(kind, measure)) for measure in ("updates", "test_error")]
            for kind in (Histogram, Sweep)
        )
        self._histogram_box = holder(column(*self.histograms, spacing=0))
        plots = row(self.fan, self._histogram_box, *self.sweeps, spacing=0)
        for place, share in enumerate((1, 1, 3, 2)):
            plots.setStretch(place, share)
        self._fan_key = _key("╱", _("Final lines"), scheme.muted)
        self._sweep_keys = [
            _key("━", _("Median"), scheme.ink),
            _key("╍", _("Median of Novikoff's bounds"), scheme.mistake),
        ]
        for each in self._sweep_keys:
            each.hide()  # or they widen the window as the first results appear
        keys = (
            _key("●", _("Converged"), scheme.converged),
            _key("■", _("Not converged"), scheme.best),
        )
        self.summary = HuggingTable(_("Summary of the runs"))
        key = row(self._fan_key, *keys, *self._sweep_keys, spacing=2 * SPACING)
        legend = FoldingRow(key, row(self.tally))
        figure = column(self.title, plots, legend, self.summary, self.notes)
        figure.setStretchFactor(plots, 1)
        self._figure = holder(figure)

        tip = _("The run that is marked in the plots. Pointing at another chooses it")
        self.number = WholeNumber(_("Number of the run"), tip, 1, 1)
        self.facts = label()
        set_text_color(self.facts, scheme.margin)
        names = (*map(measure_name, ("updates", "test_error")), _("Bound"))
        self.facts.setToolTip(tooltip(meaning(*names)))
        self.tally.setToolTip(tooltip(meaning(_("Converged"))))
        tip = _("Step through this run in the Train tab. Undo brings your own work back")
        self.open_button = button(_("Open run"), tip, self._open_marked)
        self.csv_button = button("CSV…", _("Export a row for each run"), exporter.save_runs)
        tip = _("Export these plots. File ▸ Export also has SVG")
        self.picture_button = button("PNG…", tip, exporter.save_png)
        foot = row(self.open_button, self.number)
        foot.addWidget(_shrinking(self.facts), 1)
        self._exports = holder(row(self.csv_button, self.picture_button))
        news = row(self._exports)
        news.insertWidget(0, self.status, 1)
        self._results = holder(column(self._figure, foot))
        self._results.hide()
        layout = column(self.controls, news, margin=2 * SPACING)
        layout.addWidget(self._results, 1000)
        layout.addStretch(1)
        self.setLayout(layout)

        self.number.chosen.connect(self._mark)
        watch(self._refresh, repeater.changed, repeater.worker.busy_changed, document.changed)
        repeater.load_loops()

    def picture_parts(self) -> list[QWidget]:
        return [self._figure] if self._repeater.value else []

    def showEvent(self, event: object) -> None:
        self._refresh()

    def _plot(self, kind: Callable[[], RunsPlot]) -> LazyPage[Any]:
        """Building all the plots at once would stall the window, so they come one by one."""

        def build() -> RunsPlot:
            plot = kind()
            plot.pointed.connect(lambda run: self.number.setValue(run + 1))
            plot.chosen.connect(self._open)
            return plot

        self._plots.append(lazy := LazyPage(build))
        QTimer.singleShot(_BUILD_MILLISECONDS * len(self._plots), self, lambda: lazy.page)
        return lazy

    def _open(self, run: int) -> None:
        self.number.setValue(run + 1)
        self._repeater.open_run(run)

    def _open_marked(self) -> None:
        self.number.interpretText()
        self._open(self.number.value() - 1)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        repeater, value = self._repeater, self._repeater.value
        self.status.say(repeater.error or self._state(), error=bool(repeater.error))
        for widget in (self._results, self._exports):
            widget.setVisible(bool(value))
        if not value:
            self._drawn = None
        elif value.runs is not self._drawn:
            self._draw(value.runs, value.request.swept)

    def _draw(self, runs: Runs, swept: str) -> None:
        self._drawn, self._swept, grid = runs, swept, repeats_grid(runs)
        has_lines = not np.isnan(runs.results["line"][:MOST_LINES]).all()
        self._shown = [*self.sweeps]
        if not swept:
            self._shown = [self.fan] * has_lines + [*self.histograms[: len(grid.rows)]]
        for plot in self._plots:
            plot.setVisible(plot in self._shown)
        for plot in self._shown:
            plot.page.show_runs(runs, swept)
        for widget in (self._histogram_box, self.summary):
            widget.setVisible(not swept)
        self._fan_key.setVisible(self.fan in self._shown)
        self._sweep_keys[0].setVisible(bool(swept))
        self._sweep_keys[1].setVisible(runs.nearest_to_bound is not None)
        self.title.setText(subject(runs, swept))
        self.tally.setText(tally(runs))
        self.notes.say(bound_remark(runs) if swept else grid.note)
        self.summary.show_grid(grid)
        self.summary.setMinimumHeight(self.summary.maximumHeight())
        if self.number.maximum() != runs.planned:
            self.number.setMaximum(runs.planned)
        self._mark()

    def _mark(self) -> None:
        if runs := self._drawn:
            if self.number.value() > len(runs):
                self.number.show_value(len(runs))
            run = self.number.value() - 1
            self.facts.setText(run_facts(runs, run, self._swept))
            for plot in self._shown:
                plot.page.mark(runs, run)

    def _state(self) -> str:
        repeater, value = self._repeater, self._repeater.value
        if repeater.worker.busy:
            return _("Repeating. Results appear as they come, and you can go on training.")
        if repeater.outdated:
            return _("These runs had other data or settings. Press Repeat for new ones.")
        if value and len(value.runs) < value.runs.planned:
            message = _("Stopped after {count:,} of {planned:,} runs.")
            return message.format(count=len(value.runs), planned=value.runs.planned)
        if value:
            return _("Click a run in the plots to step through it.")
        return {
            Over.ORDERS: _("Press Repeat to train on your points many times, each in a new order."),
            Over.SPLITS: _("Press Repeat to train many times, each holding out other test rows."),
            Over.PROBLEMS: _(
                "Press Repeat to train on many sets of random points, each divided by a hidden "
                "line and tested on 1,000 fresh points."
            ),
        }[repeater.request.over]


def _key(mark: str, name: str, color: str) -> QLabel:
    key = described(label(f"{mark} {name}"), name, meaning(name))
    set_text_color(key, color)
    return key


def _shrinking(text: QLabel) -> QLabel:
    """However long it is, it never widens the window."""
    text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return text
