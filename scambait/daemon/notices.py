"""Tell the operator, through `notify_command`, of each thing that needs them, once."""

import logging
import os
import signal
import subprocess
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select

from scambait.config.schema import Config
from scambait.jobs.runtime import Runtime
from scambait.store.states import DraftState, MailState
from scambait.store.switches import put_setting, setting
from scambait.store.tables import Draft, Health, StoredMail

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30
_AFTER_FAILURE = timedelta(minutes=15)
_BETWEEN_RELAPSES = timedelta(hours=6)
_LOGINS = "failing_logins"
# Only counts and the operator's own addresses go into these, never a stranger's text.
_MESSAGES = {
    "pending_drafts": "drafts waiting: {new} new, {all} in all. Run `scambait review`.",
    "held_mail": "mail held: {new} new, {all} in all. Run `scambait review`.",
    "unknown_drafts": "drafts that may or may not have been sent: {new} new, {all} in all. "
    "See `scambait drafts list --state unknown`.",
    _LOGINS: "cannot use {names}. See `scambait status`.",
}


class Notices:
    """What was told is kept in the database, so a restart repeats nothing."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._failed_at: datetime | None = None
        self._logins_told_at: dict[str, datetime] = {}

    def tell(self) -> None:
        runtime = self._runtime
        if not runtime.config.notify_command:
            return
        for event, present in self._present().items():
            with runtime.store.read() as session:
                before = set(setting(session, f"told {event}") or ())
            told = before & present  # so that what comes back is news again
            new = {each for each in present - told if not self._is_relapse(each)}
            if new and runtime.goes_on() and self._deliver(event, new, len(present)):
                told |= new
            if told != before:
                with runtime.store.write() as session:
                    put_setting(session, f"told {event}", sorted(told))

    def _present(self) -> dict[str, set[Any]]:
        addresses = self._runtime.config.own_addresses
        servers = [f"{kind} {address}" for kind in ("imap", "smtp") for address in addresses]
        queries: dict[str, Any] = {
            "pending_drafts": select(Draft.id).where(Draft.state == DraftState.PENDING),
            "held_mail": select(StoredMail.id).where(StoredMail.state == MailState.HELD),
            "unknown_drafts": select(Draft.id).where(Draft.state == DraftState.UNKNOWN),
            _LOGINS: select(Health.part).where(Health.part.in_(servers), Health.error.is_not(None)),
        }
        with self._runtime.store.read() as session:
            return {event: set(session.scalars(query)) for event, query in queries.items()}

    def _is_relapse(self, key: Any) -> bool:
        """A server that comes and goes is not news each time."""
        return self._within(_BETWEEN_RELAPSES, self._logins_told_at.get(key))

    def _within(self, span: timedelta, then: datetime | None) -> bool:
        return then is not None and abs(self._runtime.now() - then) < span

    def _deliver(self, event: str, new: set[Any], total: int) -> bool:
        if self._within(_AFTER_FAILURE, self._failed_at):
            return False
        names = ", ".join(map(str, sorted(new)))
        message = "scambait: " + _MESSAGES[event].format(new=len(new), all=total, names=names)
        if failure := _run(self._runtime.config, message, event, len(new)):
            log.warning("notify_command %s; will try again later", failure)
            self._failed_at = self._runtime.now()
        elif event == _LOGINS:
            self._logins_told_at |= dict.fromkeys(new, self._runtime.now())
        return not failure


def _run(config: Config, message: str, event: str, count: int) -> str | None:
    """Return what went wrong. That leaves out the arguments, which may hold a token."""
    assert config.notify_command
    secrets = {mailbox.password_env for mailbox in config.mailboxes}
    environment = {name: value for name, value in os.environ.items() if name not in secrets}
    try:
        process = subprocess.Popen(
            [*config.notify_command, message],
            env=environment | {"SCAMBAIT_EVENT": event, "SCAMBAIT_COUNT": str(count)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            start_new_session=True,  # so that a script's children can be ended with it
        )
    except (OSError, ValueError) as error:
        return f"could not be started: {getattr(error, 'strerror', error)}"
    try:
        status = process.wait(TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        return f"did not finish in {TIMEOUT_SECONDS:g} seconds"
    return f"ended with status {status}" if status else None
