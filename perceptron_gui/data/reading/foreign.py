"""Formats that are not read: each is refused by name, with a way to turn it into a table."""

import re
from typing import BinaryIO

from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

_NUMPY = re.compile(rb"\x93NUMPY|PK\x03\x04.{26}[^\0]{1,200}?\.npy", re.DOTALL)
_MATLAB = re.compile(rb"MATLAB \d\.\d MAT-file")
_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*"|\[\s*[-\d"][^\[\]]*,[^\[\]]*(\],?\s*(\[|$)|$))')
_LIBSVM = re.compile(
    r"^[-+]?[\d.,]+([ \t]+(qid|[1-9]\d*|0):[-+.\deE]+)+[ \t]*(#.*)?$", re.MULTILINE
)
_SPARSE_ARFF = re.compile(r"^@data\s*(%.*\s*)*^ *\{", re.IGNORECASE | re.MULTILINE)


def refuse_foreign_file(name: str, file: BinaryIO) -> None:
    file.seek(0)
    head = file.read(256)
    if _NUMPY.match(head):
        raise _refusal(name, "NumPy", 'numpy.savetxt("points.csv", table, delimiter=",")')
    if _MATLAB.match(head):
        raise _refusal(name, "MATLAB", 'writematrix([X y], "points.csv")')


def refuse_foreign_text(name: str, start: str) -> None:
    if _JSON.match(start, 0, 4096):
        raise _refusal(name, "JSON", 'pandas.read_json(…).to_csv("points.csv")')
    if _SPARSE_ARFF.search(start):
        raise _refusal(name, _("sparse ARFF"), "Weka")
    if start.count(":") > start.count("\n") < 2 * len(_LIBSVM.findall(start)):
        raise _refusal(name, "LIBSVM", "sklearn.datasets.load_svmlight_file, numpy.savetxt")


def _refusal(name: str, kind: str, tool: str) -> InputError:
    message = _(
        "“{name}” is in the {format} format, which cannot be opened. Save it as CSV, with one "
        "point on each line. This can do it: {tool}"
    )
    return InputError(message.format(name=name, format=kind, tool=tool))
