"""Compiling loops with numba, so that they release the GIL and start quickly next time."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])


class _ExpendableCache(FunctionCache):
    """A damaged or unwritable cache costs a compilation, never the launch."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, data)


def compiled(**options: Any) -> Callable[[Function], Function]:
    """numba.njit without the GIL, cached on disk wherever that is possible."""

    def decorate(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
        with contextlib.suppress(RuntimeError, OSError):
            dispatcher._cache = _ExpendableCache(function)
        return dispatcher

    return decorate
