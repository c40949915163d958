"""What a step did, in plain words."""

from collections.abc import Callable
from fractions import Fraction

from perceptron_gui.analysis.effect import Effect
from perceptron_gui.data.preparation import Dataset
from perceptron_gui.i18n import _, ngettext, paragraph
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.notation import Number, number
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.symbols import symbol

_LONGEST = 8


def short_number(value: Number) -> str:
    """In full if it is exact and short."""
    text = number(value)
    return text if isinstance(value, Fraction) and len(text) <= _LONGEST else number(value, 4)


def change(before: str, after: str) -> str:
    return before if before == after else f"{before} → {after}"


def scores_line(effect: Effect, step: Snapshot, dataset: Dataset, notation: Notation) -> str:
    if effect.point is None:
        counts = (f"{each.mistakes:,}" for each in (step.before, step))
        return _("Mistakes: {change}").format(change=change(*counts))
    before, after = effect.scores
    if notation.negates:  # as the working has it
        before, after = (each * int(dataset.train.y[effect.point]) for each in effect.scores)
    message = (
        _("Lead of {point}: {change}") if notation.several else _("Score of {point}: {change}")
    )
    name = notation.input_at(symbol("", dataset, effect.point))
    return message.format(point=name, change=change(short_number(before), short_number(after)))


def sentence(effect: Effect, step: Snapshot, notation: Notation) -> str:
    if not step.updates_in_step:
        if step.updated:
            return _("Nothing moves until the end of the pass.")
        return _("No update was needed, so nothing moves.")
    if effect.point is None:
        return _sides(effect, _("No point changed side."), _points)
    others = _sides(effect, _("No other point changed side."), _other_points)
    return paragraph(_fate(effect, step, notation), others)


def _fate(effect: Effect, step: Snapshot, notation: Notation) -> str:
    assert effect.point is not None
    before, after = effect.scores
    if notation.adaline and not notation.several:
        y = int(step.run.problem.y[effect.point])
        target = max(y, 0) if notation.binary else y
        if (after - target) ** 2 > (before - target) ** 2:
            message = _("It overshot its target of {target}: the rate is too high.")
        elif before == after:
            message = _("It was on its target of {target} already.")
        else:
            message = _("It is nearer to its target of {target}.")
        return message.format(target=notation.label(y))
    if effect.is_wrong:
        gain = (after - before) * (1 if notation.several else int(step.run.problem.y[effect.point]))
        if gain <= 0:
            return _("It is still wrong, and no nearer.")
        if not after:
            return _("It is now exactly on the boundary, which still counts as wrong.")
        return _("It is nearer, but still wrong.")
    if notation.training.margin and step.calls_for_update(effect.point):
        return _("It is on the right side, but still inside the margin.")
    if effect.was_wrong:
        return _("It is now right.")
    return _("It now clears the margin.") if notation.training.margin else _("It is still right.")


def _points(count: int) -> str:
    return ngettext("{count:,} point", "{count:,} points", count).format(count=count)


def _other_points(count: int) -> str:
    return ngettext("{count:,} other", "{count:,} others", count).format(count=count)


def _sides(effect: Effect, none: str, counted: Callable[[int], str]) -> str:
    righted, wronged = effect.righted, effect.wronged
    if righted and wronged:
        message = _("{points} changed side: {righted:,} now right, {wronged:,} now wrong.")
    elif righted:
        message = _("{points} changed to the right side.")
    else:
        message = _("{points} changed to the wrong side.") if wronged else none
    return message.format(points=counted(righted + wronged), righted=righted, wronged=wronged)
