"""Library calls in a passing process, for those that hold the GIL or keep their memory."""

import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from perceptron_gui.errors import Progress

_starting = threading.Lock()


@contextmanager
def elsewhere(library: str) -> Iterator[Callable[..., Any]]:
    """Gives `call(progress, function, *arguments, **options)`, which `progress` can cancel."""
    # The process needs nothing from the main script, and so is not told to run that again.
    with _starting:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            pool = get_context("spawn").Pool(1, import_module, (library,))
        finally:
            sys.modules["__main__"] = main

    def call(progress: Progress, function: Any, *arguments: Any, **options: Any) -> Any:
        # The pool would copy large arrays while holding the GIL. Writing a file does neither.
        with (job := Path(folder, "job")).open("wb") as file:
            pickle.dump(partial(function, *arguments, **options), file, protocol=5)
        result = pool.apply_async(_run, (job,))
        while not result.ready():
            progress(0.5)
            result.wait(0.02)
        return result.get()

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, pool:
        yield call


def _run(job: Path) -> Any:
    return pickle.loads(job.read_bytes())()
