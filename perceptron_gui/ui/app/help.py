"""The Help pages."""

import html
from collections.abc import Iterable
from itertools import zip_longest

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from perceptron_gui import __version__
from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.widgets import column, em
from perceptron_gui.ui.widgets.dialogs import without_icons
from perceptron_gui.wording.algorithm import topics


def show_algorithm(parent: QWidget, workspace: Workspace) -> None:
    notation, page = workspace.notation, ""
    for title, formulas, text in topics(notation):
        shown = "<br>".join(html.escape(each) for each in formulas if each)
        page += f"<h3>{html.escape(title)}</h3>"
        page += f"<p style='margin-left: 24px'><big>{shown}</big></p>" if shown else ""
        page += f"<p>{html.escape(text)}</p>"
    _show_page(parent, _("The perceptron"), f"{page}<p><i>{html.escape(notation.source)}</i></p>")


def show_shortcuts(parent: QWidget, actions: Iterable[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    rows = [(each.shortcut().toString(native), each.iconText()) for each in actions]
    rows += [
        ("Shift + ← ↑ → ↓", _("Pan the canvas")),
        ("Tab", _("Move to the next control")),
        ("Enter", _("Go to the next row of the table")),
        ("F2", _("Type in a cell of the table")),
        ("Del", _("Clear the cells")),
        ("F6", _("Leave the table")),
    ]
    entries = [
        f"<td><b>{html.escape(k)}</b></td><td>{html.escape(text)}</td>" for k, text in rows if k
    ]
    half = (len(entries) + 1) // 2
    pairs = zip_longest(entries[:half], entries[half:], fillvalue="")
    cells = "".join(
        f"<tr valign='middle'>{left}<td width='16'></td>{right}</tr>" for left, right in pairs
    )
    _show_page(parent, _("Keyboard shortcuts"), f"<table cellpadding='3'>{cells}</table>")


def show_about(parent: QWidget) -> None:
    paragraphs = (
        _("Learn and teach the perceptron, one update at a time."),
        _("The Iris data is R. A. Fisher's (1936), as scikit-learn distributes it."),
        _(
            "The wine data is from M. Forina and others, and the handwritten digits from "
            "E. Alpaydin and C. Kaynak (1998), both by way of the UCI Machine Learning Repository "
            "and scikit-learn."
        ),
        _(
            "Built with Qt for Python (LGPL v3), pyqtgraph, NumPy, numba, pandas, SciPy and "
            "scikit-learn."
        ),
    )
    text = "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs)
    _show_page(parent, _("About"), f"<h2>Perceptron Lab {__version__}</h2>{text}", lines=20)


def _show_page(parent: QWidget, title: str, page: str, lines: int = 48) -> None:
    dialog, browser = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(14)
    browser.setHtml(page)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    without_icons(buttons)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(browser, buttons, margin=10))
    size = QSize(round(54 * em(parent)), round(lines * em(parent)))
    dialog.resize(size.boundedTo(parent.size() * 0.9))
    dialog.show()
