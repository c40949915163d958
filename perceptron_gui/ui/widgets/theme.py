"""One set of colours for Qt and the plots, in light and dark.

Views read `colors()` as they are built; the window builds them again when the theme changes.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainterPath, QPalette, QPolygonF, QTransform
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colors:
    window: str
    surface: str  # plots, tables and inputs
    button: str
    border: str
    ink: str
    muted: str
    selection: str
    accent: str
    on_accent: str
    negative: str
    positive: str
    mistake: str
    highlight: str
    converged: str
    best: str  # the best line of a run that has not converged, so not green
    margin: str
    more_classes: tuple[str, ...]

    def of_class(self, y: int) -> str:
        """For a label, −1 or +1, or for a class's number from 0."""
        inks = (self.negative, self.positive, *self.more_classes)
        return inks[max(int(y), 0) % len(inks)]

    def of_signs(self, code: int | None) -> tuple[str, str]:
        """For a negative and a positive weight. `code` is their class, if there are several."""
        if code is None:
            return self.negative, self.positive
        return self.border, self.of_class(code)

    def of_pin(self, slot: int) -> str:
        return self.more_classes[(0, 2, 3, 5)[slot]]


LIGHT = Colors(
    window="#f2f4f7",
    surface="#ffffff",
    button="#fbfcfd",
    border="#cbd1da",
    ink="#1a2029",
    muted="#586271",
    selection="#d7e4f7",
    accent="#117a55",
    on_accent="#ffffff",
    negative="#1c6bd0",
    positive="#e2700b",
    mistake="#c81e3a",
    highlight="#ffe680",
    converged="#117a55",
    best="#946200",
    margin="#8146c4",
    more_classes=(
        "#0d9488",
        "#9440d0",
        "#dc4fa0",
        "#85552f",
        "#8f9a0c",
        "#22b0e0",
        "#5b6675",
        "#2c2a8c",
    ),
)
DARK = Colors(
    window="#20252d",
    surface="#15191f",
    button="#2c333d",
    border="#444d5a",
    ink="#e9edf3",
    muted="#a2acba",
    selection="#2e4668",
    accent="#3cc492",
    on_accent="#0b1a14",
    negative="#5ca5ff",
    positive="#ffa03c",
    mistake="#ff6b81",
    highlight="#6b5d14",
    converged="#3cc492",
    best="#f0d060",
    margin="#c39bff",
    more_classes=(
        "#2fd0bd",
        "#c58cff",
        "#ff8fd0",
        "#b98a66",
        "#cdd84a",
        "#a5e8ff",
        "#98a3b3",
        "#7470f5",
    ),
)

_current = LIGHT
_for_now: ContextVar[Colors | None] = ContextVar("colors", default=None)


def colors() -> Colors:
    return _for_now.get() or _current


@contextmanager
def drawn_in(scheme: Colors) -> Iterator[None]:
    """For a picture whose colours are not the window's."""
    token = _for_now.set(scheme)
    try:
        yield
    finally:
        _for_now.reset(token)


def faded(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def _star(*radii: float, points: int, turn: float = 0) -> list[tuple[float, float]]:
    count = points * len(radii)
    angles = (2 * math.pi * (corner / count + turn) for corner in range(count))
    return [
        (r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii * points, angles, strict=True)
    ]


# The corners of each marker but the circle. Seven shapes and ten colours make 70 different pairs.
_SHAPES: tuple[list[tuple[float, float]], ...] = (
    [],
    [(0, -1.35), (1.2, 0.8), (-1.2, 0.8)],
    _star(1.25, points=4, turn=1 / 8),
    _star(1.3, points=4),
    [(0, 1.35), (1.2, -0.8), (-1.2, -0.8)],
    _star(1.4, 0.7, points=5),
    _star(1.3, 0.65, 1.3, points=4, turn=1 / 24),
)


def class_corners(y: int) -> list[tuple[float, float]]:
    """Of a class's marker of radius 1, so that colour is never the only cue. A circle has none."""
    return _SHAPES[max(int(y), 0) % len(_SHAPES)]


def class_symbol(y: int) -> QPainterPath:
    """The same marker in a square of side 1, as pyqtgraph takes it."""
    path = QPainterPath()
    if corners := class_corners(y):
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), 1, 1)
    return QTransform.fromScale(0.4, 0.4).map(path)


def apply_theme(dark: bool) -> None:
    global _current
    _current = DARK if dark else LIGHT
    palette = _palette(_current)
    QApplication.setPalette(palette)
    # Fusion outlines check boxes in a darker window colour, which a dark theme hides.
    palette.setColor(QPalette.ColorRole.Window, QColor(_current.muted if dark else _current.window))
    for kind in ("QCheckBox", "QRadioButton", "QListView"):
        QApplication.setPalette(palette, kind)  # type: ignore[arg-type]
    # A menu's window colour is the ground of drop-down lists, so it stands out by its own ground.
    palette = _palette(_current)
    for role in (QPalette.ColorRole.Window, QPalette.ColorRole.Base):
        palette.setColor(role, QColor(_current.button))
    QApplication.setPalette(palette, "QMenu")  # type: ignore[arg-type]


def tab_style() -> str:
    """Flat tabs, with the current one underlined."""
    scheme = _current
    return (
        f"QTabBar::tab {{ color: {scheme.muted}; background: none; padding: 5px 11px;"
        " border: none; border-bottom: 3px solid transparent }"
        f"QTabBar::tab:hover {{ color: {scheme.ink} }}"
        f"QTabBar::tab:selected {{ color: {scheme.ink}; border-bottom-color: {scheme.negative} }}"
        f"QTabBar::tab:selected:focus {{ background: {scheme.selection} }}"
    )


def slim_scroll_style(width: int, ground: str) -> str:
    """A bare handle, which is not seen while its bar is disabled."""
    handle = faded(_current.muted, 0.45).name(QColor.NameFormat.HexArgb)
    return (
        f"QScrollBar {{ width: {width}px; background: {ground}; border: none }}"
        f"QScrollBar::handle {{ background: {handle}; margin: 2px; min-height: 20px;"
        " border-radius: 3px }"
        f"QScrollBar::handle:hover {{ background: {_current.muted} }}"
        "QScrollBar::handle:disabled, QScrollBar::add-page, QScrollBar::sub-page"
        " { background: none }"
        "QScrollBar::add-line, QScrollBar::sub-line { height: 0 }"
    )


def _palette(scheme: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(scheme.button), QColor(scheme.window))
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, color in (
        (text_roles, scheme.ink),
        ((role.HighlightedText,), scheme.surface),
        ((role.Base, role.ToolTipBase), scheme.surface),
        ((role.AlternateBase,), scheme.window),
        ((role.PlaceholderText,), scheme.muted),
        ((role.Highlight, role.Link, role.Accent), scheme.negative),
        ((role.Mid,), scheme.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(scheme.ink, 0.38))
    return palette
