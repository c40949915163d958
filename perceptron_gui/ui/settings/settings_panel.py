"""What the Data and Training panels share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets import Message
from perceptron_gui.ui.widgets.choices import Choice, WholeNumber
from perceptron_gui.ui.widgets.number_edit import NumberEdit


class SettingsPanel(QWidget):
    """Its controls show the Document, and change it. A refused value is explained in place."""

    def __init__(self, workspace: Workspace, with_changes: Callable[..., Experiment]) -> None:
        super().__init__()
        self.workspace, self._with_changes = workspace, with_changes
        self.controls: dict[str, Choice | NumberEdit | WholeNumber] = {}
        self.message = Message()
        watch(self.refresh, workspace.document.changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def bind[Control: (Choice, NumberEdit, WholeNumber)](
        self, setting: str, control: Control
    ) -> Control:
        """Make the control set this field of the settings, and `show_settings` show it."""
        self.controls[setting] = control
        control.chosen.connect(
            lambda value: self.edit(control.accessibleName(), **{setting: value})
        )
        return control

    def show_settings(self, settings: object) -> None:
        for setting, control in self.controls.items():
            control.show_value(getattr(settings, setting))
        self.message.say("")

    def edit(self, name: str, **changes: Any) -> None:
        try:
            self.workspace.document.edit(name, self._with_changes, **changes)
        except InputError as error:
            self.refresh()
            self.complain(str(error))

    def complain(self, text: str) -> None:
        self.message.say(text, error=True)
