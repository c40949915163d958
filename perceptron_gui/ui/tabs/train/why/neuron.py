"""The perceptron as a neuron, with one point's numbers on its wires."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPolygonF

from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.runs.snapshot import Moment
from perceptron_gui.notation import Number, folded, number
from perceptron_gui.ui.tabs.train.why.arrows import own_lines
from perceptron_gui.ui.tabs.train.why.diagram import LEFT, RIGHT, Diagram
from perceptron_gui.ui.widgets.theme import colors, faded
from perceptron_gui.wording.effect import change, short_number
from perceptron_gui.wording.weights import weight_names

_MOST_EXACT = 64  # with more weights than this, Fractions would hold up a frame


class Neuron(Diagram):
    @property
    def point(self) -> int:
        return next(each for each in (self.hovered, self.step.point, 0) if each is not None)

    def caption(self) -> str:
        message = _(
            "{point} goes in. Each input is multiplied by the weight on its wire, and Σ adds them "
            "into the score."
        )
        parts = [message.format(point=self.notation.point(self.dataset, self.point))]
        if self.notation.several:
            parts.append(_("Each class has such a neuron; this is the point's own."))
        return paragraph(*parts, _("Hover over any point to feed it in."))

    def draw(self) -> None:
        scheme, unit, notation = colors(), self.em, self.notation
        wires = self._wires()
        middle = self.height() / 2
        gap = min((self.height() - 1.2 * unit) / len(wires), 5.5 * unit)
        texts = [each[0] for each in wires if each]
        left = max(map(self.width_of, texts)) + 1.3 * unit
        body = QPointF(self.width() - min(8.6 * unit, 0.33 * self.width()), middle)
        bend = left + 0.72 * (body.x() - unit - left)
        largest = max((abs(float(each[3])) for each in wires if each), default=0) or 1
        inks = scheme.of_signs(self.dataset.train.y[self.point] if notation.several else None)
        for place, wire in enumerate(wires):
            y = middle + gap * (place - (len(wires) - 1) / 2) + 0.3 * unit
            if wire is None:
                self.write(QPointF(left, y), "⋮", scheme.muted)
                continue
            given, name, old, new, notes = wire
            color = inks[int(new > 0)] if new else scheme.muted
            self.pen(color, 0.08 + 0.3 * abs(float(new)) / largest)
            self.painter.drawPolyline(QPolygonF([QPointF(left, y), QPointF(bend, y), body]))
            self.disc(QPointF(left, y), 0.36, scheme.surface, scheme.ink)
            self.write(QPointF(left - 0.6 * unit, y), given, note=notes[0], align=RIGHT)
            lines = self._fitted(name, old, new, bend - left + 0.5 * unit)
            for text, side in zip(lines, (-1, 1), strict=False):
                at = QPointF(left + 0.4 * unit, y + 0.85 * side * unit)
                self.write(at, text, note=notes[1], align=LEFT, backed=False)

        gate = QPointF((body.x() + self.width() - 1.6 * unit) / 2, middle)
        end = QPointF(self.width() - 0.5 * unit, middle)
        self.arrow(body, end, scheme.ink, 0.13)
        self.disc(body, 1.35, scheme.selection, scheme.ink)
        self.write(body, "Σ", note=_("Adds up each input times its weight."), backed=False)
        moments = (self.step.before, self.step)
        scores = [self._score(each) for each in moments]
        note = _("The score, before this step and after it.")
        room = self.width() - body.x() + unit
        lines = [_("score"), *self._fitted("", scores[0], scores[1], room)]
        for row, text in enumerate(reversed(lines)):
            at = QPointF(gate.x() + 0.4 * unit, middle - (2.2 + 1.2 * row) * unit)
            self.write(at, text, scheme.muted if text == lines[0] else "", note)
        if notation.several:
            return
        self._gate(gate)
        y = int(self.dataset.train.y[self.point])
        outputs = [self._output(each) for each in moments]
        for row, (text, color, note) in enumerate(
            (
                (_("output"), scheme.muted, ""),
                (
                    change(*(notation.label(each) if each else "?" for each in outputs)),
                    scheme.ink if outputs[1] == y else scheme.mistake,
                    _("The class it gives, before and after. A score of exactly 0 may give none."),
                ),
                (
                    _("wanted {label}").format(label=notation.label(y)),
                    scheme.muted,
                    _("The point's true class."),
                ),
            )
        ):
            at = QPointF(gate.x() + 0.9 * unit, middle + (2.1 + 1.25 * row) * unit)
            self.write(at, text, color, note)

    def _wires(self) -> list[tuple[str, str, Number, Number, tuple[str, str]] | None]:
        """An input as text, its weight's name, that weight before and after, and their notes."""
        notation, x = self.notation, self.dataset.train.x[self.point]
        place, old, new = own_lines(self.step, self.point)
        names = weight_names(notation, len(x))
        names = names[place * len(names) // len(notation.marks) :]
        first = int(notation.bias == "w₀" and notation.training.bias)
        notes = _("One of the point's features."), _("Its weight, before this step and after it.")
        wires = [
            None
            if k is None
            else (
                f"{notation.feature(k)} = {number(float(x[k]), 4)}",
                names[first + k],
                old.w[k],
                new.w[k],
                notes,
            )
            for k in folded(range(len(x)))
        ]
        if notation.training.bias:
            notes = _("A constant input, which carries the bias."), notes[1]
            one, *b = (notation.bias_value(each) for each in (1, old.b, new.b))
            wires.append((number(one), names[0 if first else len(x)], b[0], b[1], notes))
        return wires

    def _score(self, moment: Moment) -> Number:
        problem, (place, old, new) = self.dataset.train, own_lines(self.step, self.point)
        if problem.vectors * problem.x.shape[1] <= _MOST_EXACT:
            return moment.scores(self.point)[place]
        w, b = (new if moment is self.step else old).floats()
        return float(w @ problem.x[self.point] + b)

    def _output(self, moment: Moment) -> int:
        level = self._score(moment) - moment.line.midpoint
        return (1 if level > 0 else -1) if level else moment.line.tie

    def _fitted(self, name: str, old: Number, new: Number, room: float) -> list[str]:
        """A change, on two lines and then without its name if it is too long."""
        before, after = short_number(old), short_number(new)
        named = name and name + (" = " if before == after else ": ")
        forms = [[named + change(before, after)]]
        if before != after:
            forms += [[start + before, f"→ {after}"] for start in (named, "")]
        return next((form for form in forms if self.width_of(form[0]) < room), forms[-1])

    def _gate(self, centre: QPointF) -> None:
        scheme, unit = colors(), self.em
        box = QRectF(-1.1 * unit, -1.1 * unit, 2.2 * unit, 2.2 * unit).translated(centre)
        self.pen(scheme.ink, 0.11)
        self.painter.setBrush(QColor(scheme.selection))
        self.painter.drawRoundedRect(box, 0.3 * unit, 0.3 * unit)
        self.pen(faded(scheme.ink, 0.9), 0.15)
        corners = ((-0.7, 0.55), (0, 0.55), (0, -0.55), (0.7, -0.55))
        self.painter.drawPolyline(QPolygonF([centre + QPointF(*at) * unit for at in corners]))
        self.explain(box, _("The threshold: a high score gives one class, a low score the other."))
