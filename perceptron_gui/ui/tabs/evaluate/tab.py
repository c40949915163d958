"""The Evaluate tab: one click fills a table and a plot."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from perceptron_gui.analysis.candidates import Comparison
from perceptron_gui.analysis.scores import MAX_FOLDS
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.state.document import Document
from perceptron_gui.state.evaluator import Evaluator
from perceptron_gui.state.sklearn_line import SklearnLine
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.tabs.evaluate.scores_view import ScoresView
from perceptron_gui.ui.tabs.evaluate.sklearn_panel import SklearnPanel
from perceptron_gui.ui.widgets import (
    SPACING,
    STRETCH,
    Message,
    button,
    check_box,
    column,
    label,
    row,
    scaled_font,
)
from perceptron_gui.ui.widgets.choices import WholeNumber
from perceptron_gui.ui.widgets.figure import Illustrated
from perceptron_gui.ui.widgets.folding_row import FoldingRow
from perceptron_gui.ui.widgets.switch import Switch
from perceptron_gui.ui.widgets.work_bar import WorkBar
from perceptron_gui.wording.scores import score_grid


class EvaluateTab(Illustrated):
    def __init__(self, document: Document, evaluator: Evaluator, sklearn: SklearnLine) -> None:
        super().__init__()
        self._evaluator, self._sklearn = evaluator, sklearn
        self.run_button = button(
            _("Evaluate"),
            _("Cross-validate every algorithm and scaling, beside scikit-learn"),
            lambda: evaluator.run(self.comparison),
        )
        self.run_button.setFont(scaled_font(self.font(), 1, bold=True))
        self.run_button.setMinimumWidth(self.run_button.sizeHint().width() + 4 * SPACING)
        tip = _("The training rows are cut into this many parts, and each is scored in turn")
        self.folds = [
            WholeNumber(name, tip, 2, MAX_FOLDS)
            for name in (_("First number of folds"), _("Second number of folds"))
        ]
        tip = _(
            "Give every fold the same mix of classes. "
            "Plain folds mislead when the file is sorted by class."
        )
        self.stratified = check_box(_("Stratified"), tip, lambda checked: self._take_settings())
        self.switch = Switch(
            [
                (_("Algorithms"), _("Compare the algorithms, with your scaling")),
                (_("Scalings"), _("Compare the scalings, with your algorithm")),
            ]
        )
        self.title = label()
        self.work_bar = WorkBar(evaluator.worker)
        self.status = Message()
        self.results = ScoresView()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self.results)
        self.notes = Message()
        self.sklearn_panel = SklearnPanel(sklearn)

        controls = row(self.run_button)
        for group in (row(label(_("Folds")), *self.folds), row(self.stratified, STRETCH)):
            controls.addSpacing(SPACING)
            controls.addLayout(group)
        controls.addWidget(self.work_bar, 1)
        layout = column(
            controls,
            self.status,
            FoldingRow(row(self.switch), row(self.title)),
            scroll,
            self.notes,
            margin=2 * SPACING,
        )
        layout.setStretchFactor(scroll, 1)
        layout.addSpacing(SPACING)
        layout.addWidget(self.sklearn_panel)
        self.setLayout(layout)

        for box in self.folds:
            box.valueChanged.connect(self._take_settings)
        self.switch.group.idToggled.connect(self._refresh)
        self.results.table.adopted.connect(self._adopt)
        watch(self._take_sklearn_settings, sklearn.changed)
        watch(self._refresh, evaluator.changed, evaluator.worker.busy_changed, document.changed)
        self._take_sklearn_settings()
        self._refresh()

    @property
    def comparison(self) -> Comparison:
        return list(Comparison)[self.switch.group.checkedId()]

    def picture_parts(self) -> list[QWidget]:
        so_far = self._evaluator.value
        return (
            [self.title, self.results, self.notes]
            if so_far and so_far.scored(self.comparison)
            else []
        )

    def _adopt(self, place: int) -> None:
        self._evaluator.adopt(self._evaluator.question.tables[self.comparison][place])

    def _take_settings(self) -> None:
        folds, stratified = tuple(box.value() for box in self.folds), self.stratified.isChecked()
        settings = replace(self._evaluator.settings, folds=folds, stratified=stratified)
        self._evaluator.set_settings(settings)

    def _take_sklearn_settings(self) -> None:
        self._evaluator.set_settings(
            replace(self._evaluator.settings, sklearn=self._sklearn.settings)
        )

    def _refresh(self) -> None:
        evaluator = self._evaluator
        settings = evaluator.settings
        for box, k in zip(self.folds, (settings.folds[0], settings.folds[-1]), strict=True):
            box.show_value(k)
        self.stratified.setChecked(settings.stratified)
        self.results.show_results(evaluator, self.comparison)
        self.title.setText(score_grid(evaluator.question, self.comparison, {}).title)
        self.status.say(evaluator.error or self._state(), error=bool(evaluator.error))
        self.notes.say(paragraph(*evaluator.notes(self.comparison)))

    def _state(self) -> str:
        evaluator = self._evaluator
        if evaluator.worker.busy:
            return _("Evaluating. Rows appear as they are done, and you can go on training.")
        if evaluator.evaluation:
            return _("Bold marks the best cross-validation; the test rows have no say in it.")
        if evaluator.outdated:
            return _("The data or settings have changed. Press Evaluate for new results.")
        if evaluator.value:
            return _("Press Evaluate to fill the remaining rows.")
        return _("Press Evaluate to see how well each choice does on rows it was not trained on.")
