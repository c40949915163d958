"""The textbook, the algorithm, and the settings of a run."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.learning.books import Book, rule_of
from perceptron_gui.learning.combinations import conflict, unused
from perceptron_gui.learning.points import vectors_for
from perceptron_gui.learning.settings import (
    MAX_PASSES,
    MAX_SEED,
    Decay,
    Step,
    Targets,
    Tie,
    Training,
)
from perceptron_gui.notation import Number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.settings.algorithm_rows import AlgorithmRows
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import (
    STRETCH,
    action,
    button,
    column,
    described,
    form,
    heading,
    holder,
    label,
    row,
    tool_button,
)
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber, options_of
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.ui.widgets.number_edit import NumberEdit, VectorEdit
from perceptron_gui.wording.books import Notation
from perceptron_gui.wording.rule import rule_line
from perceptron_gui.wording.settings import arithmetic_names, form_names, order_names
from perceptron_gui.wording.symbols import BiasPlace, summary_of, title_of

_IN_SIGHT = ("rate", "form", "rule", "multiclass", "kernel", "gamma", "degree", "coef0")
_CLAUSE = re.compile(r"[^\s,:;，：；](?:\([^()]*\)|[^,:;，：；])*")


class TrainingPanel(SettingsPanel):
    unfolded = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Experiment.with_training)
        tip = _("Sets the rule and the notation as your book has them")
        tip += "".join(f"\n{title_of(book)}: {summary_of(book)}" for book in Book)
        self.book = Choice(_("Textbook"), tip, [(title_of(book), book) for book in Book])
        self.book.chosen.connect(workspace.choose_book)
        self.rule = described(label(muted=True, wrap=True), _("The rule in force"))
        tip = _("The primal form updates w; the dual form counts updates in α")
        forms = options_of(form_names())
        self.form = self.bind("form", Choice(_("Form"), tip, forms))
        tip = _("The size of each update")
        self.rate = self.bind("rate", NumberEdit(_("Learning rate"), tip, self.complain))
        self.form.setMinimumContentsLength(4)
        self._rate_name = label()
        basics = form((_("Textbook"), self.book))
        self.algorithm = AlgorithmRows(self, basics)
        basics.addRow(self._rate_name, row(self.rate, self.form))
        self._more_form = form(*self._start_rows(), *self._rule_rows(), *self._run_rows())
        self._more = holder(self._more_form)
        self.more = action(self, _("More settings"), self._toggle_more)
        self.picks = button("", _("Go back to the run in its own order"), self.clear_picks)
        top = row(heading(_("Training")), STRETCH, tool_button(self.more))
        self.setLayout(column(top, basics, self.rule, self.picks, self.message, self._more))
        watch(self._suit_document, workspace.document.opened)
        watch(self._follow_classes, workspace.dataset.changed)
        self.refresh()
        self._suit_document()

    def _start_rows(self) -> list[tuple[str, QWidget]]:
        tip = _("One number for each weight, with commas between, or one number for them all")
        self.start = described(VectorEdit(self.complain), _("Starting weights"), tip)
        self.start.chosen.connect(self._set_start)
        self.start_bias = NumberEdit(_("Starting bias or threshold"), "", self.complain)
        self.start_bias.chosen.connect(self._set_start_bias)
        tip = _("A fixed bias stays at its start. With none, the line passes through the origin")
        kinds = [(_("Learnt"), (True, False)), (_("Fixed"), (True, True))]
        self.bias = Choice(_("Bias"), tip, [*kinds, (_("No bias"), (False, False))])
        self.bias.chosen.connect(self._set_bias)
        return [("w", self.start), ("b", self.start_bias), (_("Bias"), self.bias)]

    def _rule_rows(self) -> list[tuple[str, QWidget]]:
        tip = _("What a point exactly on the line counts as")
        self.tie = self.bind("tie", Choice(_("A score of 0"), tip))
        tip = _("Above 0, a point also calls for an update when its score is this close to 0")
        self.margin = self.bind("margin", NumberEdit(_("Margin"), tip, self.complain))
        targets = [("−1 / +1", Targets.BIPOLAR), ("0 / 1", Targets.BINARY)]
        tip = _("How the two classes are written")
        self.targets = self.bind("targets", Choice(_("Targets"), tip, targets))
        tip = _(
            "Multiply each step by the label (±1), or by the error: the target less the output, "
            "which is ±2 for targets of −1 and +1"
        )
        steps = [(_("By the label"), Step.LABEL), (_("By the error"), Step.ERROR)]
        self.step = self.bind("step", Choice(_("Step size"), tip, steps))
        tip = _("Divide the rate by 1 + k, where k counts the finished passes or visits")
        decays = (_("No decay"), _("Each pass"), _("Each visit"))
        options = zip(decays, (Decay.NONE, Decay.PASS, Decay.VISIT), strict=True)
        self.decay = self.bind("decay", Choice(_("Decay of the rate"), tip, options))
        return [
            (_("Score 0"), self.tie),
            (_("Margin"), self.margin),
            (_("Targets"), self.targets),
            (_("Step size"), self.step),
            (_("Decay"), self.decay),
        ]

    def _run_rows(self) -> list[tuple[str, QWidget]]:
        tip = _("Which point comes next. A batch adds up the steps of a whole pass")
        orders = options_of(order_names())
        self.order = self.bind("order", Choice(_("Order"), tip, orders))
        self.seed = self.bind("seed", WholeNumber(_("Seed of the shuffle"), "", 0, MAX_SEED))
        tip = _("The run stops after this many passes over the points")
        self.max_passes = self.bind("max_passes", WholeNumber(_("Pass limit"), tip, 1, MAX_PASSES))
        tip = _("The run stops after this many updates. 0 sets no limit")
        self.max_updates = WholeNumber(_("Update limit"), tip, 0, MAX_PASSES)
        self.max_updates.setSpecialValueText(_("No limit"))
        self.max_updates.chosen.connect(self._set_update_limit)
        tip = _(
            "Exact matches a calculation on paper; float matches NumPy and scikit-learn, "
            "except for some ties on Apple silicon"
        )
        kinds = options_of(arithmetic_names())
        self.arithmetic = self.bind("arithmetic", Choice(_("Arithmetic"), tip, kinds))
        return [
            (_("Order"), self.order),
            (_("Seed"), self.seed),
            (_("Pass limit"), self.max_passes),
            (_("Update limit"), self.max_updates),
            (_("Arithmetic"), self.arithmetic),
        ]

    def refresh(self) -> None:
        notation, experiment = self.workspace.notation, self.workspace.experiment
        training, (*w, b) = experiment.training, self._start
        self.algorithm.refresh()
        self._name_settings(notation)
        self.show_settings(training)
        self.book.show_value(notation.book)
        self.rule.setText(_CLAUSE.sub(_unbroken, rule_line(notation)))
        self.start.show_value((*w, b) if notation.several else notation.as_vector(w, b))
        self.start_bias.show_value(notation.bias_value(b))
        self.bias.show_value((training.bias, training.bias and training.fixed_bias))
        self.max_updates.show_value(training.max_updates or 0)
        self._show_what_applies(notation)
        count = len(training.picks)
        text = ngettext("Clear {count} hand pick", "Clear {count} hand picks", count)
        self.picks.setText(text.format(count=count))
        self.picks.setAccessibleName(self.picks.text())
        self.picks.setVisible(count > 0)

    def clear_picks(self) -> None:
        self.edit(_("Clear the hand picks"), picks=())

    def _follow_classes(self) -> None:
        self.algorithm.refresh()

    def _show_what_applies(self, notation: Notation) -> None:
        training, show = self.workspace.experiment.training, self._more_form.setRowVisible
        idle = unused(training, self.workspace.experiment.classes)
        # A margin settles a score of 0 in training, so a tie rule matters only if it was set.
        if notation.training.margin and training.tie == Tie.MISTAKE:
            idle.add("tie")
        for setting in ("tie", "margin", "targets", "step"):
            show(self.controls[setting], setting not in idle)
        starts = not (notation.kernel and training.starts_at_zero)
        show(self.start, starts)
        show(
            self.start_bias, starts and training.bias and not (notation.joined or notation.several)
        )
        show(self.seed, training.order.is_random)
        self.form.grey_out(partial(self._why_not, "form"))
        self.order.grey_out(partial(self._why_not, "order"))
        self.algorithm.multiclass.grey_out(partial(self._why_not, "multiclass"))

    def _why_not(self, setting: str, value: Any) -> str:
        experiment = self.workspace.experiment
        changed = replace(experiment.training, picks=(), **{setting: value})
        if getattr(changed, setting) != value:
            return _("A kernel has no w to update, so it needs the dual form.")
        return conflict(changed, experiment.classes, experiment.kept)

    def _name_settings(self, notation: Notation) -> None:
        """In the book's symbols."""
        start, symbols = _("Start {symbol}"), notation.symbols
        self._rate_name.setText(_("Rate {symbol}").format(symbol=notation.rate))
        weights = "w, b" if notation.several else symbols.weights
        _rename(self._more_form, self.start, start.format(symbol=weights))
        _rename(self._more_form, self.start_bias, start.format(symbol=notation.bias))
        _rename(self._more_form, self.margin, _("Margin") + " " + symbols.margin)
        sides = ((Tie.POSITIVE, 1), (Tie.NEGATIVE, -1))
        written = notation.one_class.label
        counted = [(_("Counts as {label}").format(label=written(y)), t) for t, y in sides]
        self.tie.set_options([(_("A mistake"), Tie.MISTAKE), *counted])

    @property
    def _start(self) -> tuple[Number, ...]:
        experiment = self.workspace.experiment
        zero, start = (0.0,) * experiment.weight_count, experiment.training.start
        # A start of another length is the run's to refuse; typing one here mends it.
        if start is None or len(start) != len(zero):
            return zero
        starts = experiment.training.starts(
            experiment.feature_count, vectors_for(experiment.classes)
        )
        return tuple(value for each in starts for value in each)

    def _set_start(self, values: tuple[Number, ...]) -> None:
        notation = self.workspace.notation
        if len(values) < len(self._start):
            values = (*values, self._start[-1])
        elif notation.symbols.bias_place == BiasPlace.FIRST and not notation.several:
            values = (*values[1:], values[0])
        self.edit(_("Set the starting line"), start=values)

    def _set_start_bias(self, value: Number) -> None:
        b = self.workspace.notation.bias_value(value)
        self.edit(_("Set the starting line"), start=(*self._start[:-1], b))

    def _set_bias(self, kind: tuple[bool, bool]) -> None:
        self.edit(_("Bias"), bias=kind[0], fixed_bias=kind[1])

    def _set_update_limit(self, limit: int) -> None:
        self.edit(_("Update limit"), max_updates=limit or None)

    def _suit_document(self) -> None:
        """Settings that are not the book's own must not be hidden."""
        experiment = self.workspace.experiment
        now = experiment.training
        same = {name: getattr(now, name) for name in (*_IN_SIGHT, "seed", "max_passes")}
        usual = replace(Training(**same), **rule_of(experiment.book))
        self._show_more(not now.starts_at_zero or replace(now, start=None, picks=()) != usual)

    def _toggle_more(self) -> None:
        self._show_more(self._more.isHidden())
        if self._more.isVisible():
            self.unfolded.emit()

    def _show_more(self, shown: bool) -> None:
        self._more.setVisible(shown)
        self.more.setIcon(icon("opened" if shown else "closed"))


def _unbroken(clause: re.Match[str]) -> str:
    """A short formula stays on one line."""
    return clause[0].replace(" ", "\N{NO-BREAK SPACE}") if len(clause[0]) <= 20 else clause[0]


def _rename(rows: QFormLayout, field: QWidget, caption: str) -> None:
    if isinstance(shown := rows.labelForField(field), QLabel):
        shown.setText(caption)
