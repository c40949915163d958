"""The menu bar."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QInputDialog, QMenu, QMenuBar, QWidget

from perceptron_gui.data.limits import MAX_ROWS
from perceptron_gui.files.examples import examples, lessons
from perceptron_gui.files.run_table import Style
from perceptron_gui.i18n import LANGUAGES, _
from perceptron_gui.state.picking import pick
from perceptron_gui.state.preferences import SYSTEM
from perceptron_gui.ui.app import help
from perceptron_gui.ui.app.views import Views
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import action, literal

Keys = QKeySequence.StandardKey


class Menus(QMenuBar):
    def __init__(self, window: QWidget, views: Views) -> None:
        super().__init__()
        self._window, self._workspace, self._views = window, views.workspace, views
        self._file_menu(self.addMenu(_("&File")))
        self._edit_menu(self.addMenu(_("&Edit")))
        self._examples_menu(self.addMenu(_("E&xamples")))
        self._training_menu(self.addMenu(_("&Training")))
        self._lesson_menu(self.addMenu(_("&Lesson")))
        self._view_menu(self.addMenu(_("&View")))
        self._help_menu(self.addMenu(_("&Help")))

    @property
    def commands(self) -> list[QAction]:
        every = (each for menu in self.findChildren(QMenu) for each in menu.actions())
        return [each for each in every if each.text()]

    def _add(
        self, menu: QMenu, text: str, run: Callable[[], object], keys: str | Keys = ""
    ) -> QAction:
        result = action(self, text, run, keys)
        menu.addAction(result)
        return result

    def _file_menu(self, menu: QMenu) -> None:
        opener, saver = self._views.opener, self._views.saver
        self._add(menu, _("New blank canvas"), opener.open_blank, Keys.New)
        menu.addAction(self._views.open_file)
        self._recent = menu.addMenu(_("Recent files"))
        menu.aboutToShow.connect(self._list_recent_files)
        menu.addAction(self._views.import_options)
        menu.addSeparator()
        self._add(menu, _("Save"), saver.save, Keys.Save)
        self._add(menu, _("Save as…"), saver.save_as, "Ctrl+Shift+S")
        self._export_menu(menu.addMenu(_("Export")))
        menu.addSeparator()
        self._add(menu, _("Quit"), self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _list_recent_files(self) -> None:
        self._recent.clear()
        for path in self._workspace.preferences.recent_files:
            text = literal(f"{path.name}  —  {path.parent}")
            self._recent.addAction(
                action(self._recent, text, partial(self._views.opener.open, path))
            )
        self._recent.setEnabled(not self._recent.isEmpty())

    def _export_menu(self, menu: QMenu) -> None:
        exporter = self._views.exporter
        for suffix, name in ((".html", "HTML"), (".md", "Markdown"), (".tex", "LaTeX")):
            text = _("Worked solution as {style}…").format(style=name)
            self._add(menu, text, partial(exporter.save_solution, suffix))
        menu.addSeparator()
        self._add(menu, _("Picture as PNG…"), exporter.save_png)
        self._add(menu, _("Picture as SVG…"), exporter.save_svg)
        self._add(menu, _("Run as animated GIF…"), exporter.save_gif)
        menu.addSeparator()
        for style, name in _styles():
            self._add(
                menu,
                _("Table of steps as {style}…").format(style=name),
                partial(exporter.save_updates, style),
            )
        menu.addSeparator()
        self._add(menu, _("Predictions for another file…"), exporter.save_predictions)
        self._add(menu, _("Many runs as CSV…"), exporter.save_runs)
        self._add(menu, _("Report as HTML…"), exporter.save_report)
        self._add(menu, _("Practice sheets…"), exporter.ask_sheets)

    def _edit_menu(self, menu: QMenu) -> None:
        document, exporter = self._workspace.document, self._views.exporter
        after = self._workspace.editor.after
        self._undo = self._add(menu, _("Undo"), partial(after, document.undo), Keys.Undo)
        self._redo = self._add(
            menu, _("Redo"), partial(after, document.redo), "Ctrl+Shift+Z Ctrl+Y"
        )
        self._undo.setIconText(_("Undo"))
        self._redo.setIconText(_("Redo"))
        watch(self._name_undo_steps, document.changed)
        self._name_undo_steps()
        menu.addSeparator()
        self._add(menu, _("Copy the worked solution"), exporter.copy_solution, "Ctrl+Shift+W")
        self._add(menu, _("Copy the picture"), exporter.copy_picture, "Ctrl+Shift+C")
        copies = menu.addMenu(_("Copy the table of steps as"))
        for style, name in _styles():
            self._add(copies, name, partial(exporter.copy_updates, style))
        self._add(menu, _("Paste a table"), self._views.opener.paste, Keys.Paste)
        menu.addSeparator()
        menu.addActions(self._views.train.toolbar.modes)
        menu.addSeparator()
        self._note = self._add(menu, _("Note…"), self._views.note.edit)

    def _name_undo_steps(self) -> None:
        document = self._workspace.document
        for command, steps in ((self._undo, document.done), (self._redo, document.undone)):
            command.setText(command.iconText() + (f" {literal(steps[-1].name)}" if steps else ""))
            command.setEnabled(bool(steps))

    def _examples_menu(self, menu: QMenu) -> None:
        opener = self._views.opener
        for example in examples():
            self._add(menu, literal(example.title), partial(opener.open_example, example.key))
        menu.addSeparator()
        self._add(menu, _("Random points…"), opener.ask_recipe)

    def _training_menu(self, menu: QMenu) -> None:
        train = self._views.train
        menu.addActions(train.transport.commands)
        menu.addSeparator()
        menu.addActions(train.transport.units.actions())
        menu.addSeparator()
        self._add(menu, _("Faster"), partial(train.transport.change_speed, 1), "]")
        self._add(menu, _("Slower"), partial(train.transport.change_speed, -1), "[")
        menu.addSeparator()
        self._add(menu, _("Go to the best line"), train.headline.go_to_best, "B")
        self._add(menu, _("Pick a point by its row…"), self._pick_by_row, "K")
        self._add(menu, _("Clear the hand picks"), self._views.training.clear_picks)
        menu.addSeparator()
        menu.addAction(train.compare.pin)
        menu.addSeparator()
        self._add(menu, _("Practise on these points"), self._workspace.practice.start)
        self._add(menu, _("Practise on a new problem"), self._views.problems.open_next)

    def _lesson_menu(self, menu: QMenu) -> None:
        bar = self._views.lesson
        for key, title in lessons().items():
            self._add(menu, title, partial(self._views.opener.open_example, key))
        menu.addSeparator()
        menu.addActions([bar.previous, bar.next])
        menu.addSeparator()
        menu.addActions([*bar.edits, self._note])
        bar.menu.insertAction(bar.earlier, self._note)

    def _view_menu(self, menu: QMenu) -> None:
        views, preferences = self._views, self._workspace.preferences
        canvas = views.train.canvas
        for index in range(views.tabs.bar.count()):
            show = partial(views.turn_to, index)
            self._add(menu, views.tabs.bar.tabText(index), show, f"Ctrl+{index + 1}")
        menu.addActions(views.arrangement.switches)
        menu.addSeparator()
        menu.addAction(views.train.toolbar.fit)
        self._add(menu, _("Fit the line too"), canvas.fit_with_line, "L")
        self._add(menu, _("Zoom in"), partial(canvas.zoom, 1.4), "+ =")
        self._add(menu, _("Zoom out"), partial(canvas.zoom, 1 / 1.4), "-")
        menu.addMenu(_("Show")).addActions(views.train.overlays.all)
        menu.addSeparator()
        toggle = partial(preferences.set_presenting, not preferences.presenting)
        presenting = self._add(
            menu, _("Presentation mode"), toggle, "F5 Esc" if preferences.presenting else "F5"
        )
        presenting.setCheckable(True)
        presenting.setChecked(preferences.presenting)
        self._look_menu(menu.addMenu(_("Theme")), "theme", {"light": _("Light"), "dark": _("Dark")})
        # In both languages, for those who cannot read the current one.
        self._look_menu(menu.addMenu("Language / 语言"), "language", LANGUAGES)

    def _look_menu(self, menu: QMenu, key: str, choices: dict[str, str]) -> None:
        preferences, group = self._workspace.preferences, QActionGroup(menu)
        for choice, text in {SYSTEM: _("Follow the system"), **choices}.items():
            each = group.addAction(
                self._add(menu, text, partial(preferences.set_look, key, choice))
            )
            each.setCheckable(True)
            each.setChecked(preferences.look(key) == choice)

    def _help_menu(self, menu: QMenu) -> None:
        window = self._window
        self._add(
            menu, _("The perceptron"), partial(help.show_algorithm, window, self._workspace), "F1"
        )
        self._add(menu, _("Keyboard shortcuts"), lambda: help.show_shortcuts(window, self.commands))
        about = self._add(menu, _("About"), partial(help.show_about, window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _pick_by_row(self) -> None:
        workspace, title = self._workspace, _("Pick a point by its row…")
        row, given = QInputDialog.getInt(
            self._window, title, _("Row of the point:"), 1, 1, MAX_ROWS
        )
        if given and (dataset := workspace.dataset.value):
            points = np.flatnonzero(dataset.selected.rows[dataset.train_index] == row - 1)
            if why := pick(workspace, points.tolist()):
                self._views.train.status.say(why, True)


def _styles() -> list[tuple[Style, str]]:
    return [(Style.CSV, "CSV"), (Style.MARKDOWN, "Markdown"), (Style.LATEX, "LaTeX")]
