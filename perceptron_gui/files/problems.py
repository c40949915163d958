"""Practice problems: a few whole-numbered points that a book's rule separates in a few updates."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product

from perceptron_gui.data.generator import COLUMN_NAMES, LABELS, SIGNED_POINTS
from perceptron_gui.data.table import Table
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.loops.order import shuffle
from perceptron_gui.learning.runs.run import Runner
from perceptron_gui.learning.runs.state import Status
from perceptron_gui.learning.settings import MAX_SEED, Form, Training, check_seed

FEWEST_UPDATES, MOST_UPDATES = 3, 8
_PLACES = [place for place in product(range(-3, 4), repeat=2) if any(place)]

type Rows = tuple[tuple[int, int, int], ...]


def problem(seed: int, book: Book, form: Form = Form.PRIMAL) -> Experiment:
    return next(problems(seed, book, form))[1]


def problems(first_seed: int, book: Book, form: Form) -> Iterator[tuple[int, Experiment]]:
    """Each with its seed. A seed that would repeat some earlier points is passed over."""
    check_seed(first_seed)
    rule, seen = Training(**rule_of(book), form=form), set[Rows]()
    for number in count(first_seed):
        rows, experiment = _find(seed := number % (MAX_SEED + 1), book, rule)
        if rows not in seen:
            seen.add(rows)
            yield seed, experiment


def _find(seed: int, book: Book, rule: Training) -> tuple[Rows, Experiment]:
    name, attempt = _("Problem {seed}").format(seed=seed), 0
    while True:
        rows, training = _draw(seed, attempt := attempt + 1, rule)
        labels = [y for *_x, y in rows]
        if 0 in labels or min(map(labels.count, (-1, 1))) < 2:
            continue
        cells = [(str(first), str(second), LABELS[y > 0]) for first, second, y in rows]
        table = Table.from_rows(name, COLUMN_NAMES, cells)
        experiment = Experiment(table, SIGNED_POINTS, training=training, book=book)
        trial = replace(training, max_updates=MOST_UPDATES)
        run = Runner(experiment.dataset().train, trial).advance()
        if run.status == Status.CONVERGED and run.updates >= FEWEST_UPDATES:
            return rows, experiment


def _draw(seed: int, attempt: int, rule: Training) -> tuple[Rows, Training]:
    """All the chance is in the engine's own shuffle, which is the same with any NumPy."""
    order = [0] * (len(_PLACES) + 1)
    shuffle(order, seed, attempt)
    size, rate, offset, from_zero, normal, start, bias, *points = order
    (u, v), rows = _PLACES[normal], []
    for first, second in (_PLACES[each] for each in points[: 4 + size % 2]):
        side = u * first + v * second + offset % 7 - 3
        rows.append((first, second, (side > 0) - (side < 0)))
    training = replace(rule, rate=2.0 if rate % 3 == 0 else 1.0)
    if rule.form == Form.PRIMAL and (rule.fixed_bias or from_zero % 2):
        b = -1 - bias % 2 if rule.fixed_bias else bias % 3 - 1
        training = replace(training, start=tuple(map(float, (*_PLACES[start], b))))
    return tuple(rows), training
