"""Python runs one thread at a time, so background work gives way while the window draws."""

import threading
import time

_LONGEST_WAIT = 0.05
_REST_SECONDS, _REST_EVERY_SECONDS = 0.0002, 0.005


class Turns:
    """It does nothing until a window first claims a turn."""

    def __init__(self) -> None:
        self._free, self._rests = threading.Event(), threading.local()
        self._free.set()
        self._due = 0.0

    def claim(self) -> None:
        if self._free.is_set():
            self._due = time.monotonic() + _LONGEST_WAIT
            self._free.clear()

    def release(self) -> None:
        self._free.set()

    def give_way(self) -> None:
        """Long work calls this often."""
        if not self._due or threading.current_thread() is threading.main_thread():
            return
        self._free.wait(self._due - time.monotonic())
        # Work that drops the GIL for microseconds at a time is never made to hand it over.
        if time.monotonic() > getattr(self._rests, "next", 0.0):
            time.sleep(_REST_SECONDS)
            self._rests.next = time.monotonic() + _REST_EVERY_SECONDS


TURNS = Turns()
