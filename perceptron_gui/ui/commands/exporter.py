"""The Export commands: ask where, capture the moment, and write it on a worker."""

import csv
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import Cancelled, InputError, Progress, part
from perceptron_gui.files.animation import Pixels, sampled_updates, write_gif
from perceptron_gui.files.atomic import atomic_write, is_among
from perceptron_gui.files.full_report import write_report
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.files.spreadsheet import clipboard_text
from perceptron_gui.files.update_table import (
    MAX_EXPORTED_UPDATES,
    Style,
    export_updates,
    updates_text,
)
from perceptron_gui.i18n import _
from perceptron_gui.learning.replay import Replay
from perceptron_gui.learning.run import Run, Runner
from perceptron_gui.learning.snapshot import Snapshot, snapshot
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, on_gui_thread, watch
from perceptron_gui.ui.canvas.follower import Follower
from perceptron_gui.ui.canvas.pictures import OffscreenCanvas
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.commands.dialogs import Answer, ask, file_to_open, file_to_save
from perceptron_gui.ui.commands.predictions import Predictions
from perceptron_gui.ui.commands.saver import suggested_path
from perceptron_gui.ui.widgets.figure import Figure, Illustrated, png, rgb

_SHARPNESS = 2


class Exporter(QObject):
    def __init__(self, workspace: Workspace, window: QWidget, canvas: Callable[[], Plot]) -> None:
        super().__init__(window)
        self._workspace, self._window, self._canvas = workspace, window, canvas
        self.worker = QtWorker(self)
        watch(self._drop_offscreen, self.worker.busy_changed)
        self._offscreen: OffscreenCanvas | None = None

    def copy_picture(self) -> None:
        if self._picture_ready():
            QGuiApplication.clipboard().setImage(self._figure().image(_SHARPNESS))
            self._drop_offscreen(False)
            self._workspace.tell(_("The picture is on the clipboard."))

    def save_png(self) -> None:
        if path := self._destination(".png", _("PNG pictures"), self._picture_ready):
            image = self._figure().image(_SHARPNESS)
            self._write(path, lambda progress: _write_bytes(path, png(image)))

    def save_svg(self) -> None:
        if path := self._destination(".svg", _("SVG pictures"), self._picture_ready):
            drawing = self._figure().svg()
            self._write(path, lambda progress: _write_bytes(path, drawing))

    def save_gif(self) -> None:
        if not (path := self._destination(".gif", _("GIF animations"))):
            return
        now, offscreen = self._moment()[0], self._copy_canvas()
        scene = replace(offscreen.picture, best=None, last=None)
        with_previous = Overlay.PREVIOUS in self._workspace.preferences.overlays
        follower = Follower(offscreen)

        def frame(moment: Snapshot) -> Pixels:
            if offscreen is not self._offscreen:
                raise Cancelled
            previous = moment.previous if with_previous else None
            offscreen.show_scene(replace(scene, snapshot=moment, previous=previous))
            follower.follow(moment)
            return rgb(offscreen.figure.image())

        def write(progress: Progress) -> None:
            replay = Replay(_whole_run(now.run, part(progress, 0, 3)))
            numbers, frames = sampled_updates(replay.run.updates), list[Pixels]()
            for number in numbers:
                part(progress, 1, 3)(len(frames) / len(numbers))
                frames.append(on_gui_thread(partial(frame, snapshot(replay, number))))
            write_gif(path, frames, part(progress, 2, 3))

        self._write(path, write)

    def copy_updates(self, style: Style | None = None) -> None:
        """With no style, as cells to paste into a spreadsheet."""
        if not self._ready():
            return
        (now, dataset), last = self._moment(), self._last_listed()

        def done(text: str) -> None:
            cells = text if style else clipboard_text(csv.reader(text.splitlines()))
            QGuiApplication.clipboard().setText(cells)
            self._workspace.tell(_("Updates 0 to {last:,} are on the clipboard.").format(last=last))

        self.worker.submit(
            lambda progress: updates_text(
                now.run, dataset, style or Style.CSV, progress, last=last
            ),
            done,
            self._workspace.report,
        )

    def save_updates(self, style: Style) -> None:
        if path := self._destination("-updates" + style.suffix, _("Tables")):
            (now, dataset), last = self._moment(), self._last_listed()

            def write(progress: Progress) -> str:
                export_updates(path, now.run, dataset, style, progress, last=last)
                return _("It holds updates 0 to {last:,}.").format(last=last)

            self._write(path, write)

    def save_predictions(self) -> None:
        title, folder = (
            _("Choose the file whose rows to classify"),
            self._workspace.preferences.folder,
        )
        if not self._ready() or not (source := file_to_open(self._window, title, folder)):
            return
        if path := self._destination("-predictions.csv", _("Tables"), other_source=source):
            workspace = self._workspace
            Predictions(
                workspace, self._window, self.worker, path, workspace.experiment, *self._moment()
            ).export(SecondFile(source, workspace.document.read_options))

    def save_report(self) -> None:
        if not (path := self._destination("-report.html", _("Web pages"))):
            return
        (now, dataset), workspace = self._moment(), self._workspace
        playhead = workspace.playback.snapshot
        experiment, evaluation = workspace.experiment, workspace.evaluator.evaluation
        image = self._copy_canvas().figure.image(_SHARPNESS)

        def write(progress: Progress) -> None:
            picture = (png(image), now.number)
            write_report(path, experiment, dataset, playhead or now, picture, evaluation, progress)

        self._write(path, write)

    def _ready(self) -> bool:
        workspace = self._workspace
        workspace.playback.pause()
        return self._free_and(
            bool(workspace.playback.snapshot and self._canvas().picture.snapshot),
            _("There is no run to export yet. {reason}").format(reason=workspace.error),
        )

    def _picture_ready(self) -> bool:
        if (tab := self._illustrated_tab()) is None:
            return self._ready()
        reason = _("This tab has no picture yet. Export it once its results are shown.")
        return self._free_and(bool(tab.picture_parts()), reason)

    def _free_and(self, ready: bool, otherwise: str) -> bool:
        if self.worker.busy:
            ready, otherwise = False, _("Another export is under way. Wait for it, or cancel it.")
        if not ready:
            self._workspace.report(InputError(otherwise))
        return ready

    def _illustrated_tab(self) -> Illustrated | None:
        return next(filter(QWidget.isVisible, self._window.findChildren(Illustrated)), None)

    def _figure(self) -> Figure:
        """The picture of the tab in view, or else the canvas."""
        tab = self._illustrated_tab()
        return Figure.stacked(tab.picture_parts()) if tab else self._copy_canvas().figure

    def _moment(self) -> tuple[Snapshot, Dataset]:
        now, dataset = self._workspace.shown.snapshot, self._workspace.dataset.value
        assert now and dataset, "_ready() comes first"
        return now, dataset

    def _last_listed(self) -> int:
        """What the window's table lists; before any step, all that is known of the run."""
        playback = self._workspace.playback
        if playback.furthest > MAX_EXPORTED_UPDATES:
            return playback.playhead or playback.furthest
        return playback.furthest or self._moment()[0].run.updates

    def _destination(
        self,
        ending: str,
        kind: str,
        ready: Callable[[], bool] | None = None,
        other_source: Path | None = None,
    ) -> Path | None:
        ready = ready or self._ready
        if not ready():
            return None
        suggestion = suggested_path(self._workspace, ending)
        if other_source:
            suggestion = other_source.with_name(other_source.stem + ending)
        path = file_to_save(self._window, _("Export"), suggestion, kind)
        if path and self._is_source(path, other_source):
            question = _("“{name}” is your source data. Replace it with this export?").format(
                name=path.name
            )
            if ask(self._window, question, Answer.Yes | Answer.No, Answer.No) != Answer.Yes:
                return None
        # Something may have finished opening while the dialogs were up.
        return path if path and ready() else None

    def _is_source(self, path: Path, other_source: Path | None) -> bool:
        same_name = path.exists() and path.name == self._workspace.experiment.table.name
        return same_name or is_among(
            path, (self._workspace.document.origin.data_file, other_source)
        )

    def _copy_canvas(self) -> OffscreenCanvas:
        self._offscreen = OffscreenCanvas(self._canvas())
        return self._offscreen

    def _drop_offscreen(self, busy: bool) -> None:
        if self._offscreen and not busy:
            self._offscreen.deleteLater()
            self._offscreen = None

    def _write(self, path: Path, write: Callable[[Progress], str | None]) -> None:
        """`write` may return a sentence about what it wrote."""

        def done(remark: str | None) -> None:
            news = _("Exported “{name}”. {remark}").format(name=path.name, remark=remark or "")
            self._workspace.tell(news.strip())

        self.worker.submit(write, done, self._workspace.report)


def _whole_run(run: Run, progress: Progress) -> Run:
    if run.finished:
        return run
    return Runner(run.problem, run.training, run).finish(progress)


def _write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)
