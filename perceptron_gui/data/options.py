"""What the user can tell the reader, and how the reader asks."""

from dataclasses import dataclass, replace

from perceptron_gui.errors import InputError

WHITESPACE = " "
# Those that are detected: Python's name for each, and the one that users know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5hkscs": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. None means: detect it."""

    encoding: str | None = None
    separator: str | None = None  # one character, or WHITESPACE for runs of spaces and tabs
    header: bool | None = None
    decimal: str | None = None  # "." or ","
    sheet: str | None = None
    transpose: bool = False  # each column of the file is one point

    def overridden(self, given: ReadOptions) -> ReadOptions:
        """These options, but for those that `given` sets."""
        unset = vars(DETECT)
        return replace(self, **{k: value for k, value in vars(given).items() if value != unset[k]})


DETECT = ReadOptions()


class AmbiguousInput(InputError):
    """The file can be read in two ways. `option` is the ReadOptions field that settles it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option
