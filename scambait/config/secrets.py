"""Read a secret from where the config says that it is."""

import os
import stat
import subprocess
from pathlib import Path

from scambait.mail.servers import ServerError

_COMMAND_SECONDS = 30
# systemd lets the service in by an ACL, which shows in the mode as access for the group.
_CREDENTIALS = Path("/run/credentials")

Source = Path | str | tuple[str, ...]
"""A file, the name of an environment variable, or a command."""


def read_secret(source: Source, kind: str) -> str:
    place = "password_command" if isinstance(source, tuple) else source
    try:
        lines = _text(source).strip().splitlines()
    except (OSError, UnicodeError, subprocess.SubprocessError) as error:
        cause = getattr(error, "strerror", None) or type(error).__name__
        fix = _fix(source, error)
        raise ServerError(f"cannot get the {kind} from {place}: {cause}; {fix}") from error
    if not lines:
        raise ServerError(f"there is no {kind} in {place}; {_fix(source)}")
    if not lines[0].isascii():
        fix = "use an app password" if kind == "password" else "copy it again"
        raise ServerError(f"the {kind} in {place} is not ASCII; {fix}")
    return lines[0].strip()


def is_open_to_others(file: Path) -> bool:
    """Whether its mode, and that of every folder above it, lets another user read it."""
    try:
        file = file.resolve(strict=True)
        readable = file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)
        reachable = all(up.stat().st_mode & (stat.S_IXGRP | stat.S_IXOTH) for up in file.parents)
    except (OSError, RuntimeError):
        return False  # reading it will name the fault
    return bool(readable) and reachable and not file.is_relative_to(_CREDENTIALS)


def _text(source: Source) -> str:
    if isinstance(source, Path):
        return source.read_text(encoding="utf-8-sig")
    if isinstance(source, str):
        return os.environ.get(source, "")
    return subprocess.check_output(
        source, text=True, stdin=subprocess.DEVNULL, timeout=_COMMAND_SECONDS
    )


def _fix(source: Source, error: Exception | None = None) -> str:
    if isinstance(source, tuple):
        return "see that the command prints it, without asking anything"
    if isinstance(source, str):
        return "set that variable"
    if isinstance(error, PermissionError):
        return "run this as the file's owner"
    return "put it on the first line of that file"
