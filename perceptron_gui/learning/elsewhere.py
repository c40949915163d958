"""Library calls in a passing process, for those that hold the GIL or keep their memory."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from multiprocessing import get_context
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
        result = pool.apply_async(function, arguments, options)
        while not result.ready():
            progress(0.5)
            result.wait(0.02)
        return result.get()

    with pool:
        yield call
