"""The arithmetic of a step, with the numbers substituted, as a student would write it.

A line that is indented continues the one above. Where rounded numbers do not add up, it says ≈.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.arithmetic import ROUNDING
from perceptron_gui.learning.kernels import KernelSum
from perceptron_gui.learning.line import Line
from perceptron_gui.learning.rule import score
from perceptron_gui.learning.settings import Decay, Tie
from perceptron_gui.learning.snapshot import Snapshot
from perceptron_gui.learning.walker import Unit
from perceptron_gui.notation import (
    CUT,
    MINUS,
    Number,
    as_typed,
    factor,
    label,
    number,
    signed,
    subscript,
    vector,
)
from perceptron_gui.wording.books import Notation, Test, members
from perceptron_gui.wording.rule import INDENT, bias_rule, coefficient, condition, rule_lines
from perceptron_gui.wording.sums import (
    EQUAL,
    NEAR,
    as_printed,
    equals,
    joined,
    products,
    stands_for,
)
from perceptron_gui.wording.verdict import count_mistakes, count_updates

# How many points of a sum over points are written out, folded and in full.
_POINTS_FOLDED, _POINTS_IN_FULL = 3, 200


def symbol(letter: str, dataset: Dataset, point: int) -> str:
    """x₄₂, y₄₂ or α₄₂: a training point goes by its row in the table."""
    return subscript(letter, dataset.row(point) + 1)


def gram(snapshot: Snapshot, first: int, second: int) -> Number:
    """xᵢ·xⱼ, or K(xᵢ, xⱼ)."""
    points, classifier = snapshot.run.problem, snapshot.classifier
    if isinstance(classifier, KernelSum):
        pair = points.take([first]), points.take([second])
        if not classifier.exact:
            return float(classifier.kernel.in_floats(*pair)[0, 0])
        tops, bottom = classifier.kernel.exactly(*pair)
        return Fraction(int(tops[0, 0]), bottom)
    line = members(classifier)[0]
    if line.exact and (scale := points.scale):
        x, other = (scale.centred(points.typed.row(index)) for index in (first, second))
        return score([v / square for v, square in zip(x, scale.squares, strict=True)], 0, other)
    product = score(line.point(points, first), 0, line.point(points, second))
    return 0.0 if line.tolerance and abs(product) < ROUNDING else product


def output(snapshot: Snapshot, notation: Notation) -> int:
    """Of the visit just made, where the book gives one: ±1, or 0 within Fausett's band."""
    assert snapshot.point is not None
    y = int(snapshot.run.problem.y[snapshot.point])
    if not snapshot.updated:
        return y
    inside = abs(judged_score(snapshot)) <= as_typed(notation.training.margin)
    return 0 if notation.test == Test.BAND and inside else -y


def judged_score(snapshot: Snapshot) -> Fraction:
    """The visit's score, with the digits that show on which side of the margin it fell."""
    assert snapshot.point is not None
    y, s = int(snapshot.run.problem.y[snapshot.point]), snapshot.score_before
    if not (margin := as_typed(snapshot.run.training.margin)):
        return as_printed(s)
    forms = (as_printed(s), as_typed(s))
    return next((each for each in forms if (y * each <= margin) == snapshot.updated), y * margin)


def step_title(snapshot: Snapshot) -> str:
    if not snapshot.position:
        return _("Before the first update")
    title = {
        Unit.UPDATE: _("Update {update:,} · pass {number:,}"),
        Unit.VISIT: _("Visit {visit:,} · pass {number:,}"),
        Unit.PASS: _("Pass {number:,}"),
    }[snapshot.unit]
    title = title.format(
        update=snapshot.number, visit=snapshot.position, number=snapshot.pass_number
    )
    return title + " · " + _("picked by hand") if snapshot.update and snapshot.picked else title


def working(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool = False
) -> list[str]:
    """The test of the point, then the update if there is one. At the start, the rule itself."""
    if not snapshot.position or snapshot.previous is None:
        return rule_lines(notation)
    step = _Step(snapshot, dataset, notation, fold, snapshot.before.line)
    lines = [] if snapshot.point is None else step.test(snapshot.point)
    if len(snapshot.batch):
        return lines + step.batch()
    if snapshot.point is None:
        return step.whole_pass()
    if snapshot.update:
        return lines + step.update(snapshot.point)
    if snapshot.updated:
        return [*lines, _("Its step is added at the end of the pass.")]
    return [*lines, _("No update."), notation.weights(snapshot.line, fold)]


