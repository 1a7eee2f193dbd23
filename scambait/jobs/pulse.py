"""When each job last got something done, for the watchdog."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Pulse:
    """A job runs in one thread, so the thread tells whose beat it is."""

    def __init__(self) -> None:
        self._running: dict[int, tuple[str, float]] = {}

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        self._running[threading.get_ident()] = (name, time.monotonic())
        try:
            yield
        finally:
            del self._running[threading.get_ident()]

    def beat(self) -> None:
        if running := self._running.get(threading.get_ident()):
            self._running[threading.get_ident()] = (running[0], time.monotonic())

    def stuck(self, seconds: float) -> list[str]:
        """The running jobs that have had no beat for that long."""
        now = time.monotonic()
        return [name for name, last in list(self._running.values()) if now - last > seconds]
