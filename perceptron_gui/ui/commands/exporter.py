"""The Export commands: ask where, capture the moment, and write it on a worker."""

import csv
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from perceptron_gui.data.preparation import Dataset
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.files.atomic import is_among, write_bytes
from perceptron_gui.files.pages.forms import save_page
from perceptron_gui.files.pages.html import rich_text
from perceptron_gui.files.pages.markdown import markdown
from perceptron_gui.files.pages.page import Page
from perceptron_gui.files.report import write_report
from perceptron_gui.files.run_table import MAX_EXPORTED_ROWS, RunTable, Style
from perceptron_gui.files.runs_csv import write_runs
from perceptron_gui.files.second_file import SecondFile
from perceptron_gui.files.sheets import Sheets, export_sheets, keys_path
from perceptron_gui.files.spreadsheet import clipboard_text
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.learning.runs.snapshot import Snapshot
from perceptron_gui.state.preferences import Overlay
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker, watch
from perceptron_gui.ui.canvas.offscreen import OffscreenCanvas
from perceptron_gui.ui.canvas.plot import Plot
from perceptron_gui.ui.commands.predictions import Predictions
from perceptron_gui.ui.commands.saver import suggested_path
from perceptron_gui.ui.commands.sheets_dialog import SheetsDialog
from perceptron_gui.ui.commands.whole_run import illustrated_solution, write_animation
from perceptron_gui.ui.widgets.dialogs import confirm, file_to_open, file_to_save, may_write
from perceptron_gui.ui.widgets.figure import SHARPNESS, Figure, Illustrated, png
from perceptron_gui.ui.widgets.theme import LIGHT, colors


