"""The rows of the Data panel that choose classes: a pair, or several."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLabel, QSizePolicy, QWidget

from perceptron_gui.data.cells import with_minus
from perceptron_gui.data.labels import Classes
from perceptron_gui.data.selection import Selected, too_many_classes
from perceptron_gui.data.table import listing
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import MAX_CLASSES
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.settings.algorithms import with_classes
from perceptron_gui.ui.settings.checklist import Checklist, Share
from perceptron_gui.ui.widgets import STRETCH, described, holder, label, row, tooltip
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.fit_text import CutText
from perceptron_gui.ui.widgets.icons import class_icon

_MAX_LISTED = 2000


class ClassRows:
    def __init__(self, workspace: Workspace, form: QFormLayout) -> None:
        self._workspace, self._form = workspace, form
        self._found: Classes | None = None
        self.pair = [Choice(_("Class")) for _y in (-1, 1)]
        self.targets = [label(), label()]
        self.counts = [label(muted=True), label(muted=True)]
        self._pair_rows = [row(*each) for each in zip(self.pair, self.counts, strict=True)]
        for place, y in enumerate((-1, 1)):
            self.pair[place].chosen.connect(partial(self._set_class, place))
            self.pair[place].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.pair[place].setMinimumContentsLength(1)  # gives way to a long count
            form.addRow(_caption(y, self.targets[place]), self._pair_rows[place])
        self.names = CutText(_("Classes"))
        tips = _("Learn every class of the class column"), _("Tick the classes to learn")
        self.share = Share(_("Classes in use"), tips, self._use_all, self._choose)
        form.addRow(label(_("Classes")), self.names)
        form.addRow(self.share)
        form.setRowVisible(self.share, False)

    def show_choice(self) -> None:
        notation, self._found = self._workspace.notation, None  # they may be another column's
        for place, y in enumerate(notation.ys[:2]):
            self._form.setRowVisible(self._pair_rows[place], not notation.several)
            self.targets[place].setText(notation.label(y))
            described(self.pair[place], _("Class {label}").format(label=notation.label(y)))
        self._form.setRowVisible(self.names, notation.several)

    def show_found(self, found: Classes, selected: Selected | None) -> None:
        self._found, chosen = found, self._workspace.experiment.selection.classes
        listed = dict.fromkeys([*found.names[:_MAX_LISTED], *filter(None, chosen)])
        for place, choice in enumerate(self.pair):
            choice.set_options(
                [*((with_minus(each), each) for each in listed), (_("all others"), None)]
            )
            choice.show_value(chosen[place])
            self.counts[place].setText(f"{selected.counts[place]:,}" if selected else "")
        width = max(count.sizeHint().width() for count in self.counts)
        for count in self.counts:
            count.setFixedWidth(width)
        names = [with_minus(name) if name else _("all others") for name in chosen]
        self.names.show_lines([listing(names)])
        sizes = map(_with_count, names, selected.counts if selected else (), strict=False)
        self.names.setToolTip(tooltip("\n".join(sizes)))
        self._show_share(len(found.names), chosen)

    def swap(self) -> None:
        self._set_class(0, self._workspace.experiment.selection.positive)

    def _show_share(self, count: int, chosen: tuple[str | None, ...]) -> None:
        used, document = len(chosen), self._workspace.document
        text = _("{used} of {count:,} classes") if used < count else _("{used} classes")
        if None in chosen:
            text = _("{count:,} classes as {used}")
        self.share.show_share(text.format(used=used, count=count), used < count)
        self.share.use_all.setEnabled(count <= MAX_CLASSES)
        self.share.use_all.setToolTip(tooltip(too_many_classes(count)) or self.share.all_tip)
        # An example is about its own two classes, until its data is chosen otherwise.
        now = document.experiment.selection
        as_set = document.origin.example and all(
            step.experiment.selection == now for step in document.done
        )
        self._form.setRowVisible(self.share, used > 2 or (count > 2 and not as_set))

    def _set_class(self, place: int, name: str | None) -> None:
        experiment = self._workspace.experiment
        pair = list(experiment.selection.classes[:2])
        if pair[1 - place] == name:
            pair.reverse()
        pair[place] = name
        changed = experiment.with_selection(negative=pair[0], positive=pair[1])
        self._workspace.document.change(_("Choose classes"), changed)

    def _use_all(self) -> None:
        if self._found and len(self._found.names) > 2:
            self._set_classes(self._found.names)

    def _choose(self) -> None:
        if found := self._found:
            chosen = self._workspace.experiment.selection.classes
            captions = dict(
                zip(
                    found.names[:_MAX_LISTED],
                    map(_with_count, found.names, found.counts, strict=True),
                    strict=False,
                )
            )
            words = _("Choose classes"), _("Tick the classes to learn")
            document, allowed = self._workspace.document, range(2, MAX_CLASSES + 1)
            dialog = Checklist(self.share, document, words, captions, chosen, allowed)
            dialog.chosen.connect(self._set_classes)
            dialog.open()

    def _set_classes(self, names: tuple[str, ...]) -> None:
        self._workspace.document.edit(_("Choose classes"), with_classes, names)


def _with_count(name: str, count: int) -> str:
    return f"{with_minus(name)} ({count:,})"


def _caption(y: int, target: QLabel) -> QWidget:
    marker = label()
    side = marker.fontMetrics().height() - 2
    marker.setPixmap(class_icon(y).pixmap(side, side))
    return holder(row(marker, target, STRETCH, spacing=2))
