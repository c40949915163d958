"""A slider over the run's steps, with the mistakes and the loss as its backdrop."""

from fractions import Fraction
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import Progress
from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats, Indices
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Snapshot, snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import CUT, MINUS, number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.tabs.train.pinned_curves import compares_losses, log_losses, pinned_curves
from perceptron_gui.ui.tabs.train.run_reading import RunReading
from perceptron_gui.ui.widgets import described, em, scaled_font
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.brief import brief

_Align = Qt.AlignmentFlag
_INSET = 8
_SAMPLES = 200
_UNEVEN = 10
_GROWTH = 100  # of Adaline's loss, beyond which a plain scale would hide its start


class Timeline(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        tip = _("Click or drag to go to any step. Page Up and Page Down move by a tenth.")
        tip += " " + _("The curves are the mistakes and the loss after each update.")
        described(self, _("Timeline"), tip)
        self.setFont(scaled_font(self.font(), 0.95))
        self._text_height = round(em(self) * 1.5)
        self.setFixedHeight(round(3.1 * self._text_height))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._workspace = workspace
        self._playback, self._survey = workspace.playback, workspace.survey
        self._samples = RunReading(self, self._playback, _updates_along)
        self._held_length: int | None = None
        self._backdrop = QPixmap()
        self._backdrop_key: object = None
        watch(self._redraw, self._playback.moved, self._survey.changed, workspace.shown.changed)
        watch(self._redraw, workspace.pins.changed, workspace.pins.current.changed)

    @property
    def length(self) -> int:
        """The run grows as the playhead nears its end, but not under a held mouse."""
        snapshot, unit = self._playback.snapshot, self._playback.unit
        compared = (end.lengths[unit] for end in self._workspace.pins.ends.values())
        return self._held_length or max(snapshot.run.length(unit) if snapshot else 0, 1, *compared)

    @property
    def figures(self) -> tuple[str, str]:
        """The mistakes and the loss of the classifier in the headline."""
        outcome = self._workspace.shown.outcome
        if outcome is None:
            return "", ""
        mistakes, loss = _("mistakes {count:,}").format(count=outcome.mistakes), outcome.loss
        if loss is None:
            return mistakes, ""
        value = number(loss, None if isinstance(loss, Fraction) else 4)
        name = _loss_name(self._workspace.notation)
        return mistakes, _("loss {name} = {loss}").format(name=name, loss=value)

    @property
    def logarithmic(self) -> bool:
        survey = self._survey.value
        if self._workspace.pins.all:
            return compares_losses(self._workspace)
        if not (survey and self._workspace.notation.adaline):
            return False
        return bool(survey.losses.max() > _GROWTH * survey.losses[0] > 0)

    @property
    def uneven(self) -> bool:
        """Whether one compared run is so much shorter that even steps would hide it."""
        lengths = (end.lengths[self._playback.unit] for end in self._workspace.pins.ends.values())
        return self.length > _UNEVEN * max(min(lengths, default=self.length), 2)

    def _shares(self, positions: Any) -> Any:
        if self.uneven:
            return np.log1p(positions) / np.log1p(self.length)
        return positions / self.length

    def _place(self, moment: Snapshot) -> float:
        track, position = self._track(), moment.position_in(self._playback.unit)
        return track.left() + track.width() * min(float(self._shares(position)), 1)

    def _redraw(self) -> None:
        self.update()

    def _track(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_INSET, self._text_height + 2, -_INSET, -_INSET)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_length = self.length
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = min(max((event.position().x() - _INSET) / self._track().width(), 0), 1)
        position = (1 + self.length) ** share - 1 if self.uneven else share * self.length
        self._playback.seek(round(position))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held_length = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            event.ignore()
            return
        stride = max(self.length // 10, 1) * (1 if event.key() == Qt.Key.Key_PageDown else -1)
        self._playback.seek(self._playback.playhead + stride)

    def paintEvent(self, event: QPaintEvent) -> None:
        snapshot, track, scheme = self._playback.snapshot, self._track(), colors()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._curves())
            if snapshot is None:
                return
            x = self._place(snapshot)
            future = QRectF(QPointF(x, track.top() - 1), track.bottomRight() + QPointF(1, 0))
            painter.fillRect(
                future, faded(scheme.surface, 0.2 if self._workspace.pins.all else 0.72)
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for start, end, color in (
                (track.left(), x, scheme.ink),
                (x, track.right(), scheme.border),
            ):
                painter.setPen(QPen(QColor(color), 3, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(QPointF(start, track.bottom()), QPointF(end, track.bottom()))
            painter.setPen(QPen(QColor(scheme.ink), 1.5))
            painter.drawLine(QPointF(x, track.top()), QPointF(x, track.bottom()))
            painter.setBrush(QColor(scheme.negative if self.hasFocus() else scheme.surface))
            painter.drawEllipse(QPointF(x, track.bottom()), 6, 6)

            if (outcome := self._workspace.shown.outcome) and outcome.kept == Kept.BEST:
                self._flag(painter, self._place(outcome.at), _("best"), scheme.ink)
            if self.logarithmic:
                self._flag(painter, track.left(), _("log scale"), scheme.margin, pole=False)
            if self.uneven:
                self._flag(painter, track.right(), _("steps on a log scale"), scheme.muted, False)
            self._write_figures(painter, snapshot)

    def _flag(self, painter: QPainter, x: float, text: str, color: str, pole: bool = True) -> None:
        track, metrics = self._track(), self.fontMetrics()
        painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.DashLine))
        if pole:
            painter.drawLine(QPointF(x, track.top()), QPointF(x, track.bottom()))
        width = metrics.horizontalAdvance(text) + 6
        left = x + 1 if x + width < track.right() else x - width - 1
        box = QRectF(left, track.top(), width, metrics.height())
        painter.fillRect(box, faded(colors().surface, 0.85))
        painter.drawText(box, _Align.AlignCenter, text)

    def _write_figures(self, painter: QPainter, now: Snapshot) -> None:
        """The loss has the room that the counts on either side leave."""
        unit, metrics, scheme = self._playback.unit, self.fontMetrics(), colors()
        total = f"{now.run.length(unit):,}" + ("" if now.run.finished else "+")
        count = _count(unit).format(update=now.position_in(unit), total=total)
        (mistakes, loss), width = self.figures, metrics.horizontalAdvance
        box = QRectF(_INSET, 0, self._track().width(), self._text_height)
        start = max(width(mistakes), width(_("mistakes {count:,}").format(count=888))) + em(self)
        middle = box.adjusted(start, 0, -width(count) - em(self) / 2, 0)
        bare = _("loss {loss}").format(loss=brief(loss).rpartition(" ")[2])
        ways = (*[loss] * (CUT not in loss), brief(loss), bare)
        loss = next((each for each in ways if width(each) <= middle.width()), "")
        if width(mistakes) + width(count) + em(self) / 2 > box.width():
            mistakes = ""  # the headline has them too
        for text, color, place, side in (
            (mistakes, scheme.mistake, box, _Align.AlignLeft),
            (loss, scheme.margin, middle, _Align.AlignLeft),
            (count, scheme.ink, box, _Align.AlignRight),
        ):
            painter.setPen(QColor(color))
            painter.drawText(place, side | _Align.AlignVCenter, text)

    def _curves(self) -> QPixmap:
        survey, ratio = self._survey.value, self.devicePixelRatioF()
        by_update = self._playback.unit == Unit.UPDATE
        samples = None if by_update else self._samples.value()
        compared = self._workspace.pins.ends, self._playback.unit
        key = (survey, compared, id(samples), self.length, self.size(), ratio)
        if key != self._backdrop_key:
            self._backdrop_key = key
            self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(QColor(colors().surface))
            if self._workspace.pins.all:
                self._draw_compared()
            elif survey and len(survey.updates) > 1 and (by_update or samples):
                positions, updates = samples or (survey.updates, survey.updates)
                known = updates <= survey.updates[-1]
                losses = survey.losses
                if self.logarithmic:
                    losses = log_losses(losses)
                    losses -= losses.min()
                curves = (losses, colors().margin), (survey.mistakes, colors().mistake)
                with QPainter(self._backdrop) as painter:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    for values, color in curves:
                        heights = np.interp(updates[known], survey.updates, values)
                        self._draw_curve(painter, positions[known] / self.length, heights, color)
        return self._backdrop

    def _draw_compared(self) -> None:
        curves, scheme = pinned_curves(self._workspace), colors()
        top = max((each.values.max() for each in curves), default=0.0)
        own = scheme.margin if compares_losses(self._workspace) else scheme.mistake
        with QPainter(self._backdrop) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for slot, positions, values in curves:
                color, width = (own, 1.0) if slot is None else (scheme.of_pin(slot), 2.5)
                self._draw_curve(painter, self._shares(positions), values, color, top, width)

    def _draw_curve(
        self,
        painter: QPainter,
        shares: Floats,
        values: Floats,
        color: str,
        top: float = 0,
        width: float = 1,
    ) -> None:
        """With no `top`, it is scaled to its own height. Crowded updates are averaged."""
        track = self._track()
        slots = (np.minimum(shares, 1) * track.width() / 3).astype(np.int64)
        counts = np.bincount(slots)
        x, y = (
            np.bincount(slots, each)[counts > 0] / counts[counts > 0] for each in (shares, values)
        )
        height = (track.height() - 3) / (top or y.max() or 1)
        painter.setPen(QPen(QColor(color), width))
        painter.drawPath(
            pg.arrayToQPath(track.left() + x * track.width(), track.bottom() - 2 - y * height)
        )


def _loss_name(notation: Notation) -> str:
    if notation.adaline:
        return _("mean {square}").format(square=f"({notation.target} {MINUS} s)²")
    weights = "α" if notation.kernel else notation.symbols.weights
    return f"L({weights})" if notation.joined else f"L({weights}, {notation.bias})"


def _count(unit: Unit) -> str:
    return {
        Unit.UPDATE: _("{update:,} of {total}"),
        Unit.VISIT: _("visit {update:,} of {total}"),
        Unit.PASS: _("pass {update:,} of {total}"),
    }[unit]


def _updates_along(replay: Replay, unit: Unit, progress: Progress) -> tuple[Indices, Indices]:
    """Visits or passes at even spaces, and the updates made by each: the curves go by update."""
    length = replay.run.length(unit)
    positions = np.linspace(0, length, min(length, _SAMPLES) + 1).round().astype(np.int64)
    updates = []
    for position in positions.tolist():
        progress(position / max(length, 1))
        updates.append(snapshot(replay, position, unit).number)
    return positions, np.array(updates)
