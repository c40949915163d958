"""Opening files, pasted tables and examples. A failure leaves the current work untouched."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from perceptron_gui.data.generator import Recipe
from perceptron_gui.data.options import AmbiguousInput, ReadOptions
from perceptron_gui.data.suggestion import suggest
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files import examples
from perceptron_gui.files.experiment_file import Saved, load
from perceptron_gui.files.second_file import passed_on
from perceptron_gui.files.sources import Source, is_experiment, reading_of
from perceptron_gui.i18n import _
from perceptron_gui.state.document import stamp_of
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.dialogs import file_to_open
from perceptron_gui.ui.generator_dialog import GeneratorDialog
from perceptron_gui.ui.import_dialog import ImportDialog
from perceptron_gui.ui.saver import Saver

_DETECT = ReadOptions()


def first_file(data: QMimeData | None) -> Path | None:
    """Of those that were dropped or pasted."""
    urls = data.urls() if data else []
    return next((Path(url.toLocalFile()) for url in urls if url.isLocalFile()), None)


class Opener(QObject):
    changed = Signal()  # there is another source to import, or none
    misread = Signal()  # there is a notice about a data file, and import options may help

    def __init__(self, workspace: Workspace, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._saver, self._window = workspace, saver, window
        self.worker = QtWorker(self)
        self.last_import: tuple[Source, ReadOptions] | None = None
        self._example: tuple[str, Experiment] | None = ("iris", workspace.experiment)
        self._shown_source: Source | None = None
        self._recipe = Recipe()

    def choose_file(self) -> None:
        if path := file_to_open(self._window, _("Open"), self._workspace.preferences.folder):
            self.open(path)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        self.open(first_file(clipboard.mimeData()) or clipboard.text())

    def open(self, source: Source, options: ReadOptions = _DETECT, again: bool = False) -> None:
        """`again` is for new import options, which keep the settings made so far."""
        path = source if isinstance(source, Path) else None
        if path and is_experiment(path):
            stamp = stamp_of(path)
            self.worker.submit(
                lambda progress: load(path, progress),
                lambda saved: self._adopt(saved, path=path, stamp=stamp),
                self._workspace.report,
            )
            return

        def read(progress: Progress) -> tuple[Experiment, ReadOptions]:
            reading = reading_of(source, options, progress)
            return Experiment(reading.table, suggest(reading.table)), passed_on(options, reading)

        def failed(error: InputError) -> None:
            self._remember((source, options))
            if isinstance(error, AmbiguousInput):
                self.ask_import_options(str(error))
                return
            self._workspace.report(error)
            if path is None or path.is_file():
                self.misread.emit()

        def done(outcome: tuple[Experiment, ReadOptions]) -> None:
            experiment, used = outcome
            if again and source == self._shown_source:
                self._reread(experiment, (source, options), used)
            else:
                self._adopt(Saved(experiment, 0), imported=(source, options), used=used)

        self.worker.submit(read, done, failed)

    def ask_import_options(self, question: str = "") -> None:
        if self.last_import:
            source, options = self.last_import
            dialog = ImportDialog(self._window, source, options, question)
            dialog.chosen.connect(lambda chosen: self.open(source, chosen, again=True))
            dialog.open()

    def open_example(self, key: str) -> None:
        self.worker.cancel()
        self._adopt(examples.load_example(key), example=key)

    def open_blank(self) -> None:
        self.worker.cancel()
        self._adopt(Saved(examples.blank(), 0))

    def ask_recipe(self) -> None:
        dialog = GeneratorDialog(self._window, self._recipe)
        dialog.chosen.connect(self.generate)
        dialog.open()

    def generate(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.worker.submit(
            lambda progress: Saved(examples.generated(recipe, progress), 0),
            self._adopt,
            self._workspace.report,
        )

    def translate_example(self) -> None:
        """Show an example in the current language, at the same update, unless it was changed."""
        document = self._workspace.document
        if (
            self._example is None
            or document.modified
            or document.path
            or document.done
            or document.undone
        ):
            return
        key, old = self._example
        new = examples.load_example(key).experiment
        if old.note != new.note:
            playhead = self._workspace.playback.playhead
            self._example = (key, new)
            document.open(new, playhead=playhead)

    def _adopt(
        self,
        saved: Saved,
        path: Path | None = None,
        stamp: str = "",
        imported: tuple[Source, ReadOptions] | None = None,
        used: ReadOptions | None = None,
        example: str = "",
    ) -> None:
        source = imported[0] if imported and isinstance(imported[0], Path) else None

        document = self._workspace.document
        old_stamp = document.stamp

        def replace_document() -> None:
            if path and document.stamp != old_stamp and document.is_saved_at(path):
                return  # the answer was Save, so the window is newer than what was read
            if opened := path or source:
                self._workspace.preferences.add_recent_file(opened)
            self._example = (example, saved.experiment) if example else None
            self._workspace.document.open(
                saved.experiment,
                playhead=saved.playhead,
                path=path,
                source=source,
                read_options=used,
                stamp=stamp,
                pasted=imported is not None and source is None,
            )
            self._shown_source = imported[0] if imported else None
            self._remember(imported)
            if imported and saved.experiment.table.notes:
                self._workspace.notice.emit(" ".join(saved.experiment.table.notes), False)
                self.misread.emit()

        self._saver.after_settling(replace_document)

    def _reread(
        self, read: Experiment, imported: tuple[Source, ReadOptions], used: ReadOptions
    ) -> None:
        document, table = self._workspace.document, read.table

        def replace_table() -> None:
            now = document.experiment
            self._remember(imported)
            if table.same_as(now.table):
                document.read_options = used
            else:
                same_columns = table.column_names == now.table.column_names
                selection = now.selection if same_columns else read.selection
                document.reread(now.with_data(table=table, selection=selection), used)

        if document.points_edited:
            self._saver.after_settling(replace_table)
        else:
            replace_table()

    def _remember(self, imported: tuple[Source, ReadOptions] | None) -> None:
        self.last_import = imported
        self.changed.emit()
