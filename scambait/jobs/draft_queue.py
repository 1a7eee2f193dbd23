"""Hand each mail that needs a draft to the drafter, and outlive the drafter's failures."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from sqlalchemy import select

from scambait.dialogue.library import LibraryError
from scambait.edge.errors import ModelError
from scambait.jobs.backoff import Backoff
from scambait.jobs.intent_library import LiveLibrary
from scambait.jobs.nudges import mails_to_nudge
from scambait.jobs.runtime import Runtime
from scambait.store.states import DraftKind, MailState
from scambait.store.tables import StoredMail

log = logging.getLogger(__name__)

MAX_CRASHES = 3
_BETWEEN_NUDGE_SEARCHES = timedelta(minutes=10)


@dataclass(frozen=True)
class Task:
    mail_id: int
    kind: DraftKind = DraftKind.REPLY


class Crash(Exception):
    """The model's process died or hung while it wrote."""


class Drafts(Protocol):
    def do(self, task: Task) -> None: ...

    def rest(self, *, for_good: bool = False) -> None:
        """There is nothing to draft just now."""


class DraftQueue:
    def __init__(self, runtime: Runtime, drafter: Drafts) -> None:
        self._runtime = runtime
        self._drafter = drafter
        self._library = LiveLibrary(runtime)
        self._backoff = Backoff(runtime, "model")
        self._searched_at: datetime | None = None
        self._nudges: list[int] = []

    def work_off(self) -> bool:
        """False if mail is left waiting for the model or the library."""
        try:
            self._library.current()
            for task in self._tasks():
                if self._backoff.waiting:
                    return False
                self._do(task)
        except ModelError as error:
            self._backoff.failed(error)
            return False
        except LibraryError:  # the library has logged its fault
            return False
        finally:
            self._drafter.rest()
        return True

    def close(self) -> None:
        self._drafter.rest(for_good=True)

    def _do(self, task: Task) -> None:
        try:
            self._drafter.do(task)
        except Crash as crash:
            with self._runtime.store.write() as session:
                mail = session.get_one(StoredMail, task.mail_id)
                mail.crashes += 1
            if mail.crashes >= MAX_CRASHES:
                self._runtime.set_aside(mail.id, MailState.ENGAGED, crash)
            raise ModelError(f"{crash}, on mail {mail.id}") from crash
        self._backoff.worked()

    def _tasks(self) -> Iterator[Task]:
        while self._runtime.goes_on():
            if mail_id := self._next_engaged():
                yield Task(mail_id)
            elif mail_id := self._next_nudge():
                yield Task(mail_id, DraftKind.NUDGE)
            else:
                return

    def _next_engaged(self) -> int | None:
        """Live threads come before first contacts, and a mail that crashed the model comes last."""
        engaged = select(StoredMail.id).where(StoredMail.state == MailState.ENGAGED)
        order = (StoredMail.crashes, StoredMail.proves.is_(None), StoredMail.id)
        with self._runtime.store.read() as session:
            return session.scalar(engaged.order_by(*order).limit(1))

    def _next_nudge(self) -> int | None:
        now = self._runtime.now()
        if not self._searched_at or abs(now - self._searched_at) > _BETWEEN_NUDGE_SEARCHES:
            self._nudges, self._searched_at = mails_to_nudge(self._runtime, MAX_CRASHES), now
        return self._nudges.pop(0) if self._nudges else None
