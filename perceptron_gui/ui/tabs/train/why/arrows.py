"""An update as vectors: w, the step added at its tip, and the new w."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from perceptron_gui.analysis.weight_space import angle_between, in_their_plane
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.weights import members
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.settings import Order
from perceptron_gui.notation import folded, number, subscript
from perceptron_gui.ui.tabs.train.why.diagram import Diagram, points_of
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.effect import short_number
from perceptron_gui.wording.rule import coefficient
from perceptron_gui.wording.symbols import symbol

_IN_LINE = 0.12  # the sine below which the arrows would hide each other


def own_lines(step: Snapshot, point: int) -> tuple[int, Line, Line]:
    """Of several w, that of the point's class: its place, and it before and after the step."""
    place = int(step.run.problem.y[point]) if step.run.problem.vectors > 1 else 0
    return place, members(step.before.classifier)[place], members(step.classifier)[place]


class Arrows(Diagram):
    @property
    def _point(self) -> int | None:
        """The one that made this step, if one did."""
        alone = self.step.update and self.notation.training.order != Order.BATCH
        return self.step.point if alone else None

    def caption(self) -> str:
        _place, old, new = own_lines(self.step, self._point or 0)
        if not self.step.updates_in_step:
            return _("Press Step. An update adds a multiple of the point to the tip of the arrow.")
        if old.w == new.w:
            return _("This step adds 0 to {w}, so the boundary does not turn.").format(
                w=self.notation.normal
            )
        if (point := self._point) is None:
            message = _("The steps of several points add up to one arrow.")
        elif self.notation.adaline:
            message = _("The step is along {point}, by as much as its score missed the target.")
        elif self.notation.several or self.dataset.train.y[point] > 0:
            message = _("{point} scored too low. Adding it pulls {w} towards it, to score higher.")
        else:
            message = _(
                "{point} scored too high. Taking it away pushes {w} off it, to score lower."
            )
        parts = [
            message.format(
                point=self.notation.point(self.dataset, point or 0), w=self.notation.normal
            )
        ]
        if (turn := angle_between(old.floats()[0], new.floats()[0])) > 1e-6:
            parts.append(_("The boundary turns by {angle}°.").format(angle=number(turn, 3)))
        if len(new.w) > 2:
            parts.append(_("The arrows are drawn in the plane that they share."))
        return paragraph(*parts)

    def draw(self) -> None:
        scheme, point = colors(), self._point
        place, old, new = own_lines(self.step, point or 0)
        moved, name = old.w != new.w, self.notation.normal + self.notation.marks[place]
        added = self._step_name(name)
        color = scheme.margin if point is None else scheme.of_class(self.dataset.train.y[point])
        pairs = list(zip(old.w, new.w, strict=True))
        before, step, after = (
            ", ".join("…" if pair is None else short_number(value(*pair)) for pair in folded(pairs))
            for value in (lambda a, b: a, lambda a, b: b - a, lambda a, b: b)
        )
        rows = [
            (scheme.muted, False, f"{name} = ({before})", _("The weights before this step.")),
            (color, False, f"{added} = ({step})", _("What this step adds to them.")),
            (scheme.ink, False, f"{name} + {added} = ({after})", _("The weights after this step.")),
        ]
        top = self.key(rows if moved else rows[:1])
        corners = np.vstack([(0, 0), in_their_plane(old.floats()[0], new.floats()[0])])
        frame = self.frame_around(corners, 2.2, top)
        if len(pairs) == 2:
            self.axes(
                frame,
                [subscript(name.lower() + "," * self.notation.several, each) for each in (1, 2)],
                top,
            )
        pixels = frame.to_pixels(corners)
        origin, start, end = points_of(pixels)
        # Sides of a flat triangle are set a little apart. Otherwise the names go outside it.
        first, second = pixels[1:] - pixels[0]
        area = first[0] * second[1] - first[1] * second[0]
        longest = max(math.hypot(*first), math.hypot(*second), 1)
        flat = abs(area) / longest < _IN_LINE * min(math.hypot(*(second - first)), 5 * self.em)
        flat = flat and old.exists
        turn = 1 if area >= 0 else -1
        apart = _normal(origin, start) * (-0.55 * self.em * turn * flat)
        if not moved:
            self.arrow(origin, end, scheme.muted, 0.26)
        else:
            self.arrow(origin + apart, start + apart, scheme.muted, 0.2)
            if old.exists:
                self.arrow(origin, end, scheme.ink, 0.26)
            self.arrow(start + apart * 2, end + apart * 2, color, 0.26)
            if old.exists:
                self._name(origin + apart, start + apart, -turn, name, scheme.muted, 0.35)
            side = -turn if not flat or first @ (second - first) > 0 else turn
            self._name(start + apart * 2, end + apart * 2, side, added, color, 0.5)
            if new.exists:
                self._name(origin, end, turn, _("new {w}").format(w=name), scheme.ink, 0.6)
        self.disc(origin, 0.2, scheme.ink, scheme.ink)

    def _step_name(self, weights: str) -> str:
        notation, point = self.notation, self._point
        if point is None or notation.several or notation.negates:
            return f"Δ{weights}"
        times = coefficient(notation, symbol("", self.dataset, point))
        rate = "2" * times.startswith("2") + notation.rate
        return rate + times.removeprefix("2") + notation.point(self.dataset, point)

    def _name(
        self, tail: QPointF, tip: QPointF, side: int, text: str, color: str, share: float
    ) -> None:
        away = _normal(tail, tip) * side
        clear = abs(away.x()) * self.width_of(text) / 2 + (0.6 + 0.5 * abs(away.y())) * self.em
        self.write(tail + (tip - tail) * share + away * clear, text, color)


def _normal(tail: QPointF, tip: QPointF) -> QPointF:
    along = tip - tail
    return QPointF(-along.y(), along.x()) / (math.hypot(along.x(), along.y()) or 1)
