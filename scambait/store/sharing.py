"""Files in the state folder, which the service and its reviewers may share."""

import os
import stat
from contextlib import suppress
from pathlib import Path

_SHARED = stat.S_ISGID | stat.S_IWGRP


def state_mode(folder: Path) -> int:
    return 0o660 if folder.stat().st_mode & _SHARED == _SHARED else 0o600


def create(path: Path, mode: int) -> None:
    """An empty file with that mode, whatever the umask. One that exists is left alone."""
    with suppress(FileExistsError):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        try:
            with suppress(PermissionError):  # some file systems have no modes
                os.fchmod(descriptor, mode)
        finally:
            os.close(descriptor)
