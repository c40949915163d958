"""Novikoff's proof as a plot: progress must outgrow a length that it can never exceed."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QMouseEvent

from perceptron_gui.i18n import _
from perceptron_gui.learning.points import Floats
from perceptron_gui.notation import number, raised
from perceptron_gui.ui.tabs.train.why.diagram import RIGHT, points_of
from perceptron_gui.ui.tabs.train.why.weight_space import PathDiagram
from perceptron_gui.ui.widgets.plots import round_stride
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.theory import bound_applies, bound_sentence, separability

_PLAIN_SHARE = 1 / 8  # of the bound. A shorter run would be lost in the corner of a plain scale


class Proof(PathDiagram):
    _other_scale = False

    def why_not(self) -> str:
        theory, training = self.workspace.theory.value, self.notation.training
        if self.notation.several:
            return super().why_not()
        if theory is None:
            return self.workspace.theory.error or _(
                "Working out whether the classes are separable…"
            )
        if not theory.separable and not (self.notation.adaline or self.notation.kernel):
            if not training.learns_bias:
                return separability(theory, training)
            return _("The proof needs a line that separates the classes, and there is none.")
        if not bound_applies(theory, training):
            return bound_sentence(theory, training)
        return _("The bound is too large to draw.") if (theory.bound or 0) > 1e200 else ""

    def caption(self) -> str:
        theory = self.workspace.theory.value
        assert theory
        return _(
            "Progress along the best direction u can never exceed the length. So the run must end "
            "before their two limits meet, at (R/γ)² = {bound} updates."
        ).format(bound=_rounded(theory.bound or 0))

    def draw(self) -> None:
        theory, scheme, unit = self.workspace.theory.value, colors(), self.em
        if not (theory and theory.bound and theory.gamma and theory.novikoff_line):
            return
        eta, bound = float(self.notation.training.eta), theory.bound
        path = self.path.up_to(self.step)
        lengths, progress = path.lengths, path.progress(theory.novikoff_line)
        top = self._key(float(lengths[-1]), float(progress[-1]))
        box = QRectF(self.rect()).adjusted(3.4 * unit, top + 0.4 * unit, -unit, -3 * unit)
        log = (self.step.run.updates < _PLAIN_SHARE * bound) != self._other_scale
        scale = np.log10 if log else np.asarray
        ends = np.array([(1, eta * theory.gamma), (bound, bound * eta * theory.gamma)])
        low, high = scale(ends * [[0.8 * log], [1.5 if log else 1.12]])

        def placed(ks: ArrayLike, values: ArrayLike) -> list[QPointF]:
            shares = (scale(np.column_stack([ks, values])) - low) / (high - low)
            return points_of(shares * (box.width(), -box.height()) + (box.left(), box.bottom()))

        self._axes(box, low, high, log)
        ks = np.geomspace(1, bound, 2) if log else bound * np.linspace(0, 1, 60) ** 2
        ks = np.append(ks, bound * (1.5 if log else 1.12))
        ceiling = placed(ks, np.sqrt(ks) * eta * theory.radius)
        floor = placed(ks, ks * eta * theory.gamma)
        self.fill(ceiling[:-1] + floor[-2::-1], faded(scheme.muted, 0.13))
        for curve, color in ((ceiling, scheme.margin), (floor, scheme.best)):
            self.pen(color, 0.12, dashed=True)
            self.painter.drawPolyline(curve)
        meeting = floor[-2]
        self.pen(scheme.ink, 0.06, dashed=True)
        self.painter.drawLine(meeting, QPointF(meeting.x(), box.bottom()))
        self.disc(meeting, 0.3, scheme.ink, scheme.ink)
        note = _("Novikoff's bound: no run on these points can make more updates than this.")
        place = QPointF(meeting.x() - 0.3 * unit, box.bottom() - 0.9 * unit)
        self.write(place, f"(R/γ)² = {_rounded(bound)}", note=note, align=RIGHT)
        shown = (path.updates >= log) & (progress >= 0) & ((progress > 0) | (not log))
        for values, color in ((lengths, scheme.margin), (progress, scheme.best)):
            if curve := placed(path.updates[shown], values[shown]):
                self.pen(color, 0.17 if len(curve) < 60 else 0.1)
                self.painter.drawLines([QLineF(*pair) for pair in pairwise(curve)])
                self.disc(curve[-1], 0.3, color, scheme.surface)

    def _key(self, length: float, progress: float) -> float:
        """The chain of inequalities, from the largest down, with this update's numbers."""
        theory, scheme, k = self.workspace.theory.value, colors(), self.step.number
        assert theory and theory.gamma
        training, rate = self.notation.training, self.notation.rate
        eta, rate = float(training.eta), "2" * (training.step_factor - 1) + rate
        w = self.notation.symbols.weights
        if training.learns_bias and not self.notation.joined:
            w = f"({w}, {self.notation.bias})"
        rows = (
            (
                _("at most {formula}").format(formula=f"√k·{rate}R"),
                math.sqrt(k) * eta * theory.radius,
                _(
                    "An update is made only on a mistake, so the squared length grows by no more "
                    "than the square of the step. R is the length of the longest point."
                ),
            ),
            (
                _("length {formula}").format(formula=f"‖{w}‖"),
                length,
                _("How long the weights are, with the bias counted as one of them."),
            ),
            (
                _("progress {formula}").format(formula=f"{w}·u"),
                progress,
                _("How far the weights reach along u, the solution of length 1 that is best."),
            ),
            (
                _("at least {formula}").format(formula=f"k·{rate}γ"),
                k * eta * theory.gamma,
                _("Every point is right by γ or more under u, so every update gains along u."),
            ),
        )
        inks = (scheme.margin,) * 2 + (scheme.best,) * 2
        return self.key(
            [
                (ink, place in (0, 3), f"{name} = {number(value, 4)}", note)
                for place, (ink, (name, value, note)) in enumerate(zip(inks, rows, strict=True))
            ]
        )

    def _axes(self, box: QRectF, low: Floats, high: Floats, log: bool) -> None:
        scheme, unit = colors(), self.em
        for axis, room in enumerate((box.width() / 4, box.height() / 2)):
            span = high[axis] - low[axis]
            stride = round_stride(span * unit / max(room, unit))
            stride = math.ceil(stride) if log or not axis else stride
            for count in range(math.ceil(low[axis] / stride), int(high[axis] // stride) + 1):
                share = (count * stride - low[axis]) / span
                text = _tick(count * stride, log)
                self.pen(faded(scheme.border, 0.5), 0.06)
                if axis:
                    y = box.bottom() - share * box.height()
                    self.painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
                    self.write(QPointF(box.left() - 2, y), text, scheme.muted, align=RIGHT)
                else:
                    x = box.left() + share * box.width()
                    self.painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))
                    self.write(QPointF(x, box.bottom() + 0.8 * unit), text, scheme.muted)
        self.pen(scheme.muted, 0.07)
        self.painter.drawPolyline([box.topLeft(), box.bottomLeft(), box.bottomRight()])
        note = _("The run must stay in the shaded band. Click to change between the two scales.")
        self.explain(box, note)
        title = _("updates k (log scales)") if log else _("updates k")
        self.write(QPointF(box.center().x(), box.bottom() + 2.1 * unit), title, note=note)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._other_scale = not self._other_scale
        self.update()


def _tick(value: float, log: bool) -> str:
    if not log:
        return number(value, 3) if value < 1e4 else f"{value:.2g}".replace("e+0", "e")
    return number(10.0**value) if -3 < value < 4 else raised("10", int(value)).replace("-", "⁻")


def _rounded(bound: float) -> str:
    return f"{round(bound):,}" if 1000 <= bound < 1e12 else number(bound, 4)
