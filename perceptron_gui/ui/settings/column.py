"""The scrolling column of settings panels."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from perceptron_gui.ui.settings.training_panel import TrainingPanel
from perceptron_gui.ui.widgets import STRETCH, align_forms, column, holder
from perceptron_gui.ui.widgets.theme import colors, slim_scroll_style

_MARGIN = 10
_LAYOUT_MILLISECONDS = 30


class SettingsColumn(QScrollArea):
    """Its scroll bar stands in the margin, so that no setting narrows when it appears."""

    reshaped = Signal()

    def __init__(self, data: QWidget, preparation: QWidget, training: TrainingPanel) -> None:
        super().__init__()
        self._box = column(data, preparation, training, STRETCH)
        self._box.insertSpacing(2, 4)
        align_forms(data, preparation, training)
        self._content = holder(self._box)
        # They are set close, so that the whole column fits a screen 600 pixels high.
        for layout in self._content.findChildren(QLayout):
            layout.setSpacing(4)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setWidget(self._content)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setStyleSheet(slim_scroll_style(_MARGIN, colors().window))
        self.verticalScrollBar().rangeChanged.connect(self._follow_range)
        self._follow_range()
        self._box.setContentsMargins(_MARGIN, 6, 0, 0)
        self._training = training
        training.unfolded.connect(self._reveal_training)

    @property
    def wanted_height(self) -> int:
        return self._content.heightForWidth(self.viewport().width())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.reshaped.emit()
        return super().eventFilter(watched, event)

    def _reveal_training(self) -> None:
        """Once its new rows are laid out."""
        bar = self.verticalScrollBar()
        QTimer.singleShot(_LAYOUT_MILLISECONDS, self, lambda: bar.setValue(self._training.y()))

    def _follow_range(self) -> None:
        bar = self.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)
