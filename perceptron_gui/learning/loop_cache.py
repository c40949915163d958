"""The disk cache of compiled loops."""

import contextlib
from typing import Any

from numba.core.caching import FunctionCache


class ExpendableCache(FunctionCache):
    """A damaged or unwritable cache costs a compilation, never the launch."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            loop = super().load_overload(signature, context)
            # Two processes that save at once can leave one's loop under the other's name.
            return loop if loop and loop.signature.args == tuple(signature) else None
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(signature, data)
