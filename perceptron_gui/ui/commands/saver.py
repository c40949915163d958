"""Saving the experiment, and asking before unsaved work is discarded."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QWidget

from perceptron_gui.errors import InputError, Progress
from perceptron_gui.files.experiment_file import SUFFIX, save_scenes
from perceptron_gui.i18n import _
from perceptron_gui.state.origin import stamp_of
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.widgets.dialogs import Answer, ask, file_to_save


def suggested_path(workspace: Workspace, ending: str) -> Path:
    """A name like the experiment's, beside its file."""
    if known := workspace.document.origin.file:
        return known.with_name(known.stem + ending)
    name = re.sub(r'[\\/:*?"<>|\s]+', " ", workspace.document.name).strip()
    return workspace.preferences.folder / (name[:80] + ending)


class Saver(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self.worker = QtWorker(self)
        self._waiting: Callable[[], None] | None = None

    def save(self) -> None:
        document = self._workspace.document
        answer, question = Answer.Yes, ""
        if document.origin.file_was_changed and not self.worker.busy:
            question = _(
                "Another window or program has changed “{name}”. Replace those changes with "
                "yours?\n\nChoose No to keep both, and save yours under another name."
            )
        elif document.origin.path and document.has_other_points:
            question = _(
                "The run that you opened has other points than “{name}”. Replace those in the "
                "file?\n\nChoose No to keep both, and save these under another name."
            )
        if question:
            question = question.format(name=document.name)
            answer = ask(self._window, question, Answer.Yes | Answer.No | Answer.Cancel, Answer.No)
        if document.origin.path and answer == Answer.Yes:
            self.save_to(document.origin.path)
        elif answer != Answer.Cancel:
            self.save_as()

    def save_as(self) -> None:
        suggestion = suggested_path(self._workspace, SUFFIX)
        if path := file_to_save(self._window, _("Save"), suggestion, _("Experiments")):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        self._after_edits(partial(self._write, path))

    def _write(self, path: Path) -> None:
        workspace, self._waiting = self._workspace, None
        if self.worker.busy:
            workspace.report(
                InputError(_("The last save is still under way. Try again when it ends."))
            )
            return
        workspace.document.keep_view()
        scenes = workspace.document.scenes

        def write(progress: Progress) -> str:
            save_scenes(path, scenes, progress)
            return stamp_of(path)

        def done(stamp: str) -> None:
            workspace.document.mark_saved(scenes, path, stamp)
            workspace.preferences.add_recent_file(path)
            workspace.tell(_("Saved “{name}”.").format(name=path.name))
            if waiting := self._waiting:
                self._waiting = None
                self.after_offering_save(waiting)

        self.worker.submit(write, done, workspace.report)

    def after_offering_save(self, proceed: Callable[[], None]) -> None:
        """Call `proceed` once nothing would be lost: now, after a save, or never."""
        self._after_edits(partial(self._offer_save, proceed))

    def _offer_save(self, proceed: Callable[[], None]) -> None:
        document = self._workspace.document
        document.keep_view()
        if (document.modified or document.origin.file_is_gone) and not self.worker.busy:
            question = _("Save the changes to “{name}”?")
            if document.origin.recovered:
                question = _("Unsaved changes to “{name}” were recovered after a crash. Save them?")
            elif document.origin.file_is_gone:
                question = _("“{name}” has been moved or deleted. Save what is in this window?")
            answers = Answer.Save | Answer.Discard | Answer.Cancel
            answer = ask(self._window, question.format(name=document.name), answers, Answer.Save)
            if answer == Answer.Save:
                self.save()
            if answer != Answer.Discard and not self.worker.busy:
                return
        if self.worker.busy:
            self._waiting = proceed
        else:
            proceed()

    def _after_edits(self, call: Callable[[], None]) -> None:
        """A field hands over what was typed in it when it loses the focus."""
        if isinstance(focus := self._window.focusWidget(), QLineEdit | QAbstractSpinBox):
            focus.clearFocus()
        self._workspace.editor.after(call)
