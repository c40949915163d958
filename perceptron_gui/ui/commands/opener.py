"""Opening files, pasted tables and examples. A failure leaves the current work untouched."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from perceptron_gui.data.generator import Recipe
from perceptron_gui.data.options import DETECT, AmbiguousInput, ReadOptions
from perceptron_gui.data.preparation import Split
from perceptron_gui.data.suggestion import suggest
from perceptron_gui.data.table import Table
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.experiment import Experiment
from perceptron_gui.files import examples
from perceptron_gui.files.experiment_file import load_scenes
from perceptron_gui.files.lesson import Lesson, Scene
from perceptron_gui.files.second_file import SecondFile, passed_on
from perceptron_gui.files.sources import Source, is_experiment, reading_of
from perceptron_gui.i18n import _, paragraph
from perceptron_gui.state import scene_edits
from perceptron_gui.state.document import Document
from perceptron_gui.state.origin import NOWHERE, Origin, stamp_of
from perceptron_gui.state.worker import Work
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import QtWorker
from perceptron_gui.ui.commands.generator_dialog import GeneratorDialog
from perceptron_gui.ui.commands.import_dialog import ImportDialog
from perceptron_gui.ui.commands.saver import Saver
from perceptron_gui.ui.widgets.dialogs import choose, file_to_open


def first_file(data: QMimeData | None) -> Path | None:
    """Of those that were dropped or pasted."""
    urls = data.urls() if data else []
    return next((Path(url.toLocalFile()) for url in urls if url.isLocalFile()), None)


class Opener(QObject):
    changed = Signal()  # there is another source to import, or none

    def __init__(self, workspace: Workspace, saver: Saver, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._saver, self._window = workspace, saver, window
        self.worker = QtWorker(self)
        self.last_import = NOWHERE  # which may have failed
        self._recipe = Recipe()

    def choose_file(self) -> None:
        if path := file_to_open(self._window, _("Open"), self._workspace.preferences.folder):
            self.open(path)

    def paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        self.open(first_file(clipboard.mimeData()) or clipboard.text())

    def open(self, source: Source, options: ReadOptions = DETECT, again: bool = False) -> None:
        """`again` is for new import options, which keep the settings made so far."""
        path = source if isinstance(source, Path) else None
        if path and is_experiment(path):
            origin = Origin(path, stamp_of(path))
            self.worker.submit(
                partial(load_scenes, path),
                partial(self._adopt, origin=origin),
                self._workspace.report,
            )
            return
        asked = Origin(source=source, options=options)

        def read(progress: Progress) -> tuple[Experiment, ReadOptions]:
            reading = reading_of(source, options, progress)
            selection = suggest(reading.table, lone_class=True)
            return Experiment(reading.table, selection), passed_on(options, reading)

        def failed(error: InputError) -> None:
            self._remember(asked)
            if isinstance(error, AmbiguousInput):
                self.ask_import_options(str(error))
                return
            self._workspace.report(error)
            if path is None or path.is_file():
                self._workspace.options_offered.emit(self.ask_import_options, False)

        def done(outcome: tuple[Experiment, ReadOptions]) -> None:
            (experiment, settled), document = outcome, self._workspace.document
            if again and source == document.origin.source and not document.is_lesson:
                self._reread(experiment, asked, settled)
            else:
                self._adopt_new(experiment, asked, settled)

        self.worker.submit(read, done, failed)

    def ask_import_options(self, question: str = "") -> None:
        if (source := self.last_import.source) is not None:
            options = self.last_import.options
            dialog = ImportDialog(self._window, source, options, question)
            dialog.chosen.connect(lambda chosen: self.open(source, chosen, again=True))
            dialog.open()

    def choose_test_file(self) -> None:
        if path := file_to_open(self._window, _("Test rows"), self._workspace.preferences.folder):
            self.open_test_file(SecondFile(path, self._workspace.document.read_options))

    def open_test_file(self, file: SecondFile) -> None:
        workspace = self._workspace

        def ask(question: str = "") -> None:
            dialog = ImportDialog(self._window, file.path, file.given, question)
            dialog.chosen.connect(
                lambda given: self.open_test_file(SecondFile(file.path, given=given))
            )
            dialog.open()

        def failed(error: InputError) -> None:
            if isinstance(error, AmbiguousInput):
                ask(str(error))
            else:
                workspace.report(error)
                workspace.options_offered.emit(ask, True)

        def done(table: Table) -> None:
            changes = {"split": Split.FILE, "test_table": table}
            workspace.document.edit(_("Test split"), Experiment.with_preparation, **changes)
            if table.notes:
                workspace.tell(paragraph(*table.notes))
                workspace.options_offered.emit(ask, True)

        self.worker.submit(partial(file.test_table, workspace.experiment), done, failed)

    def open_example(self, key: str) -> None:
        self.worker.cancel()
        self._adopt(examples.built_in_scenes(key), Origin(example=key))

    def open_blank(self) -> None:
        self.worker.cancel()
        self._adopt_new(examples.blank())

    def ask_recipe(self) -> None:
        dialog = GeneratorDialog(self._window, self._recipe)
        dialog.chosen.connect(self.generate)
        dialog.open()

    def generate(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self.open_made(partial(examples.generated, recipe))

    def open_made(self, work: Work[Experiment]) -> None:
        self.worker.submit(work, self._adopt_new, self._workspace.report)

    def translate_example(self) -> None:
        """Show an example in the current language, at the same update, unless it was changed."""
        document = self._workspace.document
        origin = document.origin
        if origin.example and not (document.done or document.undone):
            new, playback = examples.built_in_scenes(origin.example), self._workspace.playback
            if new[document.place].experiment.note != document.experiment.note:
                unit, place = playback.unit, playback.place
                document.open_scenes(new, origin, document.place)
                playback.set_unit(unit)
                playback.seek(*place)

    def _adopt_new(
        self, experiment: Experiment, origin: Origin = NOWHERE, options: ReadOptions = DETECT
    ) -> None:
        """Points that bring no rule of their own take the chosen textbook's."""
        experiment = experiment.with_book(self._workspace.preferences.book)
        self._adopt((Scene(experiment, options=options),), origin)

    def _adopt(self, scenes: Lesson, origin: Origin = NOWHERE) -> None:
        document, before = self._workspace.document, self._workspace.document.origin

        def take(put: Callable[[Document, Lesson], None]) -> None:
            if origin.file:
                self._workspace.preferences.add_recent_file(origin.file)
            put(document, scenes)
            self._remember(origin)
            if origin.source and (notes := scenes[0].experiment.table.notes):
                self._workspace.tell(paragraph(*notes))
                self._workspace.options_offered.emit(self.ask_import_options, False)

        def replace_document() -> None:
            # If the answer was Save, the window is newer than what was read.
            if document.origin is before or not document.origin.is_saved_at(origin.path):
                take(partial(Document.open_scenes, origin=origin))

        leave = partial(self._saver.after_offering_save, replace_document)
        if document.is_lesson and not document.is_built_in_lesson and len(scenes) == 1:
            question = _("A lesson is open. Where should “{name}” go?").format(name=scenes[0].name)
            ways: dict[str, Callable[[], object]] = {
                _("In a new scene"): partial(take, scene_edits.add),
                _("In this scene"): partial(take, scene_edits.substitute),
                _("Close the lesson"): leave,
            }
            just_added = not document.experiment.note
            choose(self._window, question, ways, usual=int(just_added))
        else:
            leave()

    def _reread(self, read: Experiment, origin: Origin, options: ReadOptions) -> None:
        document, table = self._workspace.document, read.table

        def replace_table() -> None:
            now = document.experiment
            self._remember(origin)
            same_columns = table.column_names == now.table.column_names
            selection = now.selection if same_columns else read.selection
            document.reread(now.with_data(table=table, selection=selection), options)

        if document.points_edited:
            self._saver.after_offering_save(replace_table)
        else:
            replace_table()

    def _remember(self, origin: Origin) -> None:
        self.last_import = origin
        self.changed.emit()
