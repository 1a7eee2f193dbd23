"""One daemon to a state folder. The system frees the lock however the process ends."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scambait.store.sharing import create, state_mode

_NAME = "daemon.lock"
# `status` holds the lock for an instant while it looks.
_TRIES = 5


class AlreadyRunning(Exception):
    pass


@contextmanager
def daemon_lock(state_dir: Path) -> Iterator[None]:
    with _opened(state_dir) as descriptor:
        for _ in range(_TRIES):
            if _take(descriptor, fcntl.LOCK_EX):
                break
            time.sleep(0.05)
        else:
            raise AlreadyRunning(f"another scambait daemon is already running on {state_dir}")
        yield


def is_running(state_dir: Path) -> bool:
    with _opened(state_dir) as descriptor:
        return not _take(descriptor, fcntl.LOCK_SH)


@contextmanager
def _opened(state_dir: Path) -> Iterator[int]:
    create(state_dir / _NAME, state_mode(state_dir))
    descriptor = os.open(state_dir / _NAME, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _take(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