def dual_weights(
    snapshot: Snapshot, dataset: Dataset, notation: Notation, fold: bool = False
) -> list[str]:
    """w = Σ αyx and b = Σ αy."""
    assert snapshot.counts is not None
    step, line = _Step(snapshot, dataset, notation, fold, snapshot.line), snapshot.line
    active = np.flatnonzero(snapshot.counts)
    pairs = [(snapshot.alpha(j) * step.y(j), step.x(j)) for j in step.shown(active)]
    terms, adds_up = step.sum_of_points(pairs, len(active), line.w)
    total, b = f"Σ αᵢ{notation.sign_at('ᵢ')}", notation.bias_value(line.b)
    bias = f"{notation.bias} = {MINUS * (notation.bias == 'θ')}{total} {stands_for(b)} {number(b)}"
    w = f"{stands_for(*line.w)} {vector(line.w, fold=fold)}"
    return [
        f"{notation.symbols.weights} = {total}{notation.input}ᵢ {w}",
        f"{INDENT}{adds_up} {terms}",
        bias_rule(notation) or bias,
    ]


@dataclass(frozen=True)
class _Step:
    snapshot: Snapshot
    dataset: Dataset
    notation: Notation
    fold: bool
    before: Line

    def x(self, point: int) -> tuple[Number, ...]:
        return self.before.point(self.dataset.train, point)

    def y(self, point: int) -> int:
        return int(self.dataset.train.y[point])

    def at(self, point: int) -> str:
        return symbol("", self.dataset, point)

    def vector(self, values: Sequence[Number]) -> str:
        return vector(values, fold=self.fold)

    def shown(self, points: Sequence[int] | np.ndarray) -> list[int]:
        return [int(each) for each in points[: _POINTS_FOLDED if self.fold else _POINTS_IN_FULL]]

    def test(self, point: int) -> list[str]:
        notation, at, y = self.notation, self.at(point), self.y(point)
        s = judged_score(self.snapshot)
        terms, given, total = self._substituted(point)
        if notation.test == Test.SIGNED:
            if not notation.negates:
                terms, total = f"{label(y)} × ({terms})", y * total
            result = f"{self._gives(total, y * s)} {self._comparison(y * s)}"
            lines = [notation.signed_score_at(at), f"{INDENT}{given} {terms}", INDENT + result]
        else:
            name = "net = " * (notation.test == Test.BAND) + notation.score_at(at)
            result = f"{INDENT}{given} {terms} {self._gives(total, s)} {number(s)}"
            lines = [name, result, self._output(point, s)]
            if notation.writes_error:
                lines[:2] = [f"{name} {result.strip()}"]
                lines.append(self._error(point))
        return [self._introduction(point), *lines]

    def update(self, point: int) -> list[str]:
        notation, y = self.notation, self.y(point)
        times = [notation.training.step_factor * y]
        if not notation.writes_error:
            times = [2] * (notation.training.step_factor - 1) + [y] * (not notation.negates)
        x = notation.inputs(self.x(point), y, notation.training.learns_bias)
        change = self._alphas([point]) if notation.dual else self._weights(times, x)
        return [*self._rate(), *change, *self._bias(times)]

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
            lines += map(self._score_in_batch, shown)
        count = times * int(self.dataset.train.y[points].sum(dtype=np.int64))
        if notation.dual:
            return [*lines, *self._rate(), *self._alphas(shown), *self._bias([count])]
        one = notation.training.learns_bias
        total = notation.as_vector(self._batch_sum(), count * one)
        pairs = [
            (times * (1 if notation.negates else y), notation.inputs(self.x(point), y, one))
            for point, y in zip(shown, map(self.y, shown), strict=True)
        ]
        terms, adds_up = self.sum_of_points(pairs, len(points), total)
        given = stands_for(*(value for _times, x in pairs for value in x))
        lines.append(f"{name}{notation.input_at('ᵢ')} {given} {terms}")
        lines.append(f"{INDENT}{adds_up} {self.vector(total)}")
        if one and not notation.joined:
            lines[-1] += f",  {name} = {number(count)}"
        return [*lines, *self._rate(), *self._weights([], total), *self._bias([count])]

    def whole_pass(self) -> list[str]:
        snapshot, notation = self.snapshot, self.notation
        if not snapshot.updates_in_step:
            return [_("No update in this pass."), notation.weights(snapshot.line, self.fold)]
        mistakes = count_mistakes(snapshot.mistakes, len(self.dataset.train))
        return [
            _("Before this pass:"),
            INDENT + notation.weights(self.before, self.fold),
            _("After its {updates}:").format(updates=count_updates(snapshot.updates_in_step)),
            INDENT + notation.weights(snapshot.line, self.fold),
            INDENT + mistakes,
        ]

    def sum_of_points(
        self, pairs: Sequence[tuple[Number, Sequence[Number]]], count: int, total: Sequence[Number]
    ) -> tuple[str, str]:
        """The first terms of a sum of `count`, and the sign between that sum and `total`."""
        terms = (f"{signed(times)}×{self.vector(x)}" for times, x in pairs)
        text = joined(terms, count - len(pairs))
        if count > len(pairs):
            return text, NEAR if any(isinstance(each, float) for each in total) else EQUAL
        sums = (
            sum((as_printed(times) * as_printed(x[place]) for times, x in pairs), Fraction(0))
            for place in range(len(total))
        )
        return text, equals(sums, total)

    def _introduction(self, point: int) -> str:
        notation, at, x, y = self.notation, self.at(point), self.x(point), self.y(point)
        fed = f"{notation.input_at(at)} {stands_for(*x)} {self.vector(notation.inputs(x, y))}"
        if notation.negates:
            return f"{notation.input}{at} ∈ {notation.label(y)},  {fed}"
        return f"{fed},  {notation.target}{at} = {notation.label(y)}"

    def _substituted(self, point: int) -> tuple[str, str, Fraction]:
        """The score's terms, the sign that leads to them, and what they add up to as printed."""
        notation, before, left_out = self.notation, self.before, 0
        moment = self.snapshot.before
        if (counts := moment.counts) is None:
            x = notation.inputs(self.x(point), self.y(point))
            pairs = list(zip(notation.as_vector(before.w, before.b), x, strict=True))
            text = products(pairs, self.fold)
        else:
            active = np.flatnonzero(counts)
            pairs = [
                (moment.alpha(j) * self.y(j), gram(self.snapshot, j, point))
                for j in self.shown(active)
            ]
            left_out = len(active) - len(pairs)
            text = joined((f"{signed(a)}×{factor(g)}" for a, g in pairs), left_out)
        if not notation.joined:
            theta = f" {MINUS} {factor(notation.bias_value(before.b))}"
            text += theta if notation.bias == "θ" else f" {signed(before.b)}"
            pairs.append((before.b, 1))
        total = sum((as_printed(a) * as_printed(b) for a, b in pairs), Fraction(0))
        if left_out:
            total = Fraction(moment.score(point))
        return text, stands_for(*(value for pair in pairs for value in pair)), total

    def _score_in_batch(self, point: int) -> str:
        notation, s = self.notation, self.snapshot.before.score(point)
        terms, given, total = self._substituted(point)
        s = s * self.y(point) if notation.negates else s
        name = notation.score_at(self.at(point))
        return f"{name} {given} {terms} {self._gives(total, s)} {number(s)}"

    def _gives(self, total: Fraction, result: Number) -> str:
        return equals([total], [result])

    def _comparison(self, signed_score: Fraction) -> str:
        training, shown = self.notation.training, number(signed_score)
        margin = as_typed(training.margin)
        if not margin and not signed_score and training.tie != Tie.MISTAKE:
            side = self.notation.label(1 if training.tie == Tie.POSITIVE else -1)
            test = _("0, which counts as {label}").format(label=side)
        else:
            test = f"{shown} {'≤' if self.snapshot.updated else '>'} {number(margin)}"
        if self.snapshot.updated and margin and signed_score >= 0:
            return _("{test}, inside the margin").format(test=test)
        return self._judged(test)

    def _judged(self, test: str) -> str:
        message = _("{test}, a mistake") if self.snapshot.updated else _("{test}, correct")
        return message.format(test=test)

    def _output(self, point: int, s: Fraction) -> str:
        notation, out = self.notation, output(self.snapshot, self.notation)
        name, target = notation.symbols.output, notation.target + self.at(point)
        against = f"{'≠' if self.snapshot.updated else '='} {target}"
        if notation.test == Test.OUTPUT:
            text = f"{name} = {notation.activation}({number(s)}) = {notation.label(out)}"
            return text if notation.writes_error else self._judged(f"{text} {against}")
        band = as_typed(notation.training.margin)
        low, shown, high = map(number, (-band, s, band))
        where = (f"{low} ≤ {shown} ≤ {high}", f"{shown} > {high}", f"{shown} < {low}")[out]
        result = f"{name} = {label(out) if out else 0} {against}"
        return _("{reason}, so {result}").format(reason=where, result=result)

    def _error(self, point: int) -> str:
        notation, at = self.notation, self.at(point)
        values = (self.y(point), output(self.snapshot, notation))
        target, out = (int(value > 0) if notation.binary else value for value in values)
        formula = f"e{at} = {notation.target}{at} {MINUS} {notation.symbols.output}"
        numbers = f"{number(target)} {MINUS} {factor(out)} = {number(target - out)}"
        return self._judged(f"{formula} = {numbers}")

    def _rate(self) -> list[str]:
        training, rate = self.notation.training, self.snapshot.rate
        if training.decay == Decay.NONE:
            return []
        first = as_typed(training.rate)
        done = self.snapshot.age
        result = f"{self._gives(first / (1 + done), rate)} {number(rate)}"
        return [f"{self.notation.rate} = {factor(first)}/(1 + {done}) {result}"]

    def _step(self, times: Sequence[int]) -> tuple[str, Fraction]:
        """The rate times these, as text and as a reader works it out."""
        text = "×".join([number(self.snapshot.rate), *map(factor, times)])
        return text, as_printed(self.snapshot.rate) * int(np.prod(times))

    def _weights(self, times: Sequence[int], x: Sequence[Number]) -> list[str]:
        notation, (text, step) = self.notation, self._step(times)
        old, new = (
            notation.as_vector(each.w, each.b) for each in (self.before, self.snapshot.line)
        )
        sums = (as_printed(w) + step * as_printed(v) for w, v in zip(old, x, strict=True))
        return [
            f"{notation.symbols.weights} ← {self.vector(old)} + {text}×{self.vector(x)}",
            f"{INDENT}{equals(sums, new)} {self.vector(new)}",
        ]

    def _bias(self, times: Sequence[int]) -> list[str]:
        notation, (text, step) = self.notation, self._step(times)
        if stays := bias_rule(notation):
            return [stays]
        if notation.joined:
            return []
        old, new = self.before.b, self.snapshot.line.b
        gives, operator = self._gives(as_printed(old) + step, new), "+−"[notation.bias == "θ"]
        start, end = (number(notation.bias_value(each)) for each in (old, new))
        return [f"{notation.bias} ← {start} {operator} {text} {gives} {end}"]

    def _alphas(self, points: Sequence[int]) -> list[str]:
        (text, step), lines = self._step([2] * (self.notation.training.step_factor - 1)), []
        for point in points:
            old, new = self.snapshot.before.alpha(point), self.snapshot.alpha(point)
            result = f"{self._gives(as_printed(old) + step, new)} {number(new)}"
            lines.append(f"α{self.at(point)} ← {number(old)} + {text} {result}")
        return lines

    def _batch_sum(self) -> list[Number]:
        """Exact weights give it exactly, however many the points."""
        train, points, rate = self.dataset.train, self.snapshot.batch, self.snapshot.rate
        pairs = zip(self.before.w, self.snapshot.line.w, strict=True)
        steps = [(new - old) / rate for old, new in pairs]
        if all(isinstance(step, Fraction) for step in steps):
            return steps
        sums = train.y[points].astype(float) @ train.x[points] * self.notation.training.step_factor
        return list(sums.tolist())
