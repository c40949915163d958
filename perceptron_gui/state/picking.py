"""Choosing the point for the next update by hand."""

from dataclasses import replace

from perceptron_gui.analysis.effect import own_score
from perceptron_gui.i18n import _
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.learning.runs.walker import Unit
from perceptron_gui.learning.settings import Order, Pick
from perceptron_gui.notation import as_typed, number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.wording.books import Notation


def pick(workspace: Workspace, points: list[int]) -> str:
    """Update on the first of these training points that calls for it, or say why not."""
    if workspace.practice.active:
        workspace.practice.choose_among(points)
        return ""
    snapshot, dataset = workspace.playback.snapshot, workspace.dataset.value
    if snapshot is None or dataset is None:
        return workspace.error
    experiment, notation = workspace.experiment, workspace.notation
    if experiment.training.order == Order.BATCH:
        return _("A batch update sums all the mistakes. To pick one, choose another order.")
    if workspace.shown.on_best:
        return _(
            "This is the best line, not the last. Press Go to best or Back, then pick a point."
        )
    if not points:
        return _("That is not a training point, so it never causes an update.")
    point = next(filter(snapshot.calls_for_update, points), None)
    if point is None:
        message = _("{point} is classified correctly: {test}, so no update.")
        if workspace.shown.outcome and workspace.shown.outcome.is_combined:
            message = _("Updates follow the last line, and it has {point} right: {test}.")
        test = _passed_test(snapshot, points[0], notation)
        return message.format(point=notation.point(dataset, points[0]), test=test)
    training = experiment.training.with_pick(Pick(snapshot.number, point))
    name = _("Pick {point}").format(point=notation.point(dataset, point))
    workspace.document.change(name, replace(experiment, training=training))
    workspace.playback.seek(snapshot.number + 1, Unit.UPDATE)
    return ""


def _passed_test(snapshot: Snapshot, point: int, notation: Notation) -> str:
    scores, y = snapshot.scores(point), int(snapshot.run.problem.y[point])
    margin = number(as_typed(snapshot.run.training.margin))
    if notation.contest:
        lead = own_score(snapshot, point)
        return _("its class leads by {lead} > {margin}").format(lead=number(lead), margin=margin)
    if notation.several:
        return _("it is on the right side of every class's line")
    signed = y * scores[0]
    test = f"{notation.signed_score_at('')} = {number(signed)}"
    return f"{test} > {margin}" if signed else test  # at 0 it is the tie rule that makes it right
