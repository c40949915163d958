"""The command line's options. One that is not given is None, and the source's own value holds."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from perceptron_gui import __version__
from perceptron_gui.cli.word_order import files_first
from perceptron_gui.data.exact_values import exact_number
from perceptron_gui.data.options import WHITESPACE
from perceptron_gui.data.preparation import Split
from perceptron_gui.data.scaling import Scaling
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _
from perceptron_gui.learning.books import Book
from perceptron_gui.learning.settings import (
    Arithmetic,
    Decay,
    Form,
    Kept,
    Kernel,
    Multiclass,
    Order,
    Rule,
    Step,
    Targets,
    Tie,
)
from perceptron_gui.notation import Number

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": WHITESPACE}
_DECIMAL_MARKS = {".": ".", ",": ",", "point": ".", "comma": ","}
_NEGATIVE = re.compile(r"-\.?\d")


def parse(words: Sequence[str]) -> Namespace:
    """argparse takes -1e-3 or -1/3 for an option, so such words go through it behind a space."""
    typed = {f" {word}": word for word in words if _NEGATIVE.match(word)}

    def restored(value: Any) -> Any:
        return [*map(restored, value)] if isinstance(value, list) else typed.get(value, value)

    guarded = [f" {word}" if f" {word}" in typed else word for word in words]
    parsed = _parser().parse_args(files_first(guarded))
    return Namespace(**{name: restored(value) for name, value in vars(parsed).items()})


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="perceptron-cli", description=_("Perceptron Lab without the window.")
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    train = _command(commands, "train", _("train to the end and print the result"))
    describe = _command(commands, "describe", _("print statistics of the data"))
    evaluate = _command(commands, "evaluate", _("cross-validate beside scikit-learn"))
    predict = _command(commands, "predict", _("train, then classify the rows of another file"))
    add = predict.add_argument
    add("file", metavar="FILE", help=_("the rows to classify"))
    add("--output", required=True, metavar="OUT.csv", help=_("the file to write"))
    _add_reading(predict, "--file-", _("reading FILE (as SOURCE was read, unless given)"))
    repeat = _command(commands, "repeat", _("many runs, on SOURCE or on “random” problems"))
    add = repeat.add_argument_group(_("many runs")).add_argument
    add("--runs", type=int, default=1000, metavar="N", help=_("default: 1000"))
    add("--points", type=int, metavar="N", help=_("in each random problem; default: 100"))
    add("--dimensions", type=int, metavar="D", help=_("of each random problem; default: 2"))
    add("--gap", type=float, metavar="G", help=_("keep random points this far from the target"))
    add("--output", metavar="RUNS.csv", help=_("also write a row for each run"))
    for command in (train, describe, evaluate, predict, repeat):
        command.add_argument("--scaling", choices=_values(Scaling), help=_("default: none"))
    for command in (train, evaluate, predict, repeat):
        _add_training(command)
    add = train.add_argument
    add("--table", choices=("updates", "visits", "passes"), help=_("also print a row for each"))
    add("--solution", metavar="FILE", help=_("write a worked solution: .html, .md or .tex"))
    add = evaluate.add_argument_group(_("evaluation")).add_argument
    add("--compare", choices=("algorithms", "scalings"), help=_("default: both"))
    add("--folds", type=int, nargs="+", default=[5, 10], metavar="K", help=_("default: 5 and 10"))
    add("--plain-folds", action="store_true", help=_("do not stratify the folds"))
    add("--sklearn-tol", default="0.001", metavar="TOL", help=_("scikit-learn's tol, or None"))
    add(
        "--sklearn-max-iter", type=int, default=1000, metavar="N", help=_("scikit-learn's max_iter")
    )
    add("--sklearn-no-shuffle", action="store_true", help=_("scikit-learn's shuffle=False"))
    _add_sheets(commands)
    return parser


def _add_sheets(commands: Any) -> None:
    summary = _("write practice problems, and their keys")
    add = commands.add_parser("sheets", help=summary, description=summary).add_argument
    add(
        "--output",
        required=True,
        metavar="FILE",
        help=_(".html, .md or .tex; the keys go beside it"),
    )
    add("--count", type=int, default=30, metavar="N", help=_("how many sheets; default: 30"))
    add(
        "--seed", type=int, default=1, metavar="N", help=_("the first problem's number; default: 1")
    )
    add("--book", choices=_values(Book), default=Book.LI_HANG, help=_("default: li-hang"))
    add("--form", choices=_values(Form), default=Form.PRIMAL, help=_("default: primal"))
    add("--json", action="store_true", help=_("print JSON"))


def _command(commands: Any, name: str, summary: str) -> ArgumentParser:
    command: ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    add = command.add_argument
    add("source", metavar="SOURCE", help=_("iris, a data file or a saved experiment"))
    add("--scene", type=int, metavar="N", help=_("which scene of a saved lesson; default: 1"))
    add("--features", nargs="+", metavar="COLUMN", help=_("names or 1-based positions, or all"))
    add("--label", metavar="COLUMN", help=_("the class column"))
    add(
        "--classes",
        nargs="+",
        metavar="CLASS",
        help=_("classes −1 and +1, or more than two, or all; one may be “others”"),
    )
    add("--no-merge", action="store_true", help=_("keep labels such as “a” and “A” apart"))
    add("--split", choices=_values(Split), help=_("default: none"))
    add("--test-size", type=_number, metavar="SHARE", help=_("default: 0.3"))
    add("--test", metavar="FILE", help=_("take the test rows from this file"))
    add("--seed", type=int, metavar="N", help=_("seeds the shuffle and the split; default: 0"))
    add("--json", action="store_true", help=_("print JSON"))
    _add_reading(command, "--", _("reading a file (detected unless given)"))
    return command


def _add_reading(command: ArgumentParser, prefix: str, title: str) -> None:
    add = command.add_argument_group(title).add_argument
    add(prefix + "encoding", metavar="NAME", help=_("such as utf-8, gbk or cp1252"))
    add(prefix + "separator", type=_separator, metavar="SEP", help=_("one character, tab or space"))
    add(prefix + "header", choices=("yes", "no"), help=_("whether the first row names the columns"))
    add(prefix + "decimal", type=_decimal_mark, metavar="MARK", help=_("point or comma"))
    add(prefix + "sheet", metavar="NAME", help=_("the sheet of an Excel file"))
    add(prefix + "transpose", action="store_true", help=_("each column of the file is one point"))


def _add_training(command: ArgumentParser) -> None:
    add = command.add_argument_group(_("training")).add_argument
    add("--book", choices=_values(Book), help=_("a rule and notation; other options override it"))
    add("--rate", type=_number, metavar="R", help=_("the learning rate η; default: 1"))
    add(
        "--start",
        type=_number,
        nargs="+",
        metavar="N",
        help=_("one for each feature, then b; class by class"),
    )
    add("--no-bias", action="store_false", dest="bias", default=None, help=_("keep b at 0"))
    add("--fixed-bias", action=BooleanOptionalAction, help=_("keep b at its start"))
    add("--tie", choices=_values(Tie), help=_("what a score of exactly 0 is; default: mistake"))
    add("--margin", type=_number, metavar="M", help=_("update whenever y(w·x + b) ≤ M"))
    add("--targets", choices=_values(Targets), help=_("write the classes as −1/+1 or 0/1"))
    add("--step", choices=_values(Step), help=_("add ηyx, or η(t − output)x"))
    add(
        "--decay", choices=_values(Decay), help=_("the rate is η / (1 + finished passes or visits)")
    )
    add("--order", choices=_values(Order), help=_("default: file"))
    add("--max-passes", type=int, metavar="N", help=_("default: 1000"))
    add("--max-updates", type=int, metavar="N", help=_("stop after this many updates"))
    add(
        "--picks",
        type=int,
        nargs="+",
        dest="picked_rows",
        metavar="ROW",
        help=_("the first updates' rows"),
    )
    add("--arithmetic", choices=_values(Arithmetic), help=_("default: exact"))
    add("--form", choices=_values(Form), help=_("default: primal"))
    add = command.add_argument_group(_("algorithm")).add_argument
    add("--rule", choices=_values(Rule), help=_("default: perceptron"))
    add("--line", choices=_values(Kept), help=_("the result; default: best, and last for Adaline"))
    add("--multiclass", choices=_values(Multiclass), help=_("which classes lose; default: top"))
    add("--kernel", choices=_values(Kernel), help=_("implies the dual form"))
    add("--gamma", type=_number, metavar="G", help=_("for poly and rbf; default: 1"))
    add("--degree", type=int, metavar="D", help=_("for poly; default: 2"))
    add("--coef0", type=_number, metavar="C", help=_("for poly; default: 1"))


def _values(kind: type[StrEnum]) -> list[str]:
    return [member.value for member in kind]


def _number(text: str) -> Number:
    try:
        return exact_number(text.strip())
    except InputError as error:
        raise ArgumentTypeError(error) from None


def _separator(text: str) -> str:
    if len(separator := _SEPARATORS.get(text, text)) != 1:
        raise ArgumentTypeError(_("one character, tab or space"))
    return separator


def _decimal_mark(text: str) -> str:
    if text not in _DECIMAL_MARKS:
        raise ArgumentTypeError(_("point or comma"))
    return _DECIMAL_MARKS[text]
