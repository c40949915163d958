"""The key above the canvas: only what the picture now shows."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from perceptron_gui.i18n import _
from perceptron_gui.learning.settings import Kept
from perceptron_gui.notation import number
from perceptron_gui.ui.canvas.boundaries import line_kinds, line_pen, own_lines
from perceptron_gui.ui.canvas.cloud import MAX_MARKERS_ON_DENSITY, Cloud
from perceptron_gui.ui.canvas.frame import Frame
from perceptron_gui.ui.canvas.markers import (
    Marker,
    halo,
    held_out_marker,
    mistake_ring,
    training_marker,
)
from perceptron_gui.ui.canvas.picture import Picture
from perceptron_gui.ui.widgets.theme import colors

type Entry = tuple[Marker | QPen, str]
_LONGEST = 15  # ems
_OTHER_ENTRIES = 27  # ems, while stepping
_MOST_ROWS = 4
_SMALLEST = 0.8  # the share to which classes shrink before they wrap


def class_entries(cloud: Cloud, picture: Picture, em: float) -> list[Entry]:
    notation, names = picture.notation, cloud.dataset.selected.class_names
    if len(notation.ys) == len(names):  # they differ while new points are being prepared
        names = tuple(notation.class_names(names))
    return [(training_marker(code, em * 0.36), name) for code, name in enumerate(names)]


def class_rows(
    cloud: Cloud, picture: Picture, font: QFont, em: float, width: float
) -> list[list[Entry]]:
    """They wrap, and those that still find no room are counted. Two may share the last row."""
    items, metrics = class_entries(cloud, picture, em), QFontMetricsF(font)
    widths = [
        2.1 * em + min(metrics.horizontalAdvance(text), _LONGEST * em) for _key, text in items
    ]
    room = width / _SMALLEST
    if len(items) == 2 and sum(widths) + _OTHER_ENTRIES * em <= room:
        return []
    rows, used = [list[Entry]()], 0.0
    for place, (item, size) in enumerate(zip(items, widths, strict=True)):
        if len(rows) == _MOST_ROWS and used + sum(widths[place:]) > room < used + size + 9 * em:
            more = _("and {count} more").format(count=len(items) - place)
            rows[-1].append((Marker(0, 0, None, colors().surface, 0), more))
            break
        if used + size > room and rows[-1]:
            rows.append([])
            used = 0.0
        rows[-1].append(item)
        used += size
    return rows


def entries(cloud: Cloud, picture: Picture, frame: Frame, em: float) -> list[Entry]:
    """All but the classes."""
    radius, result = em * 0.36, list[Entry]()
    if len(cloud.dataset.test):
        result.append((held_out_marker(-1, radius), _("test point")))
    if (
        picture.snapshot
        and not picture.concealed
        and (picture.snapshot.number or picture.marks_mistakes)
    ):
        if cloud.density:
            deep = Marker(0, radius, colors().ink, colors().ink, 0.1)
            result.append((deep, _("deeper shade: mistakes")))
        elif cloud.projection.sides_are_classes:
            result.append((mistake_ring(radius * 0.75), _("mistake")))
    if (step := picture.step) and (picture.visited is not None or len(step.batch)):
        updated = picture.updated or len(step.batch) > 0
        text = _("this update") if updated else _("visited, no update")
        if cloud.density and len(step.batch) > MAX_MARKERS_ON_DENSITY:
            text = _("some of this update")
        result.append((replace(halo(radius, updated), radius=radius * 1.2, edge_width=1), text))
    if margin := picture.margin:
        result.append((line_pen("band", em), _("margin ±{margin}").format(margin=number(margin))))
    captions = {
        "previous": _("previous"),
        "best": _("best"),
        "leading": _("best"),
        "last": _("last"),
        "widest": _("widest margin"),
        "sklearn": "scikit-learn",
    }
    if picture.combined:
        captions["current"] = _("voted") if picture.combined.kept == Kept.VOTED else _("averaged")
    if any(line.exists for line in own_lines(picture, cloud.projection)):
        result.append((line_pen("own", em), _("a class against the rest")))
    kinds = [kind for kind, _line in line_kinds(picture, cloud.projection, frame)]
    for name, _boundary in () if cloud.projection.turns_with_line else picture.pinned:
        if name not in kinds:  # those in view carry their letters
            result.append((line_pen(name, em), _("{name}, out of view").format(name=name)))
    return result + [(line_pen(kind, em), captions[kind]) for kind in kinds if kind in captions]


def draw_legend(
    painter: QPainter, box: QRectF, font: QFont, em: float, rows: list[list[Entry]]
) -> None:
    height = box.height() / len(rows)
    for place, items in enumerate(rows):
        if items:
            strip = QRectF(box.left(), box.top() + place * height, box.width(), height)
            _draw_row(painter, strip, font, em, items, _SMALLEST if len(rows) > 2 else 1.0)


def _draw_row(
    painter: QPainter, box: QRectF, font: QFont, em: float, items: list[Entry], largest: float
) -> None:
    """Shrunk if it must be."""
    metrics = QFontMetricsF(font)
    texts = [
        metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, _LONGEST * em)
        for _key, text in items
    ]
    keys = [em * (1.1 if isinstance(key, Marker) else 2.1) for key, _text in items]
    widths = [
        key + metrics.horizontalAdvance(text) + em for key, text in zip(keys, texts, strict=True)
    ]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(font)
    painter.translate(box.left() + 0.3 * em, box.center().y())
    # In steps, since every new scale rasterises the font again.
    shrink = min(largest, int(20 * box.width() / sum(widths)) / 20)
    painter.scale(shrink, shrink)
    for (key, _text), text, key_width, width in zip(items, texts, keys, widths, strict=True):
        if isinstance(key, Marker):
            key.trace(painter, QPointF(em * 0.4, 0))
        else:
            painter.setPen(key)
            painter.drawLine(QPointF(0, 0), QPointF(key_width - 0.4 * em, 0))
        painter.setPen(QColor(colors().ink))
        painter.drawText(QPointF(key_width, metrics.capHeight() / 2), text)
        painter.translate(width, 0)
    painter.restore()
