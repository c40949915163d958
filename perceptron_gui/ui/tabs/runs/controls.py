"""The fields that say what to repeat."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from perceptron_gui.analysis.repeat import MAX_RUNS
from perceptron_gui.data.exact_values import exact_number
from perceptron_gui.data.random_problems import MAX_DIMENSIONS, MAX_VALUES
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_SEED
from perceptron_gui.notation import plain
from perceptron_gui.state.repeater import Over, Repeater, Request
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import (
    SPACING,
    STRETCH,
    button,
    column,
    described,
    em,
    holder,
    label,
    row,
    scaled_font,
)
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.number_edit import NumberEdit
from perceptron_gui.ui.widgets.work_bar import WorkBar
from perceptron_gui.wording.repeats import field_names


class Controls(QWidget):
    def __init__(self, repeater: Repeater) -> None:
        super().__init__()
        self._repeater = repeater
        tip = _("Train many times, with the settings on the left")
        self.run_button = button(_("Repeat"), tip, self._run)
        self.run_button.setFont(scaled_font(self.font(), 1, bold=True))
        kinds = (_("Random orders"), _("Random splits"), _("Random problems"))
        tip = _("What is drawn anew for each run")
        self.over = Choice(_("Repeat over"), tip, zip(kinds, Over, strict=True))
        tip = _("How many times to train. In a sweep, for each value")
        self.runs = WholeNumber(_("Runs"), tip, 1, MAX_RUNS)
        self.seed = WholeNumber(_("Seed"), _("The same seed gives the same runs"), 0, MAX_SEED)
        self.seed.setFixedWidth(self.runs.sizeHint().width())
        self.work_bar = WorkBar(repeater.worker)

        names = field_names()
        self.fields: dict[str, Any] = {
            "points": WholeNumber(names["points"], _("How many points to make"), 1, MAX_VALUES),
            "dimensions": WholeNumber(
                names["dimensions"], _("How many features each point has"), 1, MAX_DIMENSIONS
            ),
            "gap": NumberEdit(
                names["gap"], _("The gap between the hidden line and each class"), repeater.complain
            ),
        }
        self.fields["gap"].setFixedWidth(round(4 * em(self)))
        self._captioned = {name: _captioned(each) for name, each in self.fields.items()}
        tip = _("Vary one of these, and plot the updates beside Novikoff's bound")
        options = [(_("None"), ""), *((text, name) for name, text in names.items())]
        self.sweep = Choice(_("Sweep"), tip, options)
        tip = _("The values to try, with spaces between them")
        self.values = described(QLineEdit(), _("Values of the sweep"), tip)
        for choice in (self.over, self.sweep):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)

        first = row(
            self.run_button,
            self.over,
            *map(_captioned, (self.runs, self.seed)),
            STRETCH,
            spacing=2 * SPACING,
        )
        first.addWidget(self.work_bar, 100)
        self.work_bar.setMinimumWidth(1)
        self.values.setMinimumWidth(round(12 * em(self)))
        sweep = row(_captioned(self.sweep))
        sweep.addWidget(self.values, 100)
        sizes = row(*self._captioned.values(), spacing=2 * SPACING)
        self._problem_row = FoldingRow(sizes, sweep, grows=1)
        self.setLayout(column(first, self._problem_row))

        requested: dict[str, Any] = {"over": self.over, "chosen_runs": self.runs, "seed": self.seed}
        for name, field in (requested | {"sweep": self.sweep}).items():
            field.chosen.connect(partial(self._set, name))
        for name, field in self.fields.items():
            field.chosen.connect(partial(self._set_problems, name))
        self.values.editingFinished.connect(self._set_values)
        self._shown: Request | None = None
        watch(self._refresh, repeater.changed)
        self._refresh()

    def _run(self) -> None:
        """A click leaves the focus in a field, which must first hand over what was typed."""
        typing = self.window().focusWidget()
        if isinstance(typing, QLineEdit | WholeNumber):
            self._repeater.complain("")
            typing.clearFocus()
            if self._repeater.error:
                return
        self._repeater.run()

    def _set(self, name: str, value: Any) -> None:
        self._repeater.ask(lambda request: replace(request, **{name: value}))

    def _set_problems(self, name: str, value: Any) -> None:
        self._shown = None
        change: Any = {name: float(value) if name == "gap" else value}
        self._repeater.ask(lambda old: replace(old, problems=replace(old.problems, **change)))

    def _set_values(self) -> None:
        if self.values.isModified():
            self._shown, words = None, re.findall(r"[^\s,;，；、]+", self.values.text())
            self._repeater.ask(lambda old: old.with_values([float(exact_number(w)) for w in words]))

    def _refresh(self) -> None:
        """Only when the request changes, since results arrive while the user types."""
        if (request := self._repeater.request) == self._shown:
            return
        self._shown = request
        self.over.show_value(request.over)
        self.runs.show_value(request.runs)
        self.seed.show_value(request.seed)
        self.sweep.show_value(request.sweep)
        for name, field in self.fields.items():
            field.show_value(getattr(request.problems, name))
            self._captioned[name].setVisible(name != request.sweep)
        self.values.setText("  ".join(map(plain, request.values.get(request.sweep, ()))))
        self.values.setVisible(bool(request.sweep))
        self._problem_row.setVisible(request.over == Over.PROBLEMS)


def _captioned(field: QWidget) -> QWidget:
    return holder(row(label(field.accessibleName()), field))
