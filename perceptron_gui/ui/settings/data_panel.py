"""Choosing the features, the class column and the classes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from perceptron_gui.data.features import words_of
from perceptron_gui.data.labels import Classes, classes
from perceptron_gui.data.selection import Selection
from perceptron_gui.data.suggestion import (
    choosable_features,
    left_out_note,
    suggest_classes,
    usable_features,
)
from perceptron_gui.data.table import Column, Table, listing
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.i18n import _, ngettext
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, watch
from perceptron_gui.ui.settings.checklist import Checklist, Share
from perceptron_gui.ui.settings.class_rows import ClassRows
from perceptron_gui.ui.settings.settings_panel import SettingsPanel
from perceptron_gui.ui.widgets import (
    STRETCH,
    action,
    button,
    check_box,
    column,
    form,
    heading,
    label,
    row,
    tool_button,
    tooltip,
)
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.fit_text import CutText
from perceptron_gui.ui.widgets.icons import icon
from perceptron_gui.wording.features import share_of_features

_MOST_KEYS = 3


class DataPanel(SettingsPanel):
    skipped_rows_wanted = Signal()

    def __init__(self, workspace: Workspace, open_file: QAction) -> None:
        super().__init__(workspace, Experiment.with_selection)
        self._worker, self.counter = QtWorker(self), QtWorker(self)
        self._usable: tuple[int, ...] | None = None  # None while the counter is at work
        self._name = CutText(_("Name of the data"))
        self.features = [
            Choice(_("First feature"), _("The column on the horizontal axis")),
            Choice(_("Second feature"), _("The column on the vertical axis")),
        ]
        self.feature_list = CutText(_("Features"))
        tips = (
            _("Learn from every column but the class and ids"),
            _("Tick the columns to learn from"),
        )
        self.share = Share(_("Features in use"), tips, self._use_all, self._choose)
        self.label = Choice(_("Class column"), _("The column that names each row's class"))
        self.symbols = [label(), label()]
        self.swap = action(self, _("Swap the classes"), picture=icon("swap"))
        self._swap_button = tool_button(self.swap, text=False)
        self.skipped = button("", _("Show these rows, and why"), self.skipped_rows_wanted.emit)
        tip = _("Labels that differ only in spaces, letter case or 1 against 1.0 are one class")
        self.merge = check_box(_("Merge similar labels"), tip, self._set_merge)
        self._merged = label(muted=True, wrap=True)
        self.word_keys = label(muted=True, wrap=True)
        for place in (0, 1):
            self.features[place].chosen.connect(partial(self._set_feature, place))
        self.label.chosen.connect(self._set_label)

        self.form = form(
            *zip(self.symbols, self.features, strict=True),
            (_("Features"), self.feature_list),
            (_("Class"), row(self.label, self._swap_button)),
        )
        self.form.insertRow(3, self.share)
        self.form.setRowVisible(self.share, False)
        self.classes = ClassRows(workspace, self.form)
        self.swap.triggered.connect(lambda: self.classes.swap())
        self.label.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        top = row(heading(_("Data")), STRETCH, tool_button(open_file, flat=False))
        notes = (self.word_keys, self.skipped, self.merge, self._merged, self.message)
        self.setLayout(column(top, self._name, self.form, *notes))
        watch(self._show_dataset, workspace.dataset.changed)
        for each in (self.skipped, self.merge, self._merged):
            each.hide()
        self.refresh()

    def refresh(self) -> None:
        table, chosen = self.workspace.experiment.table, self.workspace.experiment.selection
        self._worker.cancel()
        rows = ngettext("{count:,} row", "{count:,} rows", len(table)).format(count=len(table))
        self._name.show_lines([f"{table.name} · {rows}"])
        self._name.setToolTip(tooltip(self._name.text()))
        names = [(name, index) for index, name in enumerate(table.column_names)]
        numeric = [
            each
            for each in names
            if table.columns[each[1]].is_numeric or each[1] in chosen.features
        ]
        features = chosen.columns(table)
        plotted = len(features) <= 2 and all(each.is_numeric for each in features)
        self.features[0].set_options(numeric)
        self.features[1].set_options([*numeric, (_("none"), None)])
        for choice, index in zip(self.features, (*chosen.features, None), strict=False):
            choice.show_value(index)
            self.form.setRowVisible(choice, plotted)
        self.form.setRowVisible(self.feature_list, not plotted)
        self.feature_list.show_lines([listing([each.name for each in features])])
        self.feature_list.setToolTip(tooltip(self.feature_list.text()))
        self._count_features(table, chosen, plotted)
        keys = [f"{each.name}: {each.word_key}" for each in features if each.word_numbers]
        keys[_MOST_KEYS:] = ["…"] * (len(keys) > _MOST_KEYS)
        self.word_keys.setText("\n".join(keys))
        self.word_keys.setVisible(bool(keys))
        self.label.set_options(names)
        self.label.show_value(chosen.label)
        for place, symbol in enumerate(self.symbols):
            symbol.setText(self.workspace.notation.feature(place))
        self.classes.show_choice()
        self.swap.setEnabled(not chosen.more)
        self._swap_button.setVisible(not chosen.more)
        self._show_dataset()

    def _count_features(self, table: Table, chosen: Selection, plotted: bool) -> None:
        """Telling ids from features reads every column, so the worker does it."""

        def count(progress: Progress) -> tuple[tuple[int, ...], int]:
            return usable_features(table, chosen), Experiment(table, chosen).feature_count

        def show(found: tuple[tuple[int, ...], int]) -> None:
            self._usable, inputs = found
            share = share_of_features(table, chosen)
            text = ngettext("{count:,} feature", "{count:,} features", inputs)
            if inputs != len(chosen.features):
                text = _("{count:,} features, with one for each word")
            self.share.show_share(share or text.format(count=inputs), bool(share))
            others = {*choosable_features(table, chosen)} - {*chosen.features}
            self.form.setRowVisible(self.share, bool(others) or not plotted)

        self._usable = None
        self.counter.submit(count, show, self.workspace.report)

    def _use_all(self) -> None:
        if usable := self._usable:
            self._set_features(usable)
            now = self.workspace.experiment
            if note := left_out_note(now.table, usable, now.selection.label):
                self.workspace.tell(note)

    def _choose(self) -> None:
        if self._usable:
            now, document = self.workspace.experiment, self.workspace.document
            words = _("Choose features"), _("Tick the columns to learn from")
            choosable = choosable_features(now.table, now.selection)
            captions = {index: _caption(now.table.columns[index]) for index in choosable}
            allowed = range(1, len(captions) + 1)
            dialog = Checklist(self, document, words, captions, now.selection.features, allowed)
            dialog.chosen.connect(self._set_features)
            dialog.open()

    def _set_features(self, features: tuple[int, ...]) -> None:
        self.edit(_("Choose features"), features=features)

    def _show_dataset(self) -> None:
        prepared, experiment = self.workspace.dataset, self.workspace.experiment
        self.complain(prepared.error)
        if prepared.value is None and not prepared.error:
            return
        # The LiveDataset has found the classes by now, so asking again costs nothing.
        chosen = experiment.selection
        found = classes(experiment.table.columns[chosen.label], chosen.merge_labels)
        self._show_merges(found, chosen)
        selected = prepared.value.selected if prepared.value else None
        self.classes.show_found(found, selected)
        skipped = len(selected.skipped) if selected else 0
        text = ngettext("{count:,} row skipped…", "{count:,} rows skipped…", skipped)
        self.skipped.setText(text.format(count=skipped))
        self.skipped.setAccessibleName(self.skipped.text())
        self.skipped.setVisible(skipped > 0)

    def _show_merges(self, found: Classes, chosen: Selection) -> None:
        merges = [
            f"{listing([f'“{each}”' for each in spellings])} → “{name}”"
            for name, spellings in list(found.merged.items())[:3]
        ]
        self._merged.setText("\n".join(merges + ["…"] * (len(found.merged) > len(merges))))
        self._merged.setVisible(bool(merges))
        self.merge.setChecked(chosen.merge_labels)
        self.merge.setVisible(bool(merges) or not chosen.merge_labels)

    def _set_feature(self, place: int, index: int | None) -> None:
        pair = [*self.workspace.experiment.selection.features, None][:2]
        if pair[1 - place] == index:  # the same column twice: the axes trade places
            pair.reverse()
        pair[place] = index
        self._set_features(tuple(each for each in pair if each is not None))

    def _set_label(self, index: int) -> None:
        if index != self.workspace.experiment.selection.label:
            self._regroup(_("Choose the class column"), partial(_with_label, index))

    def _set_merge(self, merge: bool) -> None:
        self._regroup(_("Merge similar labels"), partial(_with_merge, merge))

    def _regroup(self, name: str, choose: Callable[[Table, Selection], Selection]) -> None:
        """Finding a column's classes can be slow, so the worker does it."""
        experiment = self.workspace.experiment

        def work(progress: Progress) -> Selection:
            return choose(experiment.table, experiment.selection)

        def failed(error: InputError) -> None:
            self.refresh()
            self.complain(str(error))

        self._worker.submit(work, lambda chosen: self.edit(name, **vars(chosen)), failed)


