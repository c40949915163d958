"""Lines under the canvas, each there only while its tool or overlay is on."""

from PySide6.QtWidgets import QWidget

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.notation import number
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.canvas.picture import meaningless_for
from perceptron_gui.ui.widgets import Message, column
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.theme import colors


class Readings(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self.prediction = FitText(_("Prediction"), size=1.1, bold=True)
        self.distances = FitText(_("Distances of the mistakes"), rounds=True)
        self.sklearn = Message()
        self.setLayout(column(self.prediction, self.distances, self.sklearn, spacing=0))
        canvas.said.connect(self._refresh)
        watch(self._refresh, workspace.shown.changed, workspace.preferences.overlays_changed)
        watch(self._show_sklearn, workspace.sklearn.changed)
        self._refresh()
        self._show_sklearn()

    def _refresh(self) -> None:
        outcome, tool = self._workspace.shown.outcome, self._canvas.tool
        self.prediction.setVisible(tool.answers)
        self.prediction.say(tool.answer())
        self.distances.setVisible(
            Overlay.DISTANCES
            in self._workspace.preferences.overlays - meaningless_for(self._workspace.experiment)
        )
        lines, line = [], outcome.classifier if outcome else None
        if not self.distances.isHidden() and outcome and isinstance(line, Line) and line.exists:
            text = _("Total distance of the mistakes: L / ‖w‖ = {loss} / {norm} = {total}")
            loss, norm = outcome.loss or 0.0, line.norm
            lines = [text.format(loss=number(loss), norm=number(norm), total=number(loss / norm))]
        self.distances.show_lines(lines, colors().mistake if lines and loss else "")

    def _show_sklearn(self) -> None:
        sklearn = self._workspace.sklearn
        self.sklearn.say(sklearn.sentence if sklearn.enabled else "")
