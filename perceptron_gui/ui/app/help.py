"""The Help pages."""

import html
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from perceptron_gui import __version__
from perceptron_gui.i18n import _
from perceptron_gui.state.workspace import Workspace
from perceptron_gui.ui.widgets import column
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
    cells = "".join(
        f"<tr><td><b>{html.escape(keys)}</b></td><td>{html.escape(text)}</td></tr>"
        for keys, text in rows
        if keys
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
    _show_page(parent, _("About"), f"<h2>Perceptron Lab {__version__}</h2>{text}", height=260)


def _show_page(parent: QWidget, title: str, page: str, height: int = 640) -> None:
    dialog, browser = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    browser.setAccessibleName(title)
    browser.document().setDocumentMargin(14)
    browser.setHtml(page)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(browser, buttons, margin=10))
    dialog.resize(680, min(height, parent.height()))
    dialog.show()