class Exporter(QObject):
    def __init__(self, workspace: Workspace, window: QWidget, canvas: Callable[[], Plot]) -> None:
        super().__init__(window)
        self._workspace, self._window, self._canvas = workspace, window, canvas
        self.worker = QtWorker(self)
        watch(self._drop_offscreen, self.worker.busy_changed)
        self._offscreen: OffscreenCanvas | None = None

    def copy_picture(self) -> None:
        if self._picture_ready():
            QGuiApplication.clipboard().setImage(self._figure().image(SHARPNESS))
            self._drop_offscreen(False)
            self._workspace.tell(_("The picture is on the clipboard."))

    def save_png(self) -> None:
        if path := self._destination(".png", _("PNG pictures"), self._picture_ready):
            image = self._figure().image(SHARPNESS)
            self._write(path, lambda progress: write_bytes(path, png(image)))

    def save_svg(self) -> None:
        if path := self._destination(".svg", _("SVG pictures"), self._picture_ready):
            drawing = self._figure().svg()
            self._write(path, lambda progress: write_bytes(path, drawing))

    def save_gif(self) -> None:
        if not (path := self._destination(".gif", _("GIF animations"))):
            return
        run, kept = self._moment()[0].run, self._workspace.experiment.kept
        previous = Overlay.PREVIOUS in self._workspace.preferences.overlays
        self._write(path, partial(write_animation, path, run, kept, self._copy_canvas(), previous))

    def copy_updates(self, style: Style | None = None) -> None:
        """With no style, as cells to paste into a spreadsheet."""
        if not self._ready():
            return
        table, last = self._listed()

        def write(progress: Progress) -> str:
            text = table.text(style or Style.CSV, last, progress)
            return text if style else clipboard_text(csv.reader(text.splitlines()))

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.tell(_("Rows 0 to {last:,} are on the clipboard.").format(last=last))

        self.worker.submit(write, done, self._workspace.report)

    def save_updates(self, style: Style) -> None:
        if path := self._destination("-table" + style.suffix, _("Tables")):
            table, last = self._listed()

            def write(progress: Progress) -> str:
                table.export(path, style, last, progress)
                return _("It holds rows 0 to {last:,}.").format(last=last)

            self._write(path, write)

    def copy_solution(self) -> None:
        if not self._ready():
            return
        solve = self._solver()

        def write(progress: Progress) -> tuple[str, str]:
            page = solve(progress)
            return rich_text(page), markdown(page, pictures=False)

        def done(forms: tuple[str, str]) -> None:
            content = QMimeData()
            content.setHtml(forms[0])
            content.setText(forms[1])
            QGuiApplication.clipboard().setMimeData(content)
            self._workspace.tell(_("The worked solution is on the clipboard."))

        self.worker.submit(write, done, self._workspace.report)

    def save_solution(self, suffix: str) -> None:
        if not (path := self._destination("-solution" + suffix, _("Worked solution"))):
            return
        solve = self._solver()

        def write(progress: Progress) -> str:
            beside = save_page(path, solve(progress), suffix)
            remark = _("Keep its picture, “{name}”, in the same folder.")
            return paragraph(*(remark.format(name=name) for name in beside))

        self._write(path, write)

    def save_predictions(self) -> None:
        title = _("Choose the file whose rows to classify")
        folder = self._workspace.preferences.folder
        if not self._ready() or not (source := file_to_open(self._window, title, folder)):
            return
        if path := self._destination("-predictions.csv", _("Tables"), other_source=source):
            workspace = self._workspace
            outcome, dataset = workspace.shown.outcome, self._moment()[1]
            assert outcome, "_ready() comes first"
            Predictions(
                workspace, self._window, self.worker, path, workspace.experiment, outcome, dataset
            ).export(SecondFile(source, workspace.document.read_options))

    def save_report(self) -> None:
        if not (path := self._destination("-report.html", _("Web pages"))):
            return
        (now, dataset), workspace = self._moment(), self._workspace
        playhead = workspace.playback.snapshot
        experiment, evaluation = workspace.experiment, workspace.evaluator.evaluation
        image = self._copy_canvas(for_page=True).figure.image(SHARPNESS)

        def write(progress: Progress) -> None:
            picture = (png(image), now.number)
            write_report(path, experiment, dataset, playhead or now, picture, evaluation, progress)

        self._write(path, write)

    def save_runs(self) -> None:
        repeater = self._workspace.repeater
        reason = _("There are no runs to export yet. Press Repeat in the Many runs tab.")
        path = self._destination(
            "-runs.csv",
            _("Tables"),
            lambda: self._is_free() and self._check(repeater.value, reason),
        )
        if path and (value := repeater.value):
            self._write(path, lambda progress: write_runs(path, value.runs, progress))

    def ask_sheets(self) -> None:
        dialog = SheetsDialog(self._window, self._workspace.experiment)
        dialog.accepted.connect(lambda: self._save_sheets(dialog.sheets, dialog.suffix.value))
        dialog.open()

    def _save_sheets(self, sheets: Sheets, suffix: str) -> None:
        workspace, window = self._workspace, self._window
        if not self._is_free():
            return
        suggestion = workspace.preferences.folder / f"sheets{suffix}"
        path = file_to_save(window, _("Export"), suggestion, _("Practice sheets"))
        if path and may_write(window, keys := keys_path(path)):
            news = _("Exported “{name}”. The keys are in “{keys}”.")
            self.worker.submit(
                partial(export_sheets, path, sheets),
                lambda seeds: workspace.tell(news.format(name=path.name, keys=keys.name)),
                workspace.report,
            )

    def _ready(self) -> bool:
        workspace = self._workspace
        workspace.playback.pause()
        reason = workspace.error or _("It is still being prepared. Try again in a moment.")
        return self._is_free() and self._check(
            workspace.shown.outcome and self._canvas().picture.snapshot,
            _("There is no run to export yet. {reason}").format(reason=reason),
        )

    def _picture_ready(self) -> bool:
        if (tab := self._illustrated_tab()) is None:
            return self._ready()
        reason = _("This tab has no picture yet. Export it once its results are shown.")
        return self._is_free() and self._check(tab.picture_parts(), reason)

    def _is_free(self) -> bool:
        reason = _("Another export is under way. Wait for it, or cancel it.")
        return self._check(not self.worker.busy, reason)

    def _check(self, ready: object, otherwise: str) -> bool:
        if not ready:
            self._workspace.report(InputError(otherwise))
        return bool(ready)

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

    def _listed(self) -> tuple[RunTable, int]:
        """The window's table and its last row; before any step, all that is known of the run."""
        playback, (now, dataset) = self._workspace.playback, self._moment()
        table = RunTable(now.run, dataset, self._workspace.notation, playback.unit)
        if playback.furthest > MAX_EXPORTED_ROWS:
            return table, playback.playhead or playback.furthest
        return table, playback.furthest or table.length

    def _solver(self) -> Callable[[Progress], Page]:
        (now, dataset), workspace = self._moment(), self._workspace
        given = workspace.experiment, dataset, now.run, workspace.playback.unit
        return partial(illustrated_solution, *given, self._copy_canvas(for_page=True))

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
            question = _("“{name}” is your source data. Replace it with this export?")
            if not confirm(self._window, question.format(name=path.name)):
                return None
        # Something may have finished opening while the dialogs were up.
        return path if path and ready() else None

    def _is_source(self, path: Path, other_source: Path | None) -> bool:
        now = self._workspace.experiment
        tables = (now.table, now.preparation.test_table)
        same_name = path.exists() and path.name in (t.name for t in tables if t is not None)
        return same_name or is_among(
            path, (self._workspace.document.origin.data_file, other_source)
        )

    def _copy_canvas(self, for_page: bool = False) -> OffscreenCanvas:
        """A page is white, and may be printed."""
        self._offscreen = OffscreenCanvas(self._canvas(), LIGHT if for_page else colors())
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
