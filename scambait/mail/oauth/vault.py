"""A mailbox's tokens on disk, closed to all but their owner."""

import fcntl
import os
import pwd
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from scambait.mail.oauth.client import Grant
from scambait.mail.servers import ServerError


class Kept(Grant):
    expires_at: float
    issued_for: tuple[str, str]
    """The client id and the token URL, so that no other server is ever shown the token."""


class Vault:
    def __init__(self, state_dir: Path, address: str) -> None:
        self._folder = state_dir / "tokens"
        self.path = self._folder / f"{address.lower()}.json"

    def create(self) -> None:
        with self._translated():
            self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._folder.exists():
                _must_own(self._folder.parent)
                self._folder.mkdir(mode=0o700, exist_ok=True)
            _must_own(self._folder)

    def exists(self) -> bool:
        with self._translated():
            if not self._folder.exists():
                return False
            _must_own(self._folder)
            return self.path.exists()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Each holder opens the file anew, so this shuts out threads as well as processes."""
        with self._translated():
            lock = os.open(self.path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o600)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield
            finally:
                os.close(lock)

    def read(self) -> Kept | None:
        """None if the file is damaged. Hold the lock."""
        try:
            return Kept.model_validate_json(self.path.read_bytes())
        except ValidationError:
            return None

    def write(self, kept: Kept) -> None:
        """Hold the lock."""
        descriptor, name = tempfile.mkstemp(dir=self._folder)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(kept.model_dump_json())
                file.flush()
                os.fsync(descriptor)
            Path(name).replace(self.path)
        finally:
            Path(name).unlink(missing_ok=True)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ServerError(f"cannot keep tokens in {self._folder}: {error.strerror}") from error


def _must_own(folder: Path) -> None:
    """Even root must: the service could not read a token that root had written."""
    uid = folder.stat().st_uid
    if uid != os.geteuid():
        try:
            user = pwd.getpwuid(uid).pw_name
        except KeyError:
            user = f"'#{uid}'"
        raise ServerError(f"{folder} belongs to {user}; run this command with `sudo -u {user}`")
