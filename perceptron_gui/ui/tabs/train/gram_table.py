"""α beside the Gram or kernel matrix, or beside as many of its columns as fit."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QResizeEvent

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.notation import MINUS, number
from perceptron_gui.ui.widgets import scaled_font
from perceptron_gui.ui.widgets.tables import DISPLAY, HORIZONTAL, Index, TableView, TextModel
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.brief import brief
from perceptron_gui.wording.step import gram
from perceptron_gui.wording.symbols import symbol

_MOST_REMEMBERED = 10_000


class GramModel(TextModel):
    """α for each vector, then the point's row of the matrix. Only cells in view are computed."""

    def __init__(self) -> None:
        super().__init__()
        self.snapshot: Snapshot | None = None
        self.dataset: Dataset | None = None
        self.notation = Notation()
        self.alphas = 1  # how many columns they have; several classes may share one
        self.points = range(0)  # those that have a column
        self.products: dict[tuple[int, int], str] = {}

    def show_columns(self, alphas: int, points: range) -> None:
        self.alphas, self.points = alphas, points
        length = len(self.dataset.train) if self.snapshot and self.dataset else 0
        self.reshape(("",) * (alphas + len(points)), length)

    def whole(self) -> TextModel:
        whole = GramModel()
        whole.snapshot, whole.dataset, whole.notation = self.snapshot, self.dataset, self.notation
        whole.show_columns(len(self.notation.marks), range(self.length))
        return whole

    def title(self, column: int) -> str:
        if column >= self.alphas:
            return self.name(self.points.start + column - self.alphas)
        return f"αᵢ,{self.notation.marks[column]}" if self.alphas > 1 else "α"

    def text(self, row: int, column: int) -> str:
        snapshot, notation = self.snapshot, self.notation
        if snapshot is None or snapshot.counts is None:
            return ""
        if column >= self.alphas:
            return self.product(row, self.points.start + column - self.alphas)
        if not notation.several:
            return number(snapshot.alpha(row))
        if self.alphas > 1:
            return number(snapshot.coefficients(row)[column])
        pairs = zip(notation.ys, snapshot.coefficients(row), strict=True)
        return ",  ".join(f"{notation.label(y)}: {number(a)}" for y, a in pairs if a) or "0"

    def product(self, first: int, second: int) -> str:
        if len(self.products) > _MOST_REMEMBERED:
            self.products.clear()
        if self.snapshot and (first, second) not in self.products:
            self.products[first, second] = number(gram(self.snapshot, first, second))
        return self.products.get((first, second), "")

    def name(self, point: int) -> str:
        dataset = self.dataset
        known = dataset and point < len(dataset.train)
        return symbol(self.notation.input, dataset, point) if dataset and known else ""

    def lit(self, row: int) -> bool:
        snapshot = self.snapshot
        return snapshot is not None and (snapshot.point == row or row in snapshot.batch)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation != HORIZONTAL:
            return self.name(section)
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == Qt.ItemDataRole.ForegroundRole and index.column() < self.alphas:
            return QColor(colors().margin)
        found = super().data(index, role)
        return brief(found) if role == DISPLAY else found


class GramTable(TableView):
    """Its columns include that of the step's point, or of the row that was chosen since."""

    def __init__(self, model: GramModel) -> None:
        super().__init__(_("α and the Gram matrix"), model)
        self._model, self._point, self._width = model, 0, 1
        self.set_type(scaled_font(self.font(), 0.92))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(self.horizontalHeader().ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(False)
        self.horizontalHeader().setToolTip(_("Click a row to bring its column into view"))
        self.verticalHeader().show()

    def show_step(self, step: Snapshot | None, dataset: Dataset | None, notation: Notation) -> None:
        model, measure = self._model, self.fontMetrics().horizontalAdvance
        old = model.snapshot if notation.marks == model.notation.marks else None
        if is_new := not (old and step and old.run.units is step.run.units):
            model.show_columns(1, range(0))
            model.products, self._point = {}, 0
        model.snapshot, model.dataset, model.notation = step, dataset, notation
        if is_new and step and dataset:
            name = measure(model.name(int(dataset.train_index.argmax())))
            sample = (brief(model.product(k, k)) for k in range(min(len(dataset.train), 20)))
            self._width = max(measure(MINUS + max(sample, key=len)), name) + 10
            self.verticalHeader().setFixedWidth(name + 12)
        if step and step.point is not None:
            self._point = step.point
        self._fit()
        if step and step.point is not None:
            self.reveal_row(step.point)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and current.row() != previous.row():
            self._point = current.row()
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        model, width = self._model, self._width
        count = len(model.dataset.train) if model.snapshot and model.dataset else 0
        room = self.room - self.verticalHeader().width()
        alphas, alpha_width = (
            len(model.notation.marks),
            self.fontMetrics().horizontalAdvance("0.0000") + 8,
        )
        if alphas > 1 and alphas * alpha_width + width > room:
            alphas, alpha_width = 1, max(room - width, 1)
        across = min(max((room - alphas * alpha_width) // width, 1), count)
        first = min(self._point - self._point % max(across, 1), count - across)
        model.show_columns(alphas, range(first, first + across))
        for column in range(alphas + across):
            self.setColumnWidth(column, alpha_width if column < alphas else width)
        self.horizontalHeader().viewport().update()
        self.hug_rows()
