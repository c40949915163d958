"""Choosing the point for the next update by hand."""

from dataclasses import replace

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Pick
from perceptron_gui.notation import number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.wording.working import symbol


def pick(workspace: Workspace, points: list[int]) -> str:
    """Update on the first mistake among these training points, or say why nothing happens."""
    snapshot, dataset = workspace.shown.snapshot, workspace.dataset.value
    if snapshot is None or dataset is None:
        return workspace.error
    if workspace.shown.on_best:
        return _(
            "This is the best line, not the last. Press Go to best or Back, then pick a point."
        )
    if not points:
        return _("That is not a training point, so it never causes an update.")
    point = next(filter(snapshot.is_mistake, points), None)
    if point is None:
        margin = int(dataset.train.y[points[0]]) * snapshot.score(points[0])
        return _(
            "{point} is classified correctly: y(w·x + b) = {margin} > 0, so no update."
        ).format(point=symbol("x", dataset, points[0]), margin=number(margin))
    experiment = workspace.experiment
    training = experiment.training.with_pick(Pick(snapshot.number, point))
    name = _("Pick {point}").format(point=symbol("x", dataset, point))
    workspace.document.change(name, replace(experiment, training=training))
    workspace.playback.seek(snapshot.number + 1)
    return ""