def _with_label(index: int, table: Table, chosen: Selection) -> Selection:
    negative, positive = suggest_classes(table, index, chosen.merge_labels)
    # A feature that becomes the class column drops out, or on an axis gives way to a free column.
    taken = (index, *chosen.features)
    usable = [i for i, each in enumerate(table.columns) if each.is_numeric and i not in taken]
    free = iter(
        sorted(usable, key=lambda i: table.columns[i].is_words) * (len(chosen.features) <= 2)
    )
    features = (next(free, None) if i == index else i for i in chosen.features)
    kept = tuple(i for i in features if i is not None) or (chosen.label,)
    return Selection(kept, index, negative, positive, chosen.merge_labels)


def _with_merge(merge: bool, table: Table, chosen: Selection) -> Selection:
    found = classes(table.columns[chosen.label], merge)
    places = (None if name is None else found.index(name) for name in chosen.classes)
    names = list(dict.fromkeys(None if place is None else found.names[place] for place in places))
    negative, positive, *more = names if names[1:] else suggest_classes(table, chosen.label, merge)
    kept = tuple(filter(None, more))
    return replace(chosen, negative=negative, positive=positive, more=kept, merge_labels=merge)


def _caption(column: Column) -> str:
    if words := words_of(column):
        caption = _("{name} ({count} words, a feature each)")
        return caption.format(name=column.name, count=len(words))
    return column.name
