"""One command, from its words to its output and exit status."""

import errno
import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from perceptron_gui.cli.arguments import parse
from perceptron_gui.cli.commands import COMMANDS, Answer
from perceptron_gui.cli.sheets import write_sheets
from perceptron_gui.cli.source import experiment_of
from perceptron_gui.cli.terminal import progress_bar, render
from perceptron_gui.data.options import AmbiguousInput
from perceptron_gui.errors import InputError
from perceptron_gui.i18n import _

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130


def run(words: Sequence[str] | None) -> int:
    arguments = parse(sys.argv[1:] if words is None else words)
    try:
        answer = _answer(arguments)
        if arguments.json:
            _print(json.dumps(answer.json, ensure_ascii=False, allow_nan=False))
        else:
            _print("\n\n".join(map(render, answer.grids)))
    except AmbiguousInput as error:
        remedy = _("The option for this is --{option}.").format(option=error.option)
        return _fail(f"{error} {remedy}", BAD_INPUT)
    except InputError as error:
        return _fail(str(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        message = _("Something unexpected went wrong. Please report this: {details}")
        return _fail(message.format(details=repr(error)), FAILED)
    return 0


def _answer(arguments: Namespace) -> Answer:
    if arguments.command == "sheets":
        return write_sheets(arguments)
    with progress_bar(_("Reading")) as progress:
        experiment, arguments.passed_on = experiment_of(arguments, progress)
    return COMMANDS[arguments.command](experiment, arguments)


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second
            raise
        sys.stdout = None  # the reader, such as `head` or `more`, has seen enough


def _fail(message: str, status: int) -> int:
    print(f"perceptron-cli: {message}", file=sys.stderr)
    return status
