"""The forms that a page is saved in, told by the file's ending."""

from collections.abc import Callable
from pathlib import Path

from perceptron_gui.errors import InputError
from perceptron_gui.files.atomic import atomic_write, write_bytes
from perceptron_gui.files.pages.html import web_page
from perceptron_gui.files.pages.latex import latex
from perceptron_gui.files.pages.markdown import markdown
from perceptron_gui.files.pages.page import Page
from perceptron_gui.i18n import _

_WRITERS: dict[str, Callable[[Page], str]] = {
    ".html": web_page,
    ".htm": web_page,
    ".md": markdown,
    ".tex": latex,
}


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in _WRITERS:
        message = _("End the name “{name}” with .html, .md or .tex, to say which form to write.")
        raise InputError(message.format(name=path.name))
    return path.suffix.lower()


def save_page(path: Path, page: Page, suffix: str) -> list[str]:
    """Returns the names of the pictures written beside it. A web page holds its own."""
    write = _WRITERS[suffix]
    beside = [] if write is web_page else page.pictures
    with atomic_write(path) as file:
        file.write(write(page).encode(errors="replace"))
        for picture in beside:
            write_bytes(path.with_name(picture.file_name), picture.png)
    return [picture.file_name for picture in beside]
