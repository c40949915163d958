"""A file, a workbook's sheet or pasted text, as a stream of text."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import chardet

from perceptron_gui.data.limits import check_table_size
from perceptron_gui.data.options import ENCODINGS, ReadOptions
from perceptron_gui.data.reading.foreign import refuse_foreign_file, refuse_foreign_text
from perceptron_gui.data.reading.workbook import is_workbook, sheet_as_text
from perceptron_gui.errors import InputError, Progress
from perceptron_gui.i18n import _

_DETECTED = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be")
_WORD = re.compile(rb"(?:[\x81-\xfe]\d[\x81-\xfe]\d|[@-\xff])+")  # GB18030 has digits in characters
_LONGEST_LINE = 2**20
_MOST_TRANSPOSED_BYTES = 16 * 2**20  # such a table is held whole, cell by cell
_SCAN_BYTES = 2**18
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORKBOOK_SHARE = 0.7  # of the progress, spent before a sheet's text is read


@dataclass
class OpenedText:
    name: str
    options: ReadOptions  # with what the kind of source settles filled in
    stream: BinaryIO
    size: int
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    rewrite: Callable[[str], str] = str  # turns whole lines of a dialect into plain ones

    def __post_init__(self) -> None:
        if self.options.transpose and self.size >= _MOST_TRANSPOSED_BYTES:
            message = _("“{name}” is too large to transpose. Save it with one point on each line.")
            raise InputError(message.format(name=self.name))
        self._text = io.TextIOWrapper(self.stream, self.options.encoding or "utf-8")
        self._bytes_read = 0  # asking the file at every tick would starve other threads of the GIL

    def read(self, size: int) -> str:
        """About `size` characters of whole lines, each ending in a plain newline."""
        longest = _MOST_TRANSPOSED_BYTES if self.options.transpose else _LONGEST_LINE
        text, rest = self._text.read(size), self._text.readline(longest)
        text += rest
        self._bytes_read = self.stream.tell()
        # Joined files repeat the byte-order mark, and old ones end in Ctrl+Z.
        text = text.replace("\ufeff", "").rstrip("\x1a")
        if "\0" in text or len(_CONTROL.findall(text, 0, 4096)) > 8:
            raise _not_text(self.name)
        if len(rest) == longest:
            refuse_foreign_text(self.name, text)
            message = _(
                "“{name}” has a line of over {limit:,} characters. "
                "Save the table with one point on each line."
            )
            raise InputError(message.format(name=self.name, limit=_LONGEST_LINE))
        return self.rewrite(text if not text or text.endswith("\n") else text + "\n")

    def share_read(self) -> float:
        before = _WORKBOOK_SHARE if self.sheets else 0.0
        return before + (1 - before) * min(1.0, self._bytes_read / max(self.size, 1))


@contextmanager
def open_source(
    source: Path | str, options: ReadOptions, progress: Progress, max_rows: int | None
) -> Iterator[OpenedText]:
    """Open the source, and turn failures to read or decode it into messages."""
    if isinstance(source, str):
        data = source.encode(errors="replace")
        check_table_size(size=len(data))
        options = replace(options, encoding=None, sheet=None)
        yield OpenedText(_("Pasted table"), options, io.BytesIO(data), len(data))
        return
    try:
        with source.open("rb") as file:
            opened = _open_file(source.name, file, options, progress, max_rows)
            options = opened.options
            yield opened
    except UnicodeError as error:
        message = _(
            "“{name}” is not {encoding} text throughout. Choose its encoding, or save it as UTF-8."
        )
        raise InputError(message.format(name=source.name, encoding=options.encoding)) from error
    except OSError as error:
        if isinstance(error, FileNotFoundError):
            message = _("The file “{path}” does not exist. Check its name and folder.")
        elif os.path.isdir(source):  # noqa: PTH112 (never raises); Windows says "Permission denied"
            message = _("“{path}” is a folder. Choose a file in it.")
        else:
            message = _(
                "“{path}” cannot be read: {reason}. Check that you may read it and that no "
                "other program has locked it."
            )
        raise InputError(message.format(path=source, reason=error.strerror or error)) from error


def _open_file(
    name: str, file: BinaryIO, options: ReadOptions, progress: Progress, max_rows: int | None
) -> OpenedText:
    if not file.seekable():  # a pipe
        file = io.BytesIO(file.read())
    size = file.seek(0, io.SEEK_END)
    check_table_size(size=size)
    refuse_foreign_file(name, file)
    if is_workbook(file):
        sheet = sheet_as_text(
            name, file, options, lambda share: progress(share * _WORKBOOK_SHARE), max_rows
        )
        options = replace(options, encoding=None, separator=sheet.separator, sheet=sheet.name)
        stream = io.BytesIO(sheet.data)
        return OpenedText(name, options, stream, len(sheet.data), sheet.all_names, sheet.notes)

    encoding = options.encoding or _encoding_of(name, file, progress)
    file.seek(0)
    note = _("The encoding was guessed to be {encoding}. If words look wrong, choose another.")
    guessed = not options.encoding and not encoding.startswith("utf")
    notes = (note.format(encoding=ENCODINGS[encoding]),) if guessed else ()
    options = replace(options, encoding=encoding, sheet=None)
    try:
        return OpenedText(name, options, file, size, notes=notes)
    except LookupError as error:
        message = _("There is no encoding “{encoding}”. Try utf-8, utf-16, gbk or cp1252.")
        raise InputError(message.format(encoding=options.encoding)) from error


def _encoding_of(name: str, file: BinaryIO, progress: Progress) -> str:
    file.seek(0)
    while (sample := file.read(_SCAN_BYTES)) and sample.isascii() and b"\0" not in sample:
        progress(0.0)
    if b"\0" not in sample:  # not UTF-16
        # Digits and repeats say nothing of a language, so chardet sees each foreign word once.
        words = dict.fromkeys(_WORD.findall(sample + file.readline(_SCAN_BYTES)))
        sample = b"".join(word + b"\n" for word in words if not word.isascii())
    found = chardet.detect(sample, include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        raise _not_text(name)
    return found["encoding"].removesuffix("-sig")


def _not_text(name: str) -> InputError:
    message = _(
        "“{name}” is a binary file, or text in an encoding that was not recognised. "
        "Open a CSV, text or Excel file, or choose the encoding."
    )
    return InputError(message.format(name=name))
