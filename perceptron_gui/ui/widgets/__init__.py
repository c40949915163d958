"""Small widgets that every panel uses. Text given to them is never read as markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QFont,
    QIcon,
    QKeySequence,
    QPaintEvent,
    QPalette,
    QStandardItemModel,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.i18n import _
from perceptron_gui.state.worker import Worker
from perceptron_gui.ui.bindings import watch
from perceptron_gui.ui.widgets.theme import colors

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
SPACING = 6
STRETCH = None


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def described(widget: Widget, name: str, tip: str = "") -> Widget:
    """Give a control its accessible name and tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip or name))
    return widget


def em(widget: QWidget) -> float:
    """The size of the widget's type in pixels, which other sizes follow."""
    return widget.font().pointSizeF() * widget.logicalDpiY() / 72


def scaled_font(font: QFont, factor: float, bold: bool = False) -> QFont:
    """Digits all have one width in it, so numbers do not jitter as they change."""
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    result.setFeature(QFont.Tag("tnum"), 1)
    return result


def set_text_color(widget: QWidget, color: str) -> None:
    palette = widget.palette()
    palette.setColor(QPalette.ColorRole.WindowText, QColor(color))
    widget.setPalette(palette)


def label(text: str = "", *, muted: bool = False, wrap: bool = False) -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    if muted:
        set_text_color(result, colors().muted)
    return result


def heading(text: str) -> QLabel:
    result = label(text)
    result.setFont(scaled_font(result.font(), 1.05, bold=True))
    return result


def button(text: str, tip: str, clicked: Callable[[], object]) -> QPushButton:
    result = described(QPushButton(literal(text)), text, tip)
    result.clicked.connect(lambda: clicked())
    # A click leaves the keyboard where it was, so Space still means Run.
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return result


def tool_button(action: QAction, *, text: bool = True, flat: bool = True) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    result.setAccessibleName(action.iconText())
    result.setAutoRaise(flat)
    if text:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return result


def action(
    parent: QObject,
    text: str,
    triggered: Callable[[], object] | None = None,
    keys: str | QKeySequence.StandardKey = "",
    tip: str = "",
    picture: QIcon | None = None,
) -> QAction:
    result = QAction(picture or QIcon(), text, parent)
    if isinstance(keys, str):
        result.setShortcuts([QKeySequence(each) for each in keys.split()])
    else:
        result.setShortcuts(keys)
    shortcut = result.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    result.setToolTip(tooltip((tip or result.iconText()) + (f" ({shortcut})" if shortcut else "")))
    if triggered:
        result.triggered.connect(lambda: triggered())
    return result


def check_box(text: str, tip: str, clicked: Callable[[bool], object]) -> QCheckBox:
    result = described(QCheckBox(literal(text)), text, tip)
    result.clicked.connect(lambda: clicked(result.isChecked()))
    return result


def form(*rows: tuple[str | QWidget, QWidget | QLayout]) -> QFormLayout:
    result = QFormLayout()
    result.setContentsMargins(0, 0, 0, 0)
    result.setSpacing(SPACING)
    result.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, field in rows:
        result.addRow(label(caption) if isinstance(caption, str) else caption, field)
    return result


def _filled(box: Box, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item)
        else:
            box.addLayout(item)
    return box


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = SPACING) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(
    *items: QWidget | QLayout | None, margin: int = 0, spacing: int = SPACING
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def align_forms(*panels: QWidget) -> None:
    """Give the captions of all their forms one width."""
    items = [
        each.itemAt(index, QFormLayout.ItemRole.LabelRole)
        for panel in panels
        for each in panel.findChildren(QFormLayout)
        for index in range(each.rowCount())
    ]
    captions = [caption for item in items if item and (caption := item.widget())]
    width = max(caption.sizeHint().width() for caption in captions)
    for caption in captions:
        caption.setMinimumWidth(width)


class Message(QLabel):
    """A sentence beside its cause. It takes no room while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.hide()

    def say(self, text: str, *, error: bool = False) -> None:
        set_text_color(self, colors().mistake if error else colors().muted)
        self.setText(text)
        self.setVisible(bool(text))


def options_of(names: Mapping[Any, str]) -> list[tuple[str, Any]]:
    return [(name, value) for value, name in names.items()]


class Choice(QComboBox):
    """A drop-down of (text, value). `chosen` fires for the user's choices only."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str = "", options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__()
        described(self, name, tip)
        self._options: list[tuple[str, Any]] = []
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        # Typing chooses an option, so a click must leave the keyboard where it was.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_options(options)
        self.activated.connect(self._announce)

    def set_options(self, options: Iterable[tuple[str, Any]]) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            self.clear()
            self.addItems([text for text, _value in options])

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][1]

    def show_value(self, value: Any) -> None:
        values = [each for _text, each in self._options]
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def grey_out(self, why_not: Callable[[Any], str]) -> None:
        """An option with a reason against it cannot be chosen, and its tooltip is that reason."""
        model = cast(QStandardItemModel, self.model())
        for place, (_text, value) in enumerate(self._options):
            reason = why_not(value)
            model.item(place).setEnabled(not reason)
            model.item(place).setToolTip(tooltip(reason))

    def showPopup(self) -> None:
        # The list may be wider than a box in a narrow column.
        wanted = self.view().sizeHintForColumn(0) + 2 * SPACING
        self.view().setMinimumWidth(min(wanted, round(30 * em(self))))
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long option in the middle of a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        width = room.width() - (0 if option.currentIcon.isNull() else option.iconSize.width() + 4)
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, width
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel must not change its settings.
        event.ignore()

    def _announce(self) -> None:
        self.chosen.emit(self.value)


class WholeNumber(QSpinBox):
    """A spin box that reports a typed value once, when typing ends."""

    def __init__(self, name: str, tip: str, lowest: int, highest: int) -> None:
        super().__init__()
        described(self, name, tip)
        self.setRange(lowest, highest)
        self.setKeyboardTracking(False)
        self.chosen = self.valueChanged
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int) -> None:
        self.blockSignals(True)
        self.setValue(value)
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class WorkBar(QWidget):
    """Progress and Cancel for a Worker, visible while it is busy."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.caption = label()
        self._bar = described(QProgressBar(), _("Progress"))
        self._bar.setRange(0, 1000)
        self._bar.setTextVisible(False)
        self.cancel_button = button(_("Cancel"), _("Stop this work"), worker.cancel)
        self.setLayout(row(self.caption, self._bar, self.cancel_button))
        watch(self._show_share, worker.progressed)
        watch(self._show_busy, worker.busy_changed)
        if not worker.busy:
            self.hide()

    def _show_share(self, share: float) -> None:
        self._bar.setValue(round(1000 * share))

    def _show_busy(self, busy: bool) -> None:
        self._bar.setValue(0)
        self.setVisible(busy)
