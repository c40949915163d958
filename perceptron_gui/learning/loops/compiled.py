"""Loops that run as plain Python on small work, and compiled by numba on large."""

import hashlib
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, cast

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_REORDER = {"contract", "reassoc", "nsz"}
_unregistered: list[tuple[Callable[..., Any], bool]] = []
_compiling = threading.Lock()


def inlined[Function: Callable[..., Any]](function: Function, any_order: bool = False) -> Function:
    """Lets Loops call the function. With `any_order` it is a copy whose sums may be reordered."""
    if any_order:
        function = _renamed(function, "any_order")
    _unregistered.append((function, any_order))
    return function


def registers() -> Any:
    """Room for two floats. Compiled, it has no length, and unlike an array stays out of memory."""
    return [0.0, 0.0]


def compiler_is_loaded() -> bool:
    """If it is, a further loop costs little."""
    return "numba" in sys.modules


class Loop:
    """A function that allocates nothing and, once compiled, runs without the GIL.

    Each `kind` of arguments is compiled apart. numba is imported only then.
    """

    def __init__(self, function: Callable[..., Any], variant: str = "") -> None:
        """Closures of one function need a `variant` each, to be cached apart."""
        self.plain = _renamed(function, variant) if variant else function
        self._ready: dict[Hashable, Callable[..., Any]] = {}

    def is_compiled(self, kind: Hashable) -> bool:
        return kind in self._ready

    def __call__(self, *arguments: Any, kind: Hashable = ()) -> Any:
        if kind not in self._ready:
            with _compiling:
                self._ready[kind] = self._ready.get(kind) or _compile(self.plain, arguments)
        return self._ready[kind](*arguments)


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    import numba
    from numba.extending import register_jitable

    _teach_registers()
    while _unregistered:
        helper, any_order = _unregistered.pop()
        register_jitable(forceinline=True, fastmath=any_order and _REORDER, **_OPTIONS)(helper)
    types = tuple(map(numba.typeof, arguments))
    # numba's cache watches one source file. A name made from all of them cannot go stale.
    named = _renamed(function, hashlib.sha256(_sources() + repr(types).encode()).hexdigest()[:16])
    # A damaged or unwritable cache costs a compilation, never the result.
    with suppress(RuntimeError, OSError):
        loop = numba.njit(cache=True, **_OPTIONS)(named)
        with suppress(Exception):
            # `compile` would import all that numba can compile before it looks in the cache.
            if found := loop._cache._load_overload(types, loop.targetctx):
                loop.add_overload(found)
            loop.compile(types)
            return loop
        for file in Path(loop.stats.cache_path).glob(f"*.{named.__qualname__}-*"):
            file.unlink()
    return numba.njit(**_OPTIONS)(named)


@cache
def _teach_registers() -> None:
    from numba import extending, types

    extending.type_callable(registers)(lambda _context: lambda: types.CPointer(types.float64))

    @extending.lower_builtin(registers)
    def on_the_stack(context: Any, builder: Any, *_call: Any) -> Any:
        with builder.goto_entry_block():
            return builder.alloca(context.get_value_type(types.float64), 2)


@cache
def _sources() -> bytes:
    return b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))


def _renamed[Function: Callable[..., Any]](function: Function, suffix: str) -> Function:
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__name__ = copy.__qualname__ = f"{function.__name__}_{suffix}"
    return cast(Function, copy)
