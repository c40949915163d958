"""The table of updates, visits or passes. It holds one screenful, so its length costs nothing."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QCursor,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QStaticText,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QScrollBar

from perceptron_gui.errors import Progress, no_progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.state.latest import Latest
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.tabs.train.passes_plot import PassesPlot
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.tabs.train.step_columns import StepColumns
from perceptron_gui.ui.tabs.train.unit_actions import UnitActions
from perceptron_gui.ui.widgets import column, row, scaled_font, shrunk_font
from perceptron_gui.ui.widgets.tables import TableView, TextModel
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.brief import brief
from perceptron_gui.wording.step_table import StepTable

_SCROLL_STEPS = 2**30
_WHEEL_ROWS = 3
_DIGITS_ACROSS = 33  # the type shrinks until so many fit
_MANY_VALUES, _MANY_WEIGHTS = 2**21, 500

type Rows = dict[int, tuple[tuple[str, ...], str]]  # each step's cells and colour


def _is_slow_to_list(run: Run) -> bool:
    """Whether a screenful of steps would hold up the window."""
    points, weights = len(run.problem), run.problem.vectors * run.problem.x.shape[1]
    return weights > _MANY_WEIGHTS or points * weights > _MANY_VALUES


class PageModel(TextModel):
    """The steps from number `first` on."""

    def __init__(self) -> None:
        super().__init__()
        self.first = self.current = 0
        self.colors: dict[int, str] = {}
        self.cells: dict[int, tuple[str, ...]] = {}

    def text(self, row: int, column: int) -> str:
        return self.cells[self.first + row][column]

    def lit(self, row: int) -> bool:
        return self.first + row == self.current


class _PageView(TableView):
    """Leaves moving up and down to the panel, which knows the rows beyond this page."""

    def __init__(self, model: PageModel, panel: UpdatesPanel) -> None:
        super().__init__(_("All steps"), model)
        self._page_model, self._panel = model, panel
        self._laid_out: dict[tuple[str, ...], list[tuple[QStaticText, int]]] = {}
        self._widths, self._rounds = list[int](), False
        self._usual = scaled_font(self.font(), 0.9)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setAutoScroll(False)
        self.horizontalHeader().setStretchLastSection(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.horizontalHeader().setToolTip(_("Click to list updates, visits or passes"))
        self.horizontalHeader().sectionClicked.connect(self._offer_commands)

    def show_columns(self, widths: list[int], rounds: bool) -> None:
        if (widths, rounds) != (self._widths, self._rounds):
            self._widths, self._rounds, self._laid_out = widths, rounds, {}
        for index, width in enumerate(widths):
            self.setColumnHidden(index, not width)
            if width:
                self.setColumnWidth(index, width)
        self.viewport().update()

    def shown(self, cells: tuple[str, ...]) -> list[str]:
        """What there is room for. A cell's tooltip has it whole."""
        texts, cut = map(brief, cells) if self._rounds else cells, self.fontMetrics().elidedText
        pairs = zip(texts, self._widths, strict=True)
        return [
            cut(text, Qt.TextElideMode.ElideRight, width - 3) if width else ""
            for text, width in pairs
        ]

    def _offer_commands(self) -> None:
        self.contextMenuEvent(
            QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QCursor.pos())
        )

    def copy(self, everything: bool = False) -> None:
        self._panel.copy_wanted.emit()

    def add_commands(self, menu: QMenu) -> None:
        menu.addActions(UnitActions(self._panel.workspace.playback, menu).actions())
        menu.addSeparator()
        menu.addAction(_("Copy the whole table"), self.copy)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Every frame scrolls the rows, and text that is laid out draws faster than a delegate."""
        model, scheme = self._page_model, colors()
        height = self.verticalHeader().defaultSectionSize()
        lefts = [self.columnViewportPosition(index) + 3 for index in range(len(model.header))]
        known, self._laid_out = self._laid_out, {}
        with QPainter(self.viewport()) as painter:
            painter.setFont(self.font())
            for index, (number, cells) in enumerate(model.cells.items()):
                if model.lit(index):
                    painter.fillRect(
                        0, index * height, self.width(), height, QColor(scheme.selection)
                    )
                painter.setPen(QColor(model.colors[number]))
                self._laid_out[cells] = known.get(cells) or [*map(self._lay_out, self.shown(cells))]
                for left, (text, rise) in zip(lefts, self._laid_out[cells], strict=True):
                    painter.drawStaticText(left, (index + 1) * height - rise, text)

    def _lay_out(self, cell: str) -> tuple[QStaticText, int]:
        """With its top's height over the row's foot, as Chinese is taller than digits."""
        (text := QStaticText(cell)).prepare(font=self.font())
        return text, round(text.size().height()) + 3

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._panel.scroll_by(-event.angleDelta().y() / 120 * _WHEEL_ROWS)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, key = self.text_model.length, Qt.Key
        moves = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        if move := moves.get(key(event.key())):
            playback = self._panel.workspace.playback
            playback.seek(playback.playhead + move)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == event.Type.Resize and hasattr(self, "_usual"):
            digits = QFontMetrics(self._usual).horizontalAdvance("0" * _DIGITS_ACROSS)
            self.set_type(shrunk_font(self._usual, self.viewport().width() / digits), leading=7)
            self._panel.refresh_if_visible()
        return super().viewportEvent(event)


class UpdatesPanel(PlayheadPanel):
    copy_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.model = PageModel()
        self.table = _PageView(self.model, self)
        self.table.clicked.connect(self._go_to)
        self.scroll_bar = QScrollBar()
        self.scroll_bar.setMaximum(0)
        self.scroll_bar.valueChanged.connect(self._follow_scroll_bar)
        self._subject: object = None
        self._top = 0.0
        self._rows: Rows = {}
        self._listing = Latest(QtWorker(self), self._arrive, workspace.report)
        self.passes = PassesPlot(workspace.playback)
        self.setLayout(column(self.passes, row(self.table, self.scroll_bar, spacing=0), spacing=2))

    def refresh(self) -> None:
        playback = self.workspace.playback
        self.passes.setVisible(playback.unit == Unit.PASS)
        self.passes.update()
        now = playback.snapshot
        self.model.current = current = now.position_in(playback.unit) if now else 0
        self._show_from(min(max(self._top, current - self._page + 1), current))

    def scroll_by(self, rows: float) -> None:
        self._show_from(self._top + rows)

    @property
    def _page(self) -> int:
        return max(
            1, self.table.viewport().height() // self.table.verticalHeader().defaultSectionSize()
        )

    @property
    def _last_top(self) -> int:
        return max(0, self.workspace.playback.furthest + 1 - self._page)

    @property
    def _rows_per_step(self) -> int:
        return 1 + self._last_top // _SCROLL_STEPS

    def _follow_scroll_bar(self, value: int) -> None:
        self._show_from(value * self._rows_per_step)

    def _show_from(self, top: float) -> None:
        playback, model = self.workspace.playback, self.model
        dataset = self.workspace.dataset.value
        replay = playback.replay
        if replay is None or dataset is None:
            model.cells = {}
            model.reshape(model.header, 0)
            return
        self._top = min(max(top, 0), self._last_top)
        model.first = int(self._top)
        numbers = range(model.first, min(model.first + self._page, playback.furthest + 1))
        unit = playback.unit
        notation = Notation.of_run(self.workspace.experiment.book, replay.run, dataset)
        steps = StepTable(dataset, notation, unit, fold=True)
        if (subject := (replay, unit, notation, self.table.font())) != self._subject:
            self._subject, self._rows, model.cells = subject, {}, {}
            self._columns = StepColumns(
                self.table.fontMetrics(), steps.ends_in_equation, steps.spare_columns()
            )
            self._columns.measure([steps.headings()])
            self._listing.forget()
        self._rows = {k: row for k, row in self._rows.items() if k in numbers}
        missing = [k for k in numbers if k not in self._rows]
        if missing and _is_slow_to_list(replay.run):
            self._listing.ask(missing, partial(_rows, Replay(replay.run), missing, unit, steps))
        else:
            self._listing.forget()
            self._rows |= _rows(replay, missing, unit, steps, no_progress)
        header, old = steps.headings(), model.cells
        blank = ("",) * (len(header) - 1)
        rows = {k: self._rows.get(k) or ((str(k), *blank), colors().muted) for k in numbers}
        model.cells = {k: cells for k, (cells, _ink) in rows.items()}
        model.colors = {k: color for k, (_cells, color) in rows.items()}
        model.reshape(header, len(numbers))
        self._columns.measure(new for k, new in model.cells.items() if new != old.get(k))
        self.table.show_columns(*self._columns.fit(self.table.viewport().width()))
        with QSignalBlocker(self.scroll_bar):
            self.scroll_bar.setRange(0, self._last_top // self._rows_per_step)
            self.scroll_bar.setPageStep(self._page)
            self.scroll_bar.setValue(model.first // self._rows_per_step)

    def _arrive(self, rows: Rows) -> None:
        self._rows |= rows
        self._show_from(self._top)

    def _go_to(self, index: QModelIndex) -> None:
        self.workspace.playback.seek(self.model.first + index.row())


def _rows(
    replay: Replay, numbers: Sequence[int], unit: Unit, steps: StepTable, progress: Progress
) -> Rows:
    rows = {}
    for k in numbers:
        progress(0)
        step = snapshot(replay, k, unit)
        rows[k] = steps.cells(step), _color(step)
    return rows


def _color(step: Snapshot) -> str:
    """Hand picks stand out, and correct visits recede."""
    if step.unit == Unit.VISIT and step.position and not step.updated:
        return colors().muted
    return colors().margin if step.picked and step.unit != Unit.PASS else colors().ink
