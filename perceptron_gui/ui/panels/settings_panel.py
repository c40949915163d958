"""What the Data and Training panels share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from perceptron_gui.errors import InputError
from perceptron_gui.experiment import Experiment
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.number_edit import NumberEdit
from perceptron_gui.ui.widgets import Message


class SettingsPanel(QWidget):
    """Its controls show the Document, and change it. A refused value is explained in place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.message = Message()
        watch(self.refresh, workspace.document.changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def edit(self, name: str, method: Callable[..., Experiment], **changes: Any) -> None:
        """Apply one of Experiment's with_… methods, as an edit that Undo calls `name`."""
        try:
            self.workspace.document.change(name, method(self.workspace.experiment, **changes))
        except InputError as error:
            self.refresh()
            self.complain(str(error))

    def complain(self, text: str) -> None:
        self.message.say(text, problem=True)

    def number_edit(self, name: str, tip: str, entered: Callable[[float], None]) -> NumberEdit:
        field = NumberEdit(name, tip)
        field.entered.connect(entered)
        field.refused.connect(self.complain)
        return field
