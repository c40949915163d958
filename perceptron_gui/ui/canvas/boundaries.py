"""Which boundaries a picture has in view, and the pen for each kind."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen

from perceptron_gui.i18n import _
from perceptron_gui.learning.classifiers.classifier import Classifier
from perceptron_gui.learning.classifiers.line import Line
from perceptron_gui.learning.classifiers.lines import Lines
from perceptron_gui.state.pins import LETTERS
from perceptron_gui.ui.canvas.frame import Boundary, Frame
from perceptron_gui.ui.canvas.picture import FEW_CLASSES, Picture
from perceptron_gui.ui.canvas.projection import Projection
from perceptron_gui.ui.widgets.theme import colors, faded

_ARROWS = "→↘↓↙←↖↑↗"


def line_pen(kind: str, em: float) -> QPen:
    """The pen for each kind of line, shared with the legend."""
    scheme, style = colors(), Qt.PenStyle
    if kind in LETTERS:  # wide, to show round the current line when they coincide
        return QPen(
            faded(scheme.of_pin(LETTERS.index(kind)), 0.6), 0.36 * em, c=Qt.PenCapStyle.FlatCap
        )
    color, width, dashes = {
        "current": (QColor(scheme.ink), 0.2, style.SolidLine),
        "last": (QColor(scheme.muted), 0.11, style.SolidLine),
        "own": (QColor(scheme.muted), 0.09, style.DotLine),
        "previous": (faded(scheme.ink, 0.3), 0.12, style.DashLine),
        "best": (QColor(scheme.best), 0.13, style.DashLine),
        "leading": (QColor(scheme.best), 0.26, style.SolidLine),
        "widest": (QColor(scheme.margin), 0.13, style.SolidLine),
        "gutter": (faded(scheme.margin, 0.6), 0.07, style.DashLine),
        "band": (faded(scheme.ink, 0.13), 0.7, style.SolidLine),
        "sklearn": (QColor(scheme.muted), 0.17, style.DashDotLine),
        "trial": (QColor(scheme.margin), 0.2, style.DotLine),
    }[kind]
    return QPen(color, width * em, dashes, Qt.PenCapStyle.FlatCap)


def line_kinds(
    picture: Picture, projection: Projection, frame: Frame
) -> list[tuple[str, Classifier]]:
    """The boundaries in view, flattened, from back to front."""
    if (snapshot := picture.snapshot) is None:
        previous, last, leader = None, None, None
    else:
        stepped = picture.step and picture.step.updates_in_step and not picture.combined
        previous, leader = picture.previous if stepped else None, picture.classifier
        last = snapshot.classifier if picture.combined else picture.last
    lines = dict[str, Classifier | None](picture.pinned) | {
        "previous": previous,
        "widest": picture.widest.widest if picture.widest else None,
        "sklearn": picture.sklearn,
        "best": picture.best,
        "last": last,
        leading_kind(picture): leader,
    }
    kinds = list(lines)[-1:] if projection.turns_with_line else list(lines)
    flat = [(kind, projection.flattened(c)) for kind in kinds if (c := lines[kind]) and c.exists]
    return [(k, c) for k, c in flat if not isinstance(c, Line) or frame.boundary(c).ends()]


def own_lines(picture: Picture, projection: Projection) -> tuple[Line, ...]:
    """Under one-versus-rest, the line between each class and the rest."""
    if not picture.one_versus_rest or projection.turns_with_line:
        return ()
    lines = picture.classifier.members if isinstance(picture.classifier, Lines) else ()
    return tuple(map(projection.trace, lines)) if len(lines) <= FEW_CLASSES else ()


def leading_kind(picture: Picture) -> str:
    return "leading" if picture.last else "current"


def handles(boundary: Boundary, projection: Projection) -> list[QPointF]:
    """The two grips that turn the starting line. A threshold cannot turn."""
    ends = boundary.ends() if projection.has_height else []
    return [ends[0] + (ends[1] - ends[0]) * share for share in (0.2, 0.8)] if ends else []


def explanation(picture: Picture, projection: Projection, frame: Frame) -> str:
    """Why no line is to be seen, if none is."""
    sides, w = picture.sides, picture.notation.normal
    if not isinstance(sides, Line):
        return (
            "" if sides.exists else _("Every point has the same scores, so there is no boundary.")
        )
    if not sides.exists:
        if picture.concealed:
            return _("{w} = 0, so there is no line yet.").format(w=w)
        if sides.b:
            message = _("{w} = 0, so there is no line: every point is classed {label}.")
            return message.format(w=w, label=picture.notation.label(1 if sides.b > 0 else -1))
        return _("{w} = 0, so there is no line: every score is 0, a mistake.").format(w=w)
    if not (line := projection.trace(sides)).exists:
        return _("The boundary does not cross this slice: both its features have weight 0.")
    boundary = frame.boundary(line)
    if boundary.ends():
        return ""
    towards = -math.copysign(1, boundary.offset)
    angle = math.atan2(towards * boundary.down, towards * boundary.across)
    arrow = _ARROWS[round(angle / (math.pi / 4)) % 8]
    return f"{arrow} " + _("The line is outside the view.")
