"""The voted perceptron: every line of a run votes, once for each visit that it lasted.

A point's score under one line differs from that under the line before by a single kernel value,
so the lines themselves are never formed.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_gui.learning import rule
from perceptron_gui.learning.classifiers.classifier import Classifier, as_two_classes
from perceptron_gui.learning.classifiers.kernels import KernelFunction, blocks
from perceptron_gui.learning.loops.compiled import Loop, inlined
from perceptron_gui.learning.loops.loop import EPSILON
from perceptron_gui.learning.points import ROUNDING, Floats, Indices, Labels, Points, Problem
from perceptron_gui.learning.settings import Arithmetic, Training
from perceptron_gui.learning.units.floats import Sum

is_positive = inlined(rule.is_positive)
# Plain Python counts this many votes in the time that it takes to load the compiler.
FEW_VOTES = 5 * 10**5


@dataclass(frozen=True, eq=False)
class Votes(Classifier):
    """A score is a count of votes: for each class, or for +1 less those for −1."""

    problem: Problem
    training: Training
    start: Classifier
    updates: Sum  # in order
    votes: Indices  # for the start, and for the line after each update
    tie: int
    exact = on_paper = True

    @property
    def exists(self) -> bool:
        return self.start.exists or bool(self.votes[1:].any())

    def reckoned(self, points: Points) -> tuple[Any, int]:
        return self._counted(points, settle=self.start.exact), 1

    def estimates(self, points: Points) -> tuple[Floats, float]:
        return self._counted(points, settle=False), 0.0

    def scores(self, points: Points) -> Floats:
        counts = self.reckoned(points)[0]
        return counts[0] if len(counts) == 1 else counts.T

    def predict(self, points: Points) -> Labels:
        counts = self._counted(points, self.start.exact, winners_only=True)
        return self.labels(counts[0] if len(counts) == 1 else counts.T)

    def mistakes(self, problem: Problem) -> NDArray[np.bool_]:
        counts = self._counted(problem, self.start.exact, winners_only=True)
        return rule.is_mistake(*as_two_classes(problem.y, counts), self.tie)

    @cached_property
    def _kernel(self) -> KernelFunction:
        return KernelFunction.of(self.training)

    @cached_property
    def _support(self) -> tuple[Points, Indices]:
        """The points that were updated on, and which of them each update took."""
        rows, places = np.unique(np.append(0, self.updates.points), return_inverse=True)
        return self.problem.take(rows), places

    @cached_property
    def _times(self) -> Any:
        """With a row for each line."""
        return np.vstack([np.zeros(len(self.updates.times), int), self.updates.times.T])

    def _counted(self, points: Points, settle: bool, winners_only: bool = False) -> Floats:
        """With `winners_only`, close calls are settled only where they could turn the vote."""
        (support, places), rate = self._support, float(self.training.eta)
        steps, one = (self._times / self.updates.shared).astype(float), self.training.learns_bias
        starts, start_error = self.start.estimates(points)
        starts, travelled = (
            np.ascontiguousarray(starts.T) / rate,
            np.abs(steps).max(axis=1).cumsum(),
        )
        size = self._kernel.bounds(points, support)[0] + 1
        whole = self._kernel.is_whole(points, support) and self.training.starts_at_zero
        whole &= self.updates.shared == 1 and travelled[-1] * size < 2**52
        rounds = not self.start.exact and self.training.arithmetic == Arithmetic.EXACT
        counts, small = np.zeros_like(starts), steps.size * len(points) < FEW_VOTES

        def count(values: Floats, scores: Floats, votes: Indices, errors: Floats) -> Any:
            arguments = (values, scores, places, steps, votes, errors)
            found = np.zeros_like(scores), np.zeros((len(scores), 2), np.int64)
            if small and not _count.is_compiled(()):
                _count.plain(*(each.tolist() for each in arguments), self.tie, rounds, *found)
            else:
                _count(*arguments, self.tie, rounds, *found)
            return found

        for block in blocks(len(points), len(support) + steps.size // 64):
            values, error = self._kernel.estimates(points.take(block), support)
            each = ROUNDING * size if rounds else error + (len(steps) + 4) * EPSILON * size
            errors = (travelled * each + start_error / rate) * (not whole)
            values += one
            counts[block], close = count(values, starts[block], self.votes, errors)
            (doubts, at_stake), ranked = close.T, np.sort(counts[block])
            if winners_only:
                lead = ranked[:, -1] - ranked[:, -2] if ranked.shape[1] > 1 else abs(ranked[:, 0])
                doubts = doubts * (lead <= 2 * at_stake)
            for row in np.flatnonzero(doubts * settle).tolist():
                later = self.votes * (np.arange(len(steps)) >= doubts[row])
                rest = count(values[[row]], starts[[block[row]]], later, errors)[0][0]
                counts[block[row]] = rest + self._exactly(points.take([block[row]]), doubts[row])
        return counts.T

    def _exactly(self, point: Points, lines: int) -> Floats:
        """The votes of the first few lines, from whole numbers."""
        (support, places), rate = self._support, self.training.eta / self.updates.shared
        rows, places = np.unique(places[:lines], return_inverse=True)
        values, bottom = self._kernel.exactly(point, support.take(rows))
        starts, below = self.start.reckoned(point)
        values = (values + self.training.learns_bias * bottom) * rate.numerator * below
        scores = [[int(top) * bottom * rate.denominator for top in starts[:, 0].tolist()]]
        counts = np.zeros((1, len(starts)))
        ours = (places, self._times[:lines], self.votes[:lines], np.zeros(lines, int))
        _count.plain(
            values,
            scores,
            *(v.tolist() for v in ours),
            self.tie,
            False,
            counts,
            np.zeros((1, 2), int),
        )
        return counts[0]


@Loop
def _count(
    values: Any,  # each point's K + 1 with each point of the support
    scores: Any,  # each point's scores under the start; they are used up
    places: Any,
    steps: Any,
    votes: Any,
    errors: Any,
    tie: int,
    rounds: bool,  # whether scores within the error are equal
    counts: Any,  # receives each point's votes
    doubts: Any,  # and the lines up to its last close call, and the votes of all its close calls
) -> None:
    for point in range(len(scores)):
        score, value, several = scores[point], values[point], len(scores[point]) > 1
        lone, balance = score[0], 0
        for line in range(len(votes)):
            term, error = value[places[line]], errors[line]
            if several:
                top, close = 0, False
                for k in range(len(score)):
                    score[k] += steps[line][k] * term
                    top = k if score[k] - score[top] > rounds * error else top
                for k in range(len(score)):
                    close |= k != top and score[top] - score[k] < 2 * error
                counts[point, top] += votes[line]
            else:
                lone += steps[line][0] * term
                close = abs(lone) < error
                positive = is_positive(0 if close and rounds else lone, tie)
                balance += votes[line] if positive else -votes[line]
            if close and votes[line]:
                doubts[point, 0] = line + 1
                doubts[point, 1] += votes[line]
        counts[point, 0] += balance
