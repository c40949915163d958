"""Small widgets that every panel uses. Text given to them is never read as markup."""

import html
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from perceptron_gui.ui.widgets.theme import colors

SPACING = 6
STRETCH = None
_LEGIBLE_SHARE = 0.8  # of the type that the user chose
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def literal(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def described[Widget: QWidget](widget: Widget, name: str, tip: str = "") -> Widget:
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
    if font.pixelSize() > 0:  # as in an exported picture
        result.setPixelSize(round(font.pixelSize() * factor))
    else:
        result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    result.setFeature(QFont.Tag("tnum"), 1)
    return result


def legible_points() -> float:
    """Type shrinks no further, wherever there is another way to fit."""
    return int(2 * _LEGIBLE_SHARE * QApplication.font().pointSizeF()) / 2


def shrunk_font(font: QFont, share: float) -> QFont:
    """At most this share of its size if that is legible, in steps of half a point."""
    result, points = QFont(font), font.pointSizeF()
    result.setPointSizeF(min(points, max(int(2 * points * min(share, 2)) / 2, legible_points())))
    return result


def smaller_fonts(font: QFont) -> Iterator[QFont]:
    """It, and then each half point down to the least that is legible."""
    yield font
    for halves in range(math.ceil(2 * font.pointSizeF()) - 1, int(2 * legible_points()) - 1, -1):
        (font := QFont(font)).setPointSizeF(halves / 2)
        yield font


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


def drop_down(button: QToolButton, actions: Sequence[QAction]) -> QMenu:
    menu = QMenu(button)
    menu.addActions(actions)
    button.setMenu(menu)
    button.setStyleSheet("QToolButton::menu-indicator { image: none }")
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return menu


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


def _filled[Box: QBoxLayout](
    box: Box, items: Iterable[QWidget | QLayout | None], margin: int, spacing: int
) -> Box:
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


def holder(layout: QLayout, background: str = "") -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    if background:
        palette = widget.palette()
        palette.setColor(QPalette.ColorRole.Window, QColor(background))
        widget.setPalette(palette)
        widget.setAutoFillBackground(True)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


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
