"""The weights as named bars or as pictures. Only the bars in view are painted."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.weights import members
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import Number, number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.tabs.train.weight_pictures import Tile, WeightPictures, image_side
from perceptron_gui.ui.widgets import check_box, column, described, em, label, row, scaled_font
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.theme import colors

_LONGEST_VALUE = 9
_LIKELY_IMAGE = 7  # fewer than 7 × 7 features may be a square by chance
_INK_ON_PAPER = ("white", "white", "black")
_GREYS = ("white", "#999999", "black")  # among several classes, any colour would be one's own


class Bars(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        described(self, _("Weights"))
        self.setFont(scaled_font(self.font(), 1))
        self.rows: list[tuple[str, Number]] = []
        self._largest, self._inks = 1.0, ("", "")
        self._row_height = round(1.75 * em(self))

    def show_rows(
        self, rows: list[tuple[str, Number]], largest: float, code: int | None = None
    ) -> None:
        """`code` is the class that they belong to, if there are more than two."""
        self._inks = colors().of_signs(code)
        self.rows, self._largest = rows, largest or 1.0
        self._fit_scroll_bar()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def _fit_scroll_bar(self) -> None:
        page = self.viewport().height() // self._row_height
        self.verticalScrollBar().setPageStep(page)
        self.verticalScrollBar().setMaximum(max(len(self.rows) - page, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        height, metrics, gap = self._row_height, self.fontMetrics(), em(self) / 2
        first, scheme, align = self.verticalScrollBar().value(), colors(), Qt.AlignmentFlag
        rows = self.rows[first : first + 1 + self.viewport().height() // height]
        width = self.viewport().width() - 2 * gap
        longest = max((metrics.horizontalAdvance(name) for name, _value in rows), default=0)
        digit = metrics.horizontalAdvance("0")
        letters = _LONGEST_VALUE if width > 30 * digit else 6
        names, values = min(longest + 2, 0.4 * width), letters * digit
        half = (width - names - values) / 2 - gap
        zero = 2 * gap + names + half
        with QPainter(self.viewport()) as painter:
            for place, (name, value) in enumerate(rows):
                box = QRectF(gap, place * height, width, height)
                length = half * float(value) / self._largest
                bar = QRectF(zero, box.top() + 0.2 * height, length, 0.6 * height)
                painter.fillRect(bar.normalized(), QColor(self._inks[int(value > 0)]))
                short = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, int(names))
                painter.drawText(box, align.AlignVCenter, short)
                painter.drawText(box, align.AlignVCenter | align.AlignRight, _short(value, letters))
            painter.fillRect(QRectF(zero, 0, 1, len(rows) * height), QColor(scheme.muted))


class WeightsPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.bars = Bars()
        tip = _("Put the weights in order of size")
        self.largest_first = check_box(_("Largest first"), tip, lambda checked: self.refresh())
        self.pictures = WeightPictures()
        tip = _("Draw the features as the pixels of a square image, row by row")
        self.as_pictures = check_box(_("As pictures"), tip, lambda checked: self.refresh())
        self.shown_class = Choice(_("Class"), _("The class whose weights are shown"))
        self.shown_class.chosen.connect(self.refresh)
        self._side = 0
        self.key = label(muted=True, wrap=True)
        self.key.setAlignment(Qt.AlignmentFlag.AlignTop)
        choices = row(self.as_pictures, self.largest_first)
        layout = column(choices, self.shown_class, self.bars, self.pictures, self.key, margin=8)
        for part in (self.bars, self.pictures):
            layout.setStretchFactor(part, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        outcome, dataset = self.workspace.shown.outcome, self.workspace.dataset.value
        self.bars.show_rows([], 0)
        self.pictures.show_tiles([])
        if outcome is None or dataset is None or outcome.at.run.problem is not dataset.train:
            return
        voted = outcome.kept == Kept.VOTED
        lines = members(outcome.at.classifier if voted else outcome.classifier)
        if (side := image_side(dataset.train.x.shape[1])) != self._side:
            self._side = side
            self.as_pictures.setChecked(side >= _LIKELY_IMAGE)
        pictured = self.as_pictures.isChecked() and bool(lines)
        self.as_pictures.setVisible(bool(side and lines))
        self.pictures.setVisible(pictured)
        self.bars.setVisible(bool(lines) and not pictured)
        self.largest_first.setVisible(bool(lines) and not pictured)
        self.shown_class.setVisible(len(lines) > 1 and not pictured)
        if not lines:
            key = _("A kernel has no weight for each feature. Its weights are the α, under Dual.")
        elif pictured:
            key = self._show_pictures(lines, dataset, outcome.at, outcome.kept != Kept.BEST)
        else:
            key = self._show_bars(lines, dataset)
        if voted and lines:
            key += " " + _("A vote has no single w: these are the last voter's.")
        self.key.setText(key)

    def _show_bars(self, lines: tuple[Line, ...], dataset: Dataset) -> str:
        notation, names, chooser = self.workspace.notation, dataset.selected, self.shown_class
        titles = notation.class_names(names.class_names)
        chooser.set_options((title, code) for code, title in enumerate(titles[: len(lines)]))
        line = lines[chooser.value]
        sizes = np.abs(line.floats()[0])
        order = np.argsort(-sizes * self.largest_first.isChecked(), kind="stable")
        rows = [(names.feature_names[j], line.w[j]) for j in order]
        self.bars.show_rows(rows, sizes.max(), chooser.value if len(lines) > 1 else None)
        if len(lines) > 1:
            message = _("A bar to the right counts for {name}, and one to the left against it.")
            return message.format(name=titles[chooser.value])
        message = _("A bar to the right counts for {positive}, and one to the left for {negative}.")
        return message.format(positive=titles[1], negative=titles[0])

    def _show_pictures(
        self, lines: tuple[Line, ...], dataset: Dataset, now: Snapshot, stepped: bool
    ) -> str:
        """The point just visited, and each w, with an arrow on those that it moved."""
        notation, names = self.workspace.notation, dataset.selected.class_names
        w, moves = _weights(lines), np.zeros(len(lines))
        scheme, tiles = colors(), [Tile("", np.zeros(w.shape[1]), _INK_ON_PAPER)]
        if stepped and (point := now.point) is not None:
            x = dataset.selected.x[dataset.train_index[point]]
            caption = f"{notation.point(dataset, point)}: {names[dataset.train.codes[point]]}"
            tiles = [Tile(caption, (x - x.min()) / (np.ptp(x) or 1), _INK_ON_PAPER, lit=True)]
            change = _weights(members(now.classifier)) - _weights(members(now.before.classifier))
            moves = np.sign(change @ dataset.train.x[point])
        captions = names if len(lines) > 1 else (notation.symbols.weights,)
        inks = _GREYS if len(lines) > 1 else (scheme.negative, scheme.surface, scheme.positive)
        for caption, shades, move in zip(captions, w / (np.abs(w).max() or 1), moves, strict=True):
            mark = " ↑" if move > 0 else " ↓" if move < 0 else ""
            tiles.append(Tile(caption + mark, shades, inks, lit=bool(move)))
        self.pictures.show_tiles(tiles)
        key = _("Dark pixels count for the class, and light ones against it.")
        if len(lines) == 1:
            key = _("Orange pixels count for {positive}, and blue for {negative}.")
        return (
            key.format(positive=names[1], negative=names[0])
            + " "
            + _("↑ gained the point, ↓ lost it.")
        )


def _weights(lines: tuple[Line, ...]) -> Floats:
    return np.array([line.floats()[0] for line in lines])


def _short(value: Number, letters: int) -> str:
    text = number(value)
    return text if len(text) <= letters else "≈" + number(value, 3)
