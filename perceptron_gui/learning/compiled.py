"""Compiling loops with numba, so that they release the GIL and start quickly next time."""

import contextlib
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_importing = threading.Lock()


class _Loop:
    """Imports numba at the first call, which a worker makes, so the window opens without it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        self._function, self._options = function, options

    def __call__(self, *arguments: Any) -> Any:
        return self._dispatcher(*arguments)

    @property
    def _numba_type_(self) -> Any:
        """Lets one loop call another."""
        return self._dispatcher._numba_type_

    @cached_property
    def _dispatcher(self) -> Any:
        with _importing:
            from numba import njit

            from perceptron_gui.learning.loop_cache import ExpendableCache
        dispatcher = njit(**self._options)(self._function)
        if not self._options["no_cpython_wrapper"]:
            with contextlib.suppress(RuntimeError, OSError):  # nowhere to write a cache
                dispatcher._cache = ExpendableCache(self._function)
        return dispatcher


def compiled(*, inner: bool = False, any_order: bool = False) -> Callable[[Function], Function]:
    """numba.njit without the GIL, cached on disk wherever that is possible.

    Loops allocate nothing, which spares them reference counting. An `inner` one is inlined into
    other loops and cannot be called from Python. With `any_order`, sums may be reordered and fused.
    """
    options = {
        "nogil": True,
        "error_model": "numpy",
        "_nrt": False,
        "no_cfunc_wrapper": True,
        "no_cpython_wrapper": inner,
        "forceinline": inner,
        "fastmath": {"contract", "reassoc"} if any_order else False,
    }

    def decorate(function: Function) -> Function:
        return cast(Function, _Loop(function, options))

    return decorate
