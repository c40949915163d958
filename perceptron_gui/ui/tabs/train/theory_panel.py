"""Separability, R, γ and Novikoff's bound against the live update count."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Kernel
from perceptron_gui.notation import number, percent
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.canvas.overlay_actions import OverlayActions
from perceptron_gui.ui.tabs.train.playhead_panel import PlayheadPanel
from perceptron_gui.ui.widgets import (
    STRETCH,
    Message,
    check_box,
    column,
    heading,
    label,
    scrolling,
    set_text_color,
)
from perceptron_gui.ui.widgets.fit_text import FitText
from perceptron_gui.ui.widgets.theme import colors
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.features import scope_note
from perceptron_gui.wording.symbols import BiasPlace
from perceptron_gui.wording.theory import bound_applies, bound_sentence, holds_bias, separability


class TheoryPanel(PlayheadPanel):
    def __init__(self, workspace: Workspace, overlays: OverlayActions) -> None:
        super().__init__(workspace, workspace.theory.changed, workspace.document.changed)
        self.verdict = heading("")
        self.verdict.setWordWrap(True)
        self.scope = Message()
        self.figures = FitText(_("R and γ"), lines=2)
        self.bound = label(wrap=True)
        self.used = FitText(_("Updates against the bound"))
        shown = (Overlay.HULLS, Overlay.WIDEST, Overlay.DISTANCES)
        self.limits = label(wrap=True)
        self._switches = switches = [_switch(overlays.of[overlay]) for overlay in shown]
        parts = (self.verdict, self.scope, self.limits, self.figures, self.bound, self.used)
        self.setLayout(column(scrolling(column(*parts, *switches, STRETCH, margin=8))))

    def refresh(self) -> None:
        theory, experiment = self.workspace.theory.value, self.workspace.experiment
        training = experiment.training
        snapshot, figures, used = self.workspace.playback.snapshot, [], []
        self.verdict.setText(separability(theory, training) if theory else "")
        self.scope.say(
            scope_note(experiment.table, experiment.selection) if theory else self._delay()
        )
        self.bound.setText(bound_sentence(theory, training) if theory else "")
        self._show_what_applies(self.workspace.notation)
        if theory:
            set_text_color(self.verdict, colors().ink if theory.separable else colors().mistake)
            point, weights = _vectors(self.workspace.notation)
            figures = [f"R = max ‖{point}‖ = {number(theory.radius, 6)}"]
            if not theory.separable:
                figures.append(_("γ does not exist: no line has a margin."))
            elif theory.gamma is not None and not training.fixed_bias:
                text = _("γ = {gamma}, the best margin with ‖{weights}‖ = 1")
                figures.append(text.format(gamma=number(theory.gamma, 6), weights=weights))
            if snapshot and theory.bound and bound_applies(theory, training):
                text = _("So far k = {update:,}, which is {share} of the bound.")
                share = percent(snapshot.number / theory.bound)
                used = [text.format(update=snapshot.number, share=share)]
        self.figures.show_lines(figures)
        self.used.show_lines(used)

    def _show_what_applies(self, notation: Notation) -> None:
        self.limits.setText(limits := _limits(notation))
        self.limits.setVisible(bool(limits))
        for text in (self.figures, self.used):
            text.setVisible(not limits)
        for each in (self.verdict, self.bound, *self._switches):
            each.setVisible(not notation.several)

    def _delay(self) -> str:
        theory = self.workspace.theory
        return (
            _("Working out whether the classes are separable…")
            if theory.worker.busy
            else theory.error
        )


def _limits(notation: Notation) -> str:
    """What becomes of the theory beyond one perceptron's line."""
    parts = []
    if notation.several:
        parts.append(
            _(
                "Separability, R, γ and Novikoff's bound are worked out for two classes. "
                "Choose two under Data to see them."
            )
        )
    if notation.adaline:
        parts.append(
            _(
                "Adaline seeks the least squared error, not the fewest mistakes. It can leave "
                "mistakes in separable data, and diverges if its rate is too high."
            )
        )
    elif notation.training.kernel == Kernel.RBF:
        parts.append(
            _(
                "A Gaussian kernel is not held to straight lines: it can separate any points, "
                "unless two classes share one."
            )
        )
    elif notation.kernel:
        parts.append(
            _(
                "A polynomial kernel is not held to straight lines: the run can converge if a "
                "polynomial of its degree separates the classes."
            )
        )
    elif notation.contest:
        parts.append(
            _(
                "The multi-class perceptron can converge if some weights give every point's own "
                "class the highest score."
            )
        )
    elif notation.several:
        parts.append(_("One-versus-rest converges only if a line parts each class from the rest."))
    return "\n\n".join(parts)


def _vectors(notation: Notation) -> tuple[str, str]:
    """The book's names for a point and for the weights, each with its part for the bias."""
    x, w, training = notation.input, notation.symbols.weights, notation.training
    # A bias held at 0 is no bias, as in `theory_for`.
    if not (training.learns_bias or holds_bias(training)):
        return x, w
    return {
        BiasPlace.BIAS: (f"({x}, 1)", f"({w}, b)"),
        BiasPlace.THRESHOLD: (f"({x}, −1)", f"({w}, θ)"),
        BiasPlace.LAST: (f"({x}, 1)", w),
        BiasPlace.FIRST: (x, w),
    }[notation.symbols.bias_place]


def _switch(action: QAction) -> QCheckBox:
    box = check_box(action.text(), _("Draw this on the canvas"), lambda checked: action.trigger())
    box.setChecked(action.isChecked())
    box.setEnabled(action.isEnabled())
    action.toggled.connect(box.setChecked)
    action.enabledChanged.connect(box.setEnabled)
    return box
