"""The canvas's buttons: fit and show, then pick, edit or predict."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QIcon, QResizeEvent
from PySide6.QtWidgets import QLayout, QToolButton, QWidget

from perceptron_gui.editing import why_not_placeable
from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import LARGEST_VALUE
from perceptron_gui.notation import Number
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.canvas.canvas import Canvas
from perceptron_gui.ui.canvas.overlay_actions import OverlayActions
from perceptron_gui.ui.canvas.point_edit import PointEdit
from perceptron_gui.ui.canvas.tools.points import AddTool, DeleteTool, RelabelTool
from perceptron_gui.ui.canvas.tools.predict import PredictTool
from perceptron_gui.ui.canvas.tools.start_line import StartLineTool, why_no_start
from perceptron_gui.ui.canvas.tools.tool import PickTool, Tool
from perceptron_gui.ui.widgets import STRETCH, action, drop_down, holder, row, tool_button, tooltip
from perceptron_gui.ui.widgets import label as text_label
from perceptron_gui.ui.widgets.choices import Choice
from perceptron_gui.ui.widgets.icons import class_icon, icon
from perceptron_gui.ui.widgets.number_edit import NumberEdit


class Toolbar(QWidget):
    def __init__(self, workspace: Workspace, canvas: Canvas, overlays: OverlayActions) -> None:
        super().__init__()
        self._workspace, self._canvas = workspace, canvas
        self._modes, self._edits = QActionGroup(self), QActionGroup(self)
        self._predictor = PredictTool(workspace, canvas, self._predict)

        tip = _("Click a misclassified point to make the next update on it")
        self.pick = self._choice(self._modes, _("Pick"), tip, icon("pick"), "P")
        tip = _("Classify a new point with the current line")
        self.predict = self._choice(self._modes, _("Predict"), tip, icon("predict"), "N")
        tip = _("Add, move, relabel or delete points, or drag the starting line")
        self.edit = self._choice(self._modes, _("Edit points"), tip, icon("edit"), "E")
        self._tools: dict[QAction, Tool] = {
            self.pick: PickTool(workspace, canvas),
            self.predict: self._predictor,
        }
        self.chosen_class = Choice(_("Class"), _("The class to add, or to move points to"))
        self.chosen_class.setMaximumWidth(round(9 * canvas.em))
        self.chosen_class.setMinimumContentsLength(7)
        self.chosen_class.chosen.connect(self._use_tool)
        self._adder = AddTool(workspace, canvas, -1)
        self._relabeller = RelabelTool(workspace, canvas)
        self._edit_row = self._make_edit_row()
        names = (_("First feature of the new point"), _("Second feature of the new point"))
        self.fields = [NumberEdit(name, "", self._complain) for name in names]
        for field in self.fields:
            field.setMinimumWidth(round(4 * canvas.em))
            field.setMaximumWidth(round(9 * canvas.em))
            field.chosen.connect(self._read_fields)
        self._opening, self._comma = text_label(), text_label(",")
        parts = (self._opening, self.fields[0], self._comma, self.fields[1], text_label(")"))
        self._predict_row = holder(row(*parts))
        self.point_edit = PointEdit(canvas)  # the tab gives it a row of its own
        self.point_edit.chosen.connect(self._predict)
        self._features: tuple[str, ...] = ()
        self._obstacle = ""  # why a place on the canvas is not a whole point

        self.fit = action(self, _("Fit"), canvas.fit, "F", _("Show all the points"), icon("fit"))
        modes = map(tool_button, self._modes.actions())
        self._leading = [tool_button(self.fit), self._make_show_button(overlays), *modes]
        layout = self._box = row(*self._leading)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self._narrowest = 0
        layout.insertSpacing(2, round(canvas.em))
        layout.addLayout(row(self._edit_row, self._predict_row, STRETCH), 1)
        layout.setSpacing(2)
        self.setLayout(layout)
        self._suit_document()
        watch(self._suit_document, workspace.document.opened)
        watch(self._suit_experiment, workspace.document.changed)
        canvas.projected.connect(self._suit_features)
        self._suit_experiment()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_captions()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._narrowest, super().minimumSizeHint().height())

    def _fit_captions(self) -> None:
        """Where the tools lack room, the buttons before them give up their words, and then they."""
        style, buttons = Qt.ToolButtonStyle, [*self._leading, *self._buttons[2:]]

        def width_without(bare: list[QToolButton]) -> int:
            for each in buttons:
                each.setToolButtonStyle(
                    style.ToolButtonIconOnly if each in bare else style.ToolButtonTextBesideIcon
                )
            self._edit_row.updateGeometry()
            for layout in self.findChildren(QLayout):
                layout.invalidate()
            return self._box.minimumSize().width()

        self._narrowest = width_without(buttons)
        for bare in ([], self._leading, buttons):
            if width_without(bare) <= self.width():
                break
        self.updateGeometry()

    @property
    def modes(self) -> list[QAction]:
        return self._modes.actions()

    @property
    def edits(self) -> list[QAction]:
        return self._edits.actions()

    def _choice(
        self, group: QActionGroup, text: str, tip: str, picture: QIcon, keys: str = ""
    ) -> QAction:
        result = action(self, text, self._apply, keys, tip, picture)
        result.setCheckable(True)
        return group.addAction(result)

    def _make_edit_row(self) -> QWidget:
        workspace, canvas, buttons = self._workspace, self._canvas, []
        for text, tip, picture, tool in (
            (_("Add"), "", class_icon(-1), self._adder),
            (_("Add"), "", class_icon(1), AddTool(workspace, canvas, 1)),
            (_("Relabel"), _("Move points to another class"), icon("swap"), self._relabeller),
            (_("Delete"), _("Delete points"), icon("delete"), DeleteTool(workspace, canvas)),
            (_("Start"), "", icon("line"), StartLineTool(workspace, canvas)),
        ):
            choice = self._choice(self._edits, text, tip, picture)
            self._tools[choice] = tool
            buttons.append(tool_button(choice, flat=False))
        self._buttons = buttons
        self.edits[0].setChecked(True)
        return holder(row(self.chosen_class, *buttons, spacing=2))

    def _make_show_button(self, overlays: OverlayActions) -> QToolButton:
        tip = _("Choose what the canvas draws")
        button = tool_button(action(self, _("Show"), tip=tip, picture=icon("layers")))
        drop_down(button, overlays.all)
        return button

    def _apply(self) -> None:
        tool = self._use_tool()
        if isinstance(tool, StartLineTool):
            self._workspace.playback.reset()
        entry = self.point_edit if self._obstacle else self.fields[0]
        (entry if tool is self._predictor else self._canvas).setFocus()

    def _use_tool(self) -> Tool:
        editing, predicting = self.edit.isChecked(), self.predict.isChecked()
        self._edit_row.setVisible(editing)
        self._predict_row.setVisible(predicting and not self._obstacle)
        self.point_edit.setVisible(predicting and bool(self._obstacle))
        several = self.chosen_class.count() > 2
        self._adder.y = self._relabeller.y = self.chosen_class.value if several else -1
        self.edits[0].setIcon(class_icon(self._adder.y))
        tool = self._tools[(self._edits if editing else self._modes).checkedAction()]
        self._fit_captions()
        self._canvas.use(tool)
        return tool

    def _suit_document(self) -> None:
        self._features = ()
        self._forget_point()
        self.edits[0].setChecked(True)
        (self.pick if len(self._workspace.experiment.table) else self.edit).trigger()
        self._suit_features()

    def _suit_features(self) -> None:
        """Where a place on the canvas is not a whole point, the tools that need one say so."""
        if (cloud := self._canvas.current_cloud) is None:
            return
        selected = cloud.dataset.selected
        self.point_edit.ask_for(selected.selection.columns(selected.table))
        if self._list_classes(selected.class_names):
            self._use_tool()
        if selected.feature_names == self._features:
            return
        self._features = selected.feature_names
        if self._obstacle:  # Relabel was only standing in
            self.edits[0].setChecked(True)
        self._obstacle = why_not_placeable(self._workspace.experiment)
        self._forget_point()
        for part in (self._comma, self.fields[1]):
            part.setVisible(len(self._features) > 1)
        self._suit_experiment()
        self._use_tool()

    def _list_classes(self, names: tuple[str, ...]) -> bool:
        """Two classes have a button each, and more share one. Returns whether they are new."""
        chooser = self.chosen_class
        if list(names) == [chooser.itemText(code) for code in range(chooser.count())]:
            return False
        before = chooser.currentText()
        chooser.set_options((name, code) for code, name in enumerate(names))
        chooser.show_value(names.index(before) if before in names else 0)
        for code in range(len(names)):
            chooser.setItemIcon(code, class_icon(code))
        chooser.setVisible(len(names) > 2)
        for button in (self._buttons[1], self._buttons[-1]):
            button.setVisible(len(names) == 2)
        if len(names) > 2 and self.edits[1].isChecked():
            self.edits[0].setChecked(True)
        return True

    def _suit_experiment(self) -> None:
        notation, (*adders, relabel, _delete, start) = self._workspace.notation, self.edits
        self._opening.setText(f"{notation.input} = (")
        for y, choice in zip((-1, 1), adders, strict=True):
            text, tip = _("Add"), _("Add points of the chosen class")
            if not notation.several:
                text = notation.label(y)
                tip = _("Add points of class {label}").format(label=text)
            choice.setText(text)
            choice.setToolTip(tooltip(self._obstacle or tip))
            choice.setEnabled(not self._obstacle)
        why_not = why_no_start(self._workspace.experiment)
        start.setEnabled(not why_not)
        start.setToolTip(tooltip(why_not or _("Drag the starting line")))
        if not self._edits.checkedAction().isEnabled():
            (relabel if self._obstacle else adders[0]).setChecked(True)
            # Nobody asked for that tool, so a stray click must not use it.
            if self.edit.isChecked():
                self.pick.setChecked(True)
                self._use_tool()

    def _forget_point(self) -> None:
        self._predictor.point = None
        for field in (*self.fields, self.point_edit.field):
            field.clear()

    def _predict(self, point: Iterable[Number] | None) -> None:
        self._predictor.point = None
        if point is not None:
            values = [min(max(value, -LARGEST_VALUE), LARGEST_VALUE) for value in point]
            self._predictor.point = values
            self.point_edit.show_point(values)
            for field, value in zip(self.fields, values, strict=False):
                field.show_value(value)
        self._canvas.use(self._predictor)

    def _read_fields(self) -> None:
        fields = self.fields[: len(self._features)]
        values = [field.value for field in fields if field.value is not None]
        # The data may have changed, to more features than there are fields.
        if values and len(values) == len(self._features):
            self._predict(values)

    def _complain(self, message: str) -> None:
        self._canvas.said.emit(message, True)
