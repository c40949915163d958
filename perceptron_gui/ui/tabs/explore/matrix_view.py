"""The scatter matrix, in which a click or the keyboard chooses a pair of features."""

from itertools import product

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPaintEngine,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from perceptron_gui.analysis.pairs import Matrix, Pair, Variable
from perceptron_gui.i18n import _
from perceptron_gui.notation import number
from perceptron_gui.ui.tabs.explore.cells import paint_profile, paint_scatter
from perceptron_gui.ui.widgets import ENTER_KEYS, described, scaled_font
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.summary import telling_digits

type Cell = tuple[int, int]  # from the left, from the top
_GAP = 5
_INSET = 7
_MOVES: dict[int, Cell] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_CHOOSING_KEYS = (*ENTER_KEYS, Qt.Key.Key_Space)


class MatrixView(QWidget):
    """A cell's column is its x and its row is its y. The diagonal holds histograms."""

    pair_chosen = Signal(int, int)
    pointed = Signal()

    def __init__(self) -> None:
        super().__init__()
        tip = _("Click a pair to train on it, or move with the arrow keys and press Enter.")
        described(self, _("Scatter matrix"), tip)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.variables: tuple[Variable, ...] = ()
        self.verdicts: dict[Pair, bool] = {}
        self.current: Cell | None = None  # the chosen features, if they are a pair
        self._pointer = (0, 1)
        self._matrix: Matrix | None = None
        self._pictures = QPixmap()

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 240)

    def show_matrix(self, matrix: Matrix, features: tuple[int, ...]) -> None:
        self._matrix, self.variables, self._pictures = matrix, matrix.variables, QPixmap()
        self.current = next((cell for cell in self._cells() if self._pair(cell) == features), None)
        self._pointer = self.current or (0, 1)
        self.show_verdicts({})

    def show_verdicts(self, verdicts: dict[Pair, bool]) -> None:
        self.verdicts = verdicts
        self._point_at(self._pointer)

    def clear(self) -> None:
        """Let go of the table, which may be large."""
        self._matrix = None

    def pointed_text(self) -> str:
        """The pair under the mouse or the keyboard's cursor, in words."""
        if not self._cells():
            return ""
        x, y = (self.variables[place] for place in self._pointer)
        text = {
            True: _("x: {x}, y: {y}. A line separates the classes."),
            False: _("x: {x}, y: {y}. No line separates the classes."),
            None: _("x: {x}, y: {y}."),
        }
        if self._matrix and self._matrix.classes > 2:
            text[True] = _("x: {x}, y: {y}. A line separates every two classes.")
            text[False] = _("x: {x}, y: {y}. Some classes overlap.")
        return text[self.verdicts.get((x.column, y.column))].format(x=x.name, y=y.name)

    def cell_area(self, cell: Cell) -> QRectF:
        margin, count = self.fontMetrics().height() + _GAP, len(self.variables)
        width = (self.width() - margin + _GAP - 2) // count
        height = (self.height() - margin + _GAP - 2) // count
        return QRectF(margin + cell[0] * width, 2 + cell[1] * height, width - _GAP, height - _GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._matrix is None or not self.variables:
            return
        scheme = colors()
        with QPainter(self) as painter:
            if painter.paintEngine().type() == QPaintEngine.Type.SVG:
                self._paint_cells(painter, self._matrix)
            else:
                painter.drawPixmap(
                    0, 0, self._cached(self._matrix, painter.deviceTransform().m11())
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for cell in self._cells():
                if self.verdicts.get(self._pair(cell)):
                    _paint_tick(painter, self.cell_area(cell))
            painter.setPen(QPen(QColor(scheme.ink), 2.5))
            if self.current:
                painter.drawRoundedRect(self.cell_area(self.current), 3, 3)
            if self._cells() and (self.hasFocus() or self._pointer != (self.current or (0, 1))):
                painter.setPen(QPen(QColor(scheme.ink), 1.5, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(self.cell_area(self._pointer).adjusted(3, 3, -3, -3), 2, 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if cell else Qt.CursorShape.ArrowCursor)
        if cell and cell != self._pointer:
            self._point_at(cell)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(self.current or (0, 1))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cell = self._cell_at(event.position())
        if cell and event.button() == Qt.MouseButton.LeftButton:
            self.pair_chosen.emit(*self._pair(cell))

    def event(self, event: QEvent) -> bool:
        # The window's shortcuts for stepping must not take these keys.
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() in (*_MOVES, *_CHOOSING_KEYS):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _CHOOSING_KEYS and self._cells():
            self.pair_chosen.emit(*self._pair(self._pointer))
        elif event.key() in _MOVES:
            (x, y), (right, down) = self._pointer, _MOVES[event.key()]
            steps = 2 if x + right == y + down else 1  # over the diagonal
            if (cell := (x + steps * right, y + steps * down)) in self._cells():
                self._point_at(cell)
        else:
            super().keyPressEvent(event)

    def _cells(self) -> list[Cell]:
        return [(x, y) for x, y in product(range(len(self.variables)), repeat=2) if x != y]

    def _cell_at(self, position: QPointF) -> Cell | None:
        return next((c for c in self._cells() if self.cell_area(c).contains(position)), None)

    def _pair(self, cell: Cell) -> Pair:
        return self.variables[cell[0]].column, self.variables[cell[1]].column

    def _point_at(self, cell: Cell) -> None:
        self._pointer = cell
        self.setAccessibleDescription(self.pointed_text())
        self.pointed.emit()
        self.update()

    def _cached(self, matrix: Matrix, sharpness: float) -> QPixmap:
        if self._pictures.size() != self.size() * sharpness:
            self._pictures = QPixmap(self.size() * sharpness)
            self._pictures.setDevicePixelRatio(sharpness)
            self._pictures.fill(Qt.GlobalColor.transparent)
            with QPainter(self._pictures) as painter:
                self._paint_cells(painter, matrix)
        return self._pictures

    def _paint_cells(self, painter: QPainter, matrix: Matrix) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for x, y in self._cells():
            area = self.cell_area((x, y))
            painter.fillRect(area, QColor(colors().border))
            painter.fillRect(area.adjusted(1, 1, -1, -1), QColor(colors().surface))
            inside = area.adjusted(_INSET, _INSET, -_INSET, -_INSET)
            paint_scatter(painter, inside, matrix, self.variables[x], self.variables[y])
        for place, variable in enumerate(self.variables):
            self._paint_diagonal(painter, self.cell_area((place, place)), variable)
            self._paint_names(painter, place)

    def _paint_diagonal(self, painter: QPainter, area: QRectF, variable: Variable) -> None:
        if variable.extent is None:
            return
        painter.setFont(scaled_font(self.font(), 0.85))
        painter.setPen(QColor(colors().muted))
        metrics = painter.fontMetrics()
        inside = area.adjusted(_INSET, _INSET, -_INSET, 0)
        low, high = (number(end, telling_digits(*variable.extent)) for end in variable.extent)
        if metrics.horizontalAdvance(f"{low}  {high}") <= inside.width():
            painter.drawText(inside, Qt.AlignmentFlag.AlignBottom, low)
            painter.drawText(
                inside, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, high
            )
            inside.adjust(0, 0, 0, -metrics.height())
        paint_profile(painter, inside, variable)

    def _paint_names(self, painter: QPainter, place: int) -> None:
        """Under the column and beside the row."""
        area, line = self.cell_area((place, place)), self.fontMetrics().height()
        for corner, angle, room in (
            (QPointF(area.left(), self.height() - line), 0, area.width()),
            (QPointF(0, area.bottom()), -90, area.height()),
        ):
            painter.save()
            painter.translate(corner)
            painter.rotate(angle)
            painter.setFont(scaled_font(self.font(), 1 if room > 100 else 0.85))
            painter.setPen(QColor(colors().ink))
            name = self.variables[place].name
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, int(room))
            painter.drawText(QRectF(0, 0, room, line), Qt.AlignmentFlag.AlignCenter, name)
            painter.restore()


def _paint_tick(painter: QPainter, area: QRectF) -> None:
    """A tint, and a tick so that colour is not the only cue."""
    scheme = colors()
    painter.save()
    painter.setPen(QPen(QColor(scheme.converged), 1))
    painter.setBrush(faded(scheme.converged, 0.07))
    painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5))
    painter.translate(area.topLeft() + QPointF(8, 8))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(scheme.converged))
    painter.drawRect(QRectF(-8, -8, 15, 15))
    painter.setPen(QPen(QColor(scheme.on_accent), 1.8))
    painter.drawPolyline([QPointF(-4, 0), QPointF(-1.5, 3), QPointF(4, -4)])
    painter.restore()
