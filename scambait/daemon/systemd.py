"""Tell systemd how the daemon is doing. Without systemd, this does nothing."""

import os
import socket
import time
from contextlib import suppress

_PINGS_PER_TIMEOUT = 4


class Systemd:
    def __init__(self) -> None:
        # Taken out of the environment, so that no child can speak for the daemon.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        timeout = os.environ.pop("WATCHDOG_USEC", "")
        os.environ.pop("WATCHDOG_PID", None)
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._timeout = int(timeout) / 1e6 if timeout.isdecimal() else 0
        self._next_ping = 0.0

    def ready(self, status: str) -> None:
        self._send("READY=1", f"STATUS={status}")

    def status(self, status: str) -> None:
        self._send(f"STATUS={status}")

    def reloading(self) -> None:
        now = time.monotonic_ns() // 1000
        self._send("RELOADING=1", f"MONOTONIC_USEC={now}", "STATUS=reloading the config")

    def stopping(self) -> None:
        self._send("STOPPING=1", "STATUS=stopping after the current step")

    def alive(self) -> None:
        if self._timeout and time.monotonic() >= self._next_ping:
            self._next_ping = time.monotonic() + self._timeout / _PINGS_PER_TIMEOUT
            self._send("WATCHDOG=1")

    def _send(self, *fields: str) -> None:
        if self._address:
            # If systemd does not hear from us, it says so itself.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.settimeout(5)
                channel.sendto("\n".join(fields).encode(), self._address)
