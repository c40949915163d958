"""The working of the perceptron with two classes: its test of a point, then its update."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.settings import Tie
from perceptron_gui.notation import CUT, MINUS, Number, as_typed, factor, label, number
from perceptron_gui.wording.books import Test
from perceptron_gui.wording.rule import INDENT, coefficient, condition
from perceptron_gui.wording.step import WorkedStep, judged
from perceptron_gui.wording.sums import as_printed, equals, stands_for


def output(step: WorkedStep) -> int:
    """Of the visit just made, where the book gives one: ±1, or 0 within Fausett's band."""
    snapshot, notation = step.snapshot, step.notation
    assert snapshot.point is not None
    y = int(snapshot.run.problem.y[snapshot.point])
    if not snapshot.updated:
        return y
    inside = abs(judged_score(step)) <= as_typed(notation.training.margin)
    return 0 if notation.test == Test.BAND and inside else -y


def judged_score(step: WorkedStep) -> Fraction:
    """The visit's score, with the digits that show on which side of the margin it fell."""
    snapshot = step.snapshot
    assert snapshot.point is not None
    y, s = step.y(snapshot.point), step.scores(snapshot.point)[0]
    if not (margin := as_typed(snapshot.run.training.margin)):
        return as_printed(s)
    forms = (as_printed(s), as_typed(s))
    return next((each for each in forms if (y * each <= margin) == snapshot.updated), y * margin)


class TwoClassStep(WorkedStep):
    """The perceptron with two classes."""

    def test(self, point: int) -> list[str]:
        notation, at, y = self.notation, self.at(point), self.y(point)
        s = judged_score(self)
        terms, given, total = self.substituted(point, self.scores(point)[0])
        if notation.test == Test.SIGNED:
            if not notation.negates:
                terms, total = f"{label(y)} × ({terms})", y * total
            result = f"{equals([total], [y * s])} {self._comparison(y * s)}"
            lines = [notation.signed_score_at(at), f"{INDENT}{given} {terms}", INDENT + result]
        else:
            name = "net = " * (notation.test == Test.BAND) + notation.score_at(at)
            result = f"{INDENT}{given} {terms} {equals([total], [s])} {number(s)}"
            lines = [name, result, self._output(point, s)]
            if notation.writes_error:
                lines[:2] = [f"{name} {result.strip()}"]
                lines.append(self._error(point))
        return [self.introduction(point), *lines]

    def update(self, point: int) -> list[str]:
        notation, y = self.notation, self.y(point)
        times = [notation.training.step_factor * y]
        if not notation.writes_error:
            times = [2] * (notation.training.step_factor - 1) + [y] * (not notation.negates)
        x = notation.inputs(self.x(point), y, notation.training.learns_bias)
        change = self._alphas([point]) if notation.dual else self.weight_change(times, x)
        return [*self.rate_lines(), *change, *self.bias_change(times)]

    def batch(self) -> list[str]:
        notation, points = self.notation, self.snapshot.batch
        shown, times = self.shown(points), notation.training.step_factor
        names = [notation.input_at(self.at(point)) for point in shown]
        found = ngettext(
            "{count:,} point has {test}: {points}",
            "{count:,} points have {test}: {points}",
            len(points),
        ).format(
            count=len(points),
            test=condition(notation, ""),
            points=", ".join(names + [CUT] * (len(points) > len(shown))),
        )
        lines, name = [found], f"Σ {coefficient(notation, 'ᵢ')}"
        if not self.fold:
            lines += (self.worked_score(p, self.scores(p)[0]) for p in shown)
        count = times * int(self.dataset.train.y[points].sum(dtype=np.int64))
        if notation.dual:
            return [*lines, *self.rate_lines(), *self._alphas(shown), *self.bias_change([count])]
        one = notation.training.learns_bias
        total = notation.as_vector(self._batch_sum(), count * one)
        pairs = [
            (times * (1 if notation.negates else y), notation.inputs(self.x(point), y, one))
            for point, y in ((point, self.y(point)) for point in self.summed(points))
        ]
        terms, adds_up = self.sum_of_points(pairs, len(points), total)
        given = stands_for(*(value for _times, x in pairs for value in x))
        lines.append(f"{name}{notation.input_at('ᵢ')} {given} {terms}")
        lines.append(f"{INDENT}{adds_up} {self.vector(total)}")
        if one and not notation.joined:
            lines[-1] += f",  {name} = {number(count)}"
        return [
            *lines,
            *self.rate_lines(),
            *self.weight_change([], total),
            *self.bias_change([count]),
        ]

    def _comparison(self, signed_score: Fraction) -> str:
        training, shown = self.notation.training, number(signed_score)
        margin = as_typed(training.margin)
        if not margin and not signed_score and training.tie != Tie.MISTAKE:
            test = _("0, which counts as {label}").format(label=self.notation.tie_label)
        else:
            test = f"{shown} {'≤' if self.snapshot.updated else '>'} {number(margin)}"
        return judged(test, self.snapshot.updated, bool(margin) and signed_score >= 0)

    def _output(self, point: int, s: Fraction) -> str:
        notation, out = self.notation, output(self)
        name, target = notation.symbols.output, notation.target + self.at(point)
        against = f"{'≠' if self.snapshot.updated else '='} {target}"
        if notation.test == Test.OUTPUT:
            text = f"{name} = {notation.activation}({number(s)}) = {notation.label(out)}"
            return (
                text
                if notation.writes_error
                else judged(f"{text} {against}", self.snapshot.updated)
            )
        band = as_typed(notation.training.margin)
        low, shown, high = map(number, (-band, s, band))
        where = (f"{low} ≤ {shown} ≤ {high}", f"{shown} > {high}", f"{shown} < {low}")[out]
        result = f"{name} = {label(out) if out else 0} {against}"
        return _("{reason}, so {result}").format(reason=where, result=result)

    def _error(self, point: int) -> str:
        notation, at = self.notation, self.at(point)
        values = (self.y(point), output(self))
        target, out = (int(value > 0) if notation.binary else value for value in values)
        formula = f"e{at} = {notation.target}{at} {MINUS} {notation.symbols.output}"
        numbers = f"{number(target)} {MINUS} {factor(out)} = {number(target - out)}"
        return judged(f"{formula} = {numbers}", self.snapshot.updated)

    def _alphas(self, points: Sequence[int]) -> list[str]:
        times = [2] * (self.notation.training.step_factor - 1)
        return [self.alpha_change(times, point) for point in points]

    def _batch_sum(self) -> Sequence[Number]:
        """Exact weights give it exactly, however many the points."""
        snapshot, train = self.snapshot, self.dataset.train
        pairs = zip(self.w(snapshot.before.classifier), self.w(snapshot.classifier), strict=True)
        steps = [(new - old) / snapshot.rate for old, new in pairs]
        if all(isinstance(step, Fraction) for step in steps):
            return steps
        places = np.array(self.ends(range(train.x.shape[1])))
        x = train.x[np.ix_(snapshot.batch, places)]
        sums = train.y[snapshot.batch].astype(float) @ x * self.notation.training.step_factor
        return list(sums.tolist())
