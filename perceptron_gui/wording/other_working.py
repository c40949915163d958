"""The working of several classes and of Adaline: every score, then the vectors that move."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.classifiers.weights import biases
from perceptron_gui.learning.other_rules import label_for, top_rival
from perceptron_gui.notation import CUT, MINUS, Number, as_typed, factor, number
from perceptron_gui.wording.rule import INDENT, coefficient
from perceptron_gui.wording.step import WorkedStep, judged
from perceptron_gui.wording.sums import as_printed, equals, stands_for
from perceptron_gui.wording.weights import bias_values

# Folded, up to this many classes have their scores worked out, listed, and their moves shown.
_WORKED, _LISTED, _MOVES = 3, 12, 3


class OtherStep(WorkedStep):
    def test(self, point: int) -> list[str]:
        notation, scores = self.notation, self.scores(point)
        lines = [self.introduction(point)]
        if notation.several and self._brief:
            if notation.dual and len(scores) <= _WORKED:
                own = self.y(point)
                lines.append(
                    f"s{notation.marks[own]} = {self.worked_score(point, scores[own], own)}"
                )
            lines.append(self._listed(point, scores))
        else:
            marks = enumerate(notation.marks)
            lines += [f"s{m} = {self.worked_score(point, scores[k], k)}" for k, m in marks]
        return [*lines, (self._errors if notation.adaline else self._judgement)(point, scores)]

    def update(self, point: int) -> list[str]:
        notation, steps = self.notation, self.steps(point)
        x = notation.inputs(self.x(point), self.y(point), notation.training.learns_bias)
        moving = sorted((k for k, s in enumerate(steps) if s), key=lambda k: k != self.y(point))
        lines, moving = self.rate_lines(), moving or [0]
        for k in (shown := self._shown_moves(moving)):
            times = [steps[k]]
            if notation.dual:
                lines.append(
                    ",  ".join([self.alpha_change(times, point, k), *self.bias_change(times, k)])
                )
            elif notation.several and self._brief:
                step = self.snapshot.rate * steps[k]  # “1×x” would read as two crosses
                share = "" if abs(step) == 1 else factor(max(step, -step))
                added = f"{MINUS if step < 0 else '+'} {share}{notation.input}{self.at(point)}"
                lines.append(self._moved(k, added))
            else:
                lines += self._changes(times, x, times, k)
        return lines + self._also(moving[len(shown) :])

    def batch(self) -> list[str]:
        notation, points = self.notation, self.snapshot.batch
        names = [notation.point(self.dataset, point) for point in self.shown(points)]
        found = ngettext(
            "The step of {count:,} point: {points}",
            "The steps of {count:,} points are added: {points}",
            len(points),
        ).format(count=len(points), points=", ".join(names + [CUT] * (len(points) > len(names))))
        lines = [found, *self.rate_lines()]
        if notation.dual:
            for point in self.shown(points):
                steps = enumerate(self.steps(point))
                changes = [self.alpha_change([step], point, k) for k, step in steps if step]
                lines.append(",  ".join(changes))
            b = bias_values(self.snapshot.classifier, notation)
            return [*lines, f"{notation.bias} {stands_for(*b)} {self.vector(b)}"]
        sums = {k: self._batch_sum(k) for k in range(len(notation.marks))}
        moving = [k for k, (w, b) in sums.items() if b or any(w)] or [0]
        for k in (shown := self._shown_moves(moving)):
            total = notation.as_vector(*sums[k])
            if notation.several and self._brief:
                lines.append(self._moved(k, f"+ {factor(self.snapshot.rate)}×{self.vector(total)}"))
                continue
            if not notation.several:
                lines += self._summed_errors(total, sums[k][1])
            lines += self._changes([], total, [sums[k][1]], k)
        return lines + self._also(moving[len(shown) :])

    def steps(self, point: int) -> tuple[Number, ...]:
        """In multiples of the rate as it is shown."""
        steps = self.snapshot.run.units.steps(self.scores(point), point)
        return tuple(step * self.notation.training.step_factor for step in steps)

    @property
    def _brief(self) -> bool:
        """Whether every term of every class would be too much to read."""
        notation, points = self.notation, self.dataset.train
        if self.on_page:
            return len(notation.marks) > _LISTED
        long = points.x.shape[1] > 2 or points.scale or points.irrational
        long = long or notation.adaline or notation.dual
        return self.fold and bool(long or len(notation.marks) > _WORKED)

    def _shown_moves(self, moving: Sequence[int]) -> list[int]:
        most = _LISTED if self.on_page else _MOVES - self.notation.adaline  # its numbers are long
        return self.shown(moving, most - (len(moving) > most))

    def _listed(self, point: int, scores: Sequence[Number]) -> str:
        """Of very many scores, the true class's and the highest."""
        ranked = sorted(range(len(scores)), key=lambda k: (k != self.y(point), -scores[k]))
        parts = [self._score(k, scores) for k in sorted(ranked[:_LISTED])]
        if len(scores) > _LISTED:
            parts.append(_("{count:,} lower").format(count=len(scores) - _LISTED))
        return ",  ".join(parts)

    def _score(self, k: int, scores: Sequence[Number]) -> str:
        return f"s{self.notation.marks[k]} {stands_for(scores[k])} {number(scores[k])}"

    def _judgement(self, point: int, scores: Sequence[Number]) -> str:
        notation, y, steps = self.notation, self.y(point), self.steps(point)
        margin, marks, wrong = as_typed(notation.training.margin), notation.marks, any(steps)
        if notation.contest:
            top = top_rival(scores, y)
            lead = f" + {number(margin)}" if margin else ""
            test = f"s{marks[y]} {'≤' if wrong else '>'} s{marks[top]}{lead}"
            inside = scores[y] > scores[top]
        elif not wrong:
            return _("Each class is right against the rest.")
        else:
            moving = [k for k, step in enumerate(steps) if step]
            tests = [
                f"s{marks[k]} {'≤' if k == y else '≥'} {number(margin * (1 if k == y else -1))}"
                for k in self.shown(moving, _LISTED)
            ]
            test, inside = ", ".join(tests), all(steps[k] * scores[k] > 0 for k in moving)
        return judged(test, wrong, inside)

    def _errors(self, point: int, scores: Sequence[Number]) -> str:
        notation, errors = self.notation, self.steps(point)
        signs = (label_for(k, self.y(point), len(scores)) for k in range(len(scores)))
        targets = [Fraction(max(sign, 0) if notation.binary else sign) for sign in signs]
        gives = equals((t - as_printed(s) for t, s in zip(targets, scores, strict=True)), errors)
        if notation.several:
            return f"{self.vector(targets)} {MINUS} s {gives} {self.vector(errors)}"
        numbers = f"{number(targets[0])} {MINUS} {factor(scores[0])} {gives} {number(errors[0])}"
        return f"{notation.target}{self.at(point)} {MINUS} s {stands_for(*scores)} {numbers}"

    def _changes(
        self, times: Sequence[Number], x: Sequence[Number], of_bias: Sequence[Number], k: int
    ) -> list[str]:
        (start, result), bias = self.weight_change(times, x, k), self.bias_change(of_bias, k)
        if self.notation.several:
            return [",  ".join([f"{start} {result.strip()}", *bias])]
        return [start, result, *bias]

    def _moved(self, k: int, added: str) -> str:
        notation, after = self.notation, self.snapshot.classifier
        name, new = notation.symbols.weights + notation.marks[k], self.weights_vector(after, k)
        text = f"{name} ← {name} {added} {stands_for(*new)} {self.vector(new)}"
        if notation.joined or not notation.training.learns_bias:
            return text
        b = notation.bias_value(biases(after)[k])
        return f"{text},  {notation.bias}{notation.marks[k]} {stands_for(b)} {number(b)}"

    def _also(self, rest: Sequence[int]) -> list[str]:
        letter = "α" if self.notation.dual else self.notation.symbols.weights
        at = self.at(self.snapshot.point or 0) + "," if self.notation.dual else ""
        names = [letter + at + self.notation.marks[k] for k in rest[:_LISTED]]
        listed = ", ".join(names + [CUT] * (len(rest) > _LISTED))
        return [_("Likewise: {vectors}").format(vectors=listed)] * bool(rest)

    def _batch_sum(self, k: int) -> tuple[list[Number], Number]:
        """What the rate multiplied, for w and for b."""
        moments = (self.snapshot.before.classifier, self.snapshot.classifier)
        old, new = ((*self.w(each, k), biases(each)[k]) for each in moments)
        *w, b = ((v - u) / self.snapshot.rate for u, v in zip(old, new, strict=True))
        return w, b

    def _summed_errors(self, total: Sequence[Number], of_bias: Number) -> list[str]:
        notation, points = self.notation, self.snapshot.batch
        one, name = notation.training.learns_bias, f"Σ {coefficient(notation, 'ᵢ')}"
        pairs = [
            (self.steps(point)[0], notation.inputs(self.x(point), self.y(point), one))
            for point in self.summed(points)
        ]
        terms, adds_up = self.sum_of_points(pairs, len(points), total)
        given = stands_for(*(value for error, x in pairs for value in (error, *x)))
        result = f"{INDENT}{adds_up} {self.vector(total)}"
        if one and not notation.joined:
            result += f",  {name} {stands_for(of_bias)} {number(of_bias)}"
        return [f"{name}{notation.input}ᵢ {given} {terms}", result]
