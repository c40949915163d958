"""Hovering over a formula or a figure says what it means."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QHeaderView, QLabel, QTableView, QToolTip, QWidget

from perceptron_gui.files.lesson import Idea
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.tabs.train.tab import TrainTab
from perceptron_gui.ui.widgets import tooltip
from perceptron_gui.ui.widgets.fit_text import FitText, Prose
from perceptron_gui.wording import glossary, headings

_LONG_ENOUGH_TO_READ = 60_000


class Explainer(QObject):
    """It words a tip only when one is asked for, so that frames cost nothing more."""

    def __init__(self, workspace: Workspace, train: TrainTab, *panels: QWidget) -> None:
        super().__init__(train)
        self._workspace, self._train = workspace, train
        self._tips: dict[QObject, Callable[[QPoint], str]] = {}
        for text in train.findChildren(FitText):
            if not isinstance(text, Prose):
                self._tips[text] = partial(self._line, text)
        labels = (
            each
            for panel in (*panels, train.dual, train.compare)
            for each in panel.findChildren(QLabel)
        )
        for each in (*labels, train.theory.bound):
            self._tips[each] = partial(self._label, each)
        table, lines = train.updates.table, train.working.lines
        for part in (table.viewport(), table.horizontalHeader().viewport()):
            self._tips[part] = partial(self._column, table)
        gram = train.dual.table
        for header in (gram.horizontalHeader(), gram.verticalHeader()):
            self._tips[header.viewport()] = partial(self._heading, header)
        for title in train.accuracy.titles:
            self._tips[title] = partial(self._named, title)
        self._tips |= {
            gram.viewport(): self._gram,
            train.headline.lead: self._headline,
            train.headline.aside: lambda place: self._mistakes(),
            train.working.lines: lambda place: self._line(lines, place) or self._mistakes(),
            train.working.title: lambda place: glossary.steps(),
            train.status.text: self._status,
            train.effect.scores: self._effect,
            train.transport.timeline: self._timeline,
            train.canvas.viewport(): partial(self._canvas, train.canvas),
        }
        for widget in self._tips:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return False
        asked, widget = cast(QHelpEvent, event), cast(QWidget, watched)
        if tip := self._tips[watched](asked.pos()):
            # The tip goes when the pointer moves on, perhaps to another symbol.
            near = QRect(asked.pos(), asked.pos()).adjusted(-20, -8, 20, 8)
            text = "".join(map(tooltip, tip.split("\n")))  # a paragraph for each term
            QToolTip.showText(asked.globalPos(), text, widget, near, _LONG_ENOUGH_TO_READ)
        return bool(tip)

    def _explain(self, formula: str) -> str:
        return glossary.explain(formula, self._workspace.notation)

    def _line(self, text: FitText, place: QPoint) -> str:
        return self._explain(text.statement_at(place))

    def _label(self, label: QLabel, place: QPoint) -> str:
        return self._explain(label.text())

    def _column(self, table: QTableView, place: QPoint) -> str:
        header, index = self._train.updates.model.header, table.columnAt(place.x())
        if not 0 <= index < len(header):
            return ""
        return glossary.column(header[index], self._workspace.notation)

    def _named(self, widget: QWidget, place: QPoint) -> str:
        return headings.meaning(widget.accessibleName())

    def _heading(self, header: QHeaderView, place: QPoint) -> str:
        section = header.logicalIndexAt(place)
        if section < 0:
            return ""
        return self._explain(header.model().headerData(section, header.orientation()))

    def _gram(self, place: QPoint) -> str:
        dual = self._train.dual
        if not (cell := dual.table.indexAt(place)).isValid():
            return ""
        about = _(
            "The inner product of the row's point and the column's: multiply their "
            "coordinates in pairs, and add."
        )
        if cell.column() < dual.model.alphas:
            about = self._explain("α")
        elif self._workspace.notation.kernel:
            about = self._explain("K")
        return f"{dual.model.text(cell.row(), cell.column())}\n{about}"

    def _mistakes(self) -> str:
        return glossary.mistakes(self._workspace.shown.outcome, self._workspace.notation)

    def _figures(self) -> str:
        loss = glossary.loss(self._workspace.shown.outcome, self._workspace.notation)
        return f"{self._mistakes()}\n{loss}"

    def _headline(self, place: QPoint) -> str:
        lead = self._train.headline.lead
        part = lead.statement_at(place)
        counted = self._workspace.document.scene.shows(Idea.MISTAKE) and lead.text().endswith(part)
        return self._figures() if counted else self._explain(part)

    def _status(self, place: QPoint) -> str:
        return glossary.steps() if self._workspace.playback.at_end else ""

    def _effect(self, place: QPoint) -> str:
        if self._workspace.notation.several:
            return _("The score of the point's own class less the best other, before and after.")
        return _("The score, before this step and after it.") + "\n" + self._explain("s")

    def _timeline(self, place: QPoint) -> str:
        timeline = self._train.transport.timeline
        if place.y() > 1.5 * timeline.fontMetrics().height():
            return ""
        if place.x() < 0.75 * timeline.width():
            return self._figures()
        return _("The steps so far, of all that the run makes.") + "\n" + glossary.steps()

    def _canvas(self, canvas: Canvas, place: QPoint) -> str:
        inside = canvas.box.mapFromScene(canvas.mapToScene(place))
        on_key = inside.y() < 0
        if canvas.cloud and (line := canvas.picture.line) and line.exists:
            flat = canvas.cloud.projection.flattened(line)
            on_line = (
                isinstance(flat, Line) and abs(canvas.frame.boundary(flat).distance(inside)) < 5
            )
            on_key |= on_line and not canvas.cloud.nearest(canvas.frame, inside)
        return glossary.canvas_key() if on_key else ""
