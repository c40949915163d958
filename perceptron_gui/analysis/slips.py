"""Marking a student's next update, and finding the slip that would explain a wrong one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

import numpy as np

from perceptron_gui.learning.classifiers.kernels import KernelSum
from perceptron_gui.learning.points import Floats
from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot, snapshot
from perceptron_gui.notation import Number

_SHORT_DIGITS = 5  # a longer number may be given rounded
_THREE_DIGITS = 5e-3


class Slip(Enum):
    # In choosing the point.
    NO_MISTAKE = auto()
    ZERO_IS_RIGHT = auto()
    SCORE_WITHOUT_BIAS = auto()
    OLD_WEIGHTS = auto()
    MISSED = auto()
    MISSED_ZERO = auto()
    MISSED_MARGIN = auto()
    RESTARTED = auto()
    # In the new weights.
    SIGN = auto()
    NO_RATE = auto()
    NO_DECAY = auto()
    UNCHANGED = auto()
    ZERO_UNCHANGED = auto()
    STEP_ALONE = auto()
    DOUBLED = auto()
    HALVED = auto()
    OTHER_POINT = auto()
    FIXED = auto()
    NEGATED = auto()
    ARITHMETIC = auto()


@dataclass(frozen=True)
class PracticeQuestion:
    """What follows `now`: the update `answer`, or nothing."""

    now: Snapshot
    answer: Snapshot | None
    visits: tuple[int, ...]  # every point, in the order in which they come next

    @classmethod
    def after(cls, replay: Replay, updates: int) -> Self:
        now, run = snapshot(replay, updates), replay.run
        ahead = range(now.state.visit, now.state.visit + 2 * len(run.problem))
        visits = dict.fromkeys(int(replay.walker.driver.point_at(visit)) for visit in ahead)
        answer = snapshot(replay, updates + 1) if updates < run.updates else None
        return cls(now, answer, tuple(visits))

    @property
    def point(self) -> int | None:
        return self.answer.point if self.answer else None

    def slip_in_choice(self, point: int | None) -> Slip | None:
        """A `point` of None says that no point calls for an update."""
        now, due = self.now, self.point
        if point == due:
            return None
        if point is not None and not now.calls_for_update(point):
            y, score = int(now.run.problem.y[point]), now.score(point)
            if not score:
                return Slip.ZERO_IS_RIGHT
            if y * (score - _bias(now)) <= 0:
                return Slip.SCORE_WITHOUT_BIAS
            stale = now.number and now.before.calls_for_update(point)
            return Slip.OLD_WEIGHTS if stale else Slip.NO_MISTAKE
        assert due is not None, "a run that stops at a limit asks nothing more"
        if point is not None and point < due and not any(map(now.calls_for_update, range(point))):
            return Slip.MISSED if now.run.training.order.is_random else Slip.RESTARTED
        if not now.score(due):
            return Slip.MISSED_ZERO
        return Slip.MISSED if now.is_mistake(due) else Slip.MISSED_MARGIN

    def weights(self, moment: Moment) -> tuple[Floats, Floats]:
        """The two parts of an answer: w, or in the dual form the point's α, and then b."""
        assert self.point is not None
        dual = moment.state.counts is not None
        first = [moment.alpha(self.point)] if dual else moment.line.w
        return np.array(first, float), np.array([_bias(moment)], float)

    def slips_in(self, w: Sequence[Number], b: Number) -> tuple[Slip | None, Slip | None]:
        """One for each part of the answer. None means that it is right."""
        assert self.answer
        typed = np.array(w, float), np.array([b], float)
        first, second = (
            next(
                (slip for slip, value in self._ways(part) if _agree(given, value)), Slip.ARITHMETIC
            )
            for part, given in enumerate(typed)
        )
        if first == Slip.UNCHANGED and second in (None, first) and not self.answer.score_before:
            return Slip.ZERO_UNCHANGED, None
        return first, second

    def wrong_entries(self, w: Sequence[Number]) -> list[int]:
        assert self.answer
        pairs = enumerate(zip(w, self.weights(self.answer)[0], strict=True))
        return [place for place, (given, right) in pairs if not _agree([float(given)], [right])]

    def _ways(self, part: int) -> Iterator[tuple[Slip | None, Floats]]:
        """The right value, then what each slip would give, the likeliest first."""
        assert self.answer
        old, new = (self.weights(moment)[part] for moment in (self.now, self.answer))
        run, rate, step = self.now.run, float(self.answer.rate), new - old
        yield None, new
        if part and not run.training.learns_bias:
            yield Slip.NEGATED, -new
            yield from ((Slip.FIXED, old + sign * rate) for sign in (1, -1))
            return
        yield Slip.UNCHANGED, old
        yield Slip.SIGN, old - step
        yield Slip.NO_DECAY, old + step / rate * float(run.training.rate)
        yield Slip.NO_RATE, old + step / rate
        yield Slip.STEP_ALONE, step
        yield Slip.DOUBLED, old + 2 * step
        if run.training.step_factor == 2:
            yield Slip.HALVED, old + step / 2
        yield Slip.NEGATED, -new
        if not part and self.now.state.counts is None:
            steps = rate * run.training.step_factor * run.problem.y[:, np.newaxis] * run.problem.x
            yield from ((Slip.OTHER_POINT, old + each) for each in steps)


def _bias(moment: Moment) -> Number:
    classifier = moment.classifier
    return classifier.b[0] if isinstance(classifier, KernelSum) else moment.line.b


def _agree(given: Floats | list[float], right: Floats | list[float]) -> bool:
    """A short number must be given whole, and a long one to three digits."""
    noise = 1e-12 * max(map(abs, right))

    def near(typed: float, value: float) -> bool:
        short = math.isclose(value, float(f"{value:.{_SHORT_DIGITS}g}"), rel_tol=1e-12)
        tolerance = 1e-9 if short or value == round(value) else _THREE_DIGITS
        return math.isclose(typed, value, rel_tol=tolerance, abs_tol=max(noise, 1e-15))

    return all(map(near, given, right, strict=False))
