"""Every moment of a run in turn, read off the loop's record instead of replayed one by one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from operator import add
from typing import Any

import numpy as np

from perceptron_gui.learning.runs.replay import Replay
from perceptron_gui.learning.runs.run import Run, segment_of
from perceptron_gui.learning.runs.snapshot import Moment, Snapshot, snapshot, snapshot_after
from perceptron_gui.learning.runs.state import State
from perceptron_gui.learning.runs.walker import Unit, Walker
from perceptron_gui.learning.settings import Order
from perceptron_gui.learning.units.exact import ExactUnits
from perceptron_gui.learning.units.floats import Sum, Weights
from perceptron_gui.learning.units.totals import Steps

_TRAIL_VALUES, _STEP_VALUES = 2**12, 2**16
_FEW_UPDATES = 8  # a pass with more is quicker replayed whole


def snapshots(run: Run, unit: Unit, last: int) -> Iterator[Snapshot]:
    """What `snapshot` gives for positions 0 to `last`."""
    replay, positions = Replay(run), iter(range(last + 1))
    for position in positions:
        yield (step := snapshot(replay, position, unit))
        if _record_tells_all(run, step.state, unit):
            break
    else:
        return
    before, states = Moment(run, step.state), _after_each_update(run, step.state)
    if unit == Unit.VISIT:
        states = _after_each_visit(before.state, states)
    elif unit == Unit.PASS:
        states = _after_each_pass(run, before.state, states)
    for position, state in zip(positions, states, strict=False):
        yield snapshot_after(replay, before, state, position, unit)
        before = Moment(run, state)


def _record_tells_all(run: Run, state: State, unit: Unit) -> bool:
    """From here on. It has no batches, hand picks, kept sums, decayed α or Adaline's Fractions."""
    units, training = run.units, run.training
    return not (
        training.order == Order.BATCH
        or state.picks < len(training.picks)
        or units.keeps_sums
        or (units.decays and state.counts is not None)
        or (state.weights[0].exact and not isinstance(units, ExactUnits))
        or (unit == Unit.PASS and run.updates > _FEW_UPDATES * run.passes)
    )


def _after_each_update(run: Run, state: State) -> Iterator[State]:
    units, points, restarts = run.units, len(run.problem), run.training.order.restarts
    exact = units if isinstance(units, ExactUnits) else None
    width = run.problem.vectors * (run.problem.x.shape[1] + 1)
    exact_step = exact and lru_cache(1 + _STEP_VALUES // width)(exact.step)
    for point, age, visits, sizes, vectors, error in _records(run, state, width):
        weights = list(state.weights)
        for k, size in enumerate(sizes):
            if size:
                w, b, drift, known = vectors[k, :-1], float(vectors[k, -1]), weights[k].drift, None
                if exact and exact_step and error:
                    known = tuple(
                        map(
                            add,
                            exact.exactly(weights[k]),
                            exact_step(point, size, age),
                            strict=True,
                        )
                    )
                weights[k] = Weights(w, b, error if exact else drift, known)
        visit = visits + state.skipped
        skips = (points - 1 - visit % points) * restarts
        state = State(
            tuple(weights),
            state.counts,
            visit=visit + 1 + skips,
            skipped=state.skipped + skips,
            updates=state.updates + 1,
            last_visit=visit,
            last_point=point,
            picks=state.picks,
        )
        if state.counts is not None:
            state = state.counting(units, Sum(np.array([point]), np.array([sizes]).T))
        yield state


def _records(run: Run, state: State, width: int) -> Iterator[tuple[Any, ...]]:
    """For each later update: what its Steps say, each w and b after it, and their error bound."""
    walker, made = Walker(run.units, run.training), list[Steps]()
    walker.listener, segment = made.append, segment_of(run.units).visits
    while state.updates < run.updates:
        trail = np.empty((min(1 + _TRAIL_VALUES // width, run.updates - state.updates), width + 1))
        vectors = iter(trail[:, :-1].reshape(len(trail), run.problem.vectors, -1))
        state = walker.walk(state, state.visit + segment, state.updates + len(trail), trail)
        errors = iter(trail[:, -1].tolist())
        for steps in made:
            columns = steps.points, steps.ages, steps.visits, steps.sizes.T
            yield from zip(*(each.tolist() for each in columns), vectors, errors, strict=False)
        made.clear()


def _after_each_visit(state: State, updates: Iterator[State]) -> Iterator[State]:
    for following in updates:
        for visit in range(state.visit, following.last_visit):
            yield state._replace(visit=visit + 1)
        yield (state := following)
    yield from (state._replace(visit=visit) for visit in count(state.visit + 1))


def _after_each_pass(run: Run, state: State, updates: Iterator[State]) -> Iterator[State]:
    following, end = next(updates, None), run.end
    for visit in count(state.visit + len(run.problem), len(run.problem)):
        while following and following.last_visit < visit:
            state, following = following, next(updates, None)
        yield state._replace(visit=min(visit, end))
