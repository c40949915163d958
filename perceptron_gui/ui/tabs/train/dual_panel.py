"""The dual form: α for each point, the Gram or kernel matrix, and w = Σ αyx."""

from dataclasses import replace

from perceptron_gui.i18n import _
from perceptron_gui.learning.combinations import conflict
from perceptron_gui.learning.settings import Form, Kept
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.tabs.train.gram_table import GramModel, GramTable
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import STRETCH, Message, button, column, holder, label, scaled_font
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.working import dual_weights


class DualPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.weights = FitText(_("w and b from α"), lines=3, rounds=True)
        self.model = GramModel()
        self.table = GramTable(self.model)
        self.caption = label(muted=True, wrap=True)
        self.caption.setFont(scaled_font(self.font(), 0.9))
        content = column(self.weights, self.caption, self.table, STRETCH)
        content.setStretchFactor(self.table, 1000)
        self._content = holder(content)
        text = _(
            "The dual form keeps a number α for each point instead of w, and sees the data only "
            "through inner products. From a zero start it takes the same updates."
        )
        self.switch = button(_("Use the dual form"), "", self._use_dual_form)
        self.why_not = Message()
        self._invitation = holder(
            column(label(text, wrap=True), self.switch, self.why_not, STRETCH)
        )
        self.setLayout(column(self._invitation, self._content, margin=8))

    def refresh(self) -> None:
        notation = self.workspace.notation
        self._invitation.setVisible(not notation.dual)
        self._content.setVisible(notation.dual)
        self.why_not.say(conflict(replace(notation.training, form=Form.DUAL), len(notation.ys)))
        self.switch.setEnabled(not self.why_not.text())
        step, dataset = self.workspace.playback.snapshot, self.workspace.dataset.value
        if not (notation.dual and step and dataset and step.counts is not None):
            step = None
        self.table.show_step(step, dataset, notation)
        self.weights.show_lines(
            dual_weights(step, dataset, notation, fold=True) if step and dataset else []
        )
        outcome, caption = self.workspace.shown.outcome, _caption(notation)
        if outcome and outcome.kept != Kept.LAST:  # the headline means another classifier
            caption = _("After the last update: {caption}").format(caption=caption)
        self.caption.setText(caption)

    def _use_dual_form(self) -> None:
        changed = self.workspace.experiment.with_training(form=Form.DUAL)
        self.workspace.document.change(_("Form"), changed)


def _caption(notation: Notation) -> str:
    x = notation.input
    matrix = _("the Gram matrix Gᵢⱼ = {x}ᵢ·{x}ⱼ").format(x=x)
    if notation.kernel:
        matrix = _("the kernel matrix K({x}ᵢ, {x}ⱼ)").format(x=x)
    text = (
        _("A signed α for each class, and {matrix}") if notation.several else _("α, and {matrix}")
    )
    return text.format(matrix=matrix)
