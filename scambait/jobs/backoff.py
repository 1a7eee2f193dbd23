"""Wait longer after each failure of a server or the model."""

import logging
from datetime import datetime, timedelta

from scambait.jobs.runtime import Runtime
from scambait.mail.servers import AccountRefused

log = logging.getLogger(__name__)

_FIRST = timedelta(seconds=5)
_LONGEST = timedelta(minutes=30)
# Providers lock an account whose password is tried again and again.
_FIRST_AFTER_REFUSAL = timedelta(minutes=15)
_LONGEST_AFTER_REFUSAL = timedelta(hours=6)
_REST_PER_TIME_LOST = 10


def doubled(first: timedelta, failures: int, longest: timedelta) -> timedelta:
    return min(first * (1 << min(failures, 20)), longest)


class Backoff:
    """Kept in memory, so that a restart after fixing the cause tries again at once."""

    def __init__(self, runtime: Runtime, part: str) -> None:
        self._runtime = runtime
        self._part = part
        self._wait: tuple[datetime, datetime] | None = None
        self.failures = 0

    @property
    def waiting(self) -> bool:
        # A clock that was set back ends the wait too.
        return self._wait is not None and self._wait[0] <= self._runtime.now() < self._wait[1]

    def worked(self) -> None:
        self._wait, self.failures = None, 0
        self._runtime.note_health(self._part, None)

    def failed(self, error: Exception) -> None:
        if isinstance(error, AccountRefused):
            delay = doubled(_FIRST_AFTER_REFUSAL, self.failures, _LONGEST_AFTER_REFUSAL)
        else:
            delay = doubled(_FIRST, self.failures, _LONGEST)
        now = self._runtime.now()
        self._wait = (now, now + delay)
        self.failures += 1
        self.report(error)

    def make_up_for(self, lost: timedelta) -> None:
        """A server that hangs keeps others waiting, so it gets only a small share of the time."""
        now = self._runtime.now()
        end = now + min(lost * _REST_PER_TIME_LOST, _LONGEST)
        self._wait = (now, max(end, self._wait[1]) if self._wait and self.waiting else end)

    def report(self, error: Exception) -> None:
        log.error("%s: %s; will try again later", self._part, error)
        self._runtime.note_health(self._part, str(error))
