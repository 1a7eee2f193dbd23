"""Run each job at its interval, whatever the wall clock does, and know when one has stalled."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger
from sqlalchemy import delete

from scambait.jobs.runtime import Runtime
from scambait.store.database import StoreError
from scambait.store.tables import Health

log = logging.getLogger(__name__)

# A server that is down costs a minute for each of its addresses, and a large provider has many.
# The wait for the model has a limit of its own, and counts as progress.
PATIENCE_SECONDS = 1800


@dataclass(frozen=True)
class Job:
    name: str
    """Also its part in `status`, while it fails."""
    work: Callable[[], object]
    seconds: float


class _FromNow(IntervalTrigger):  # type: ignore[misc]
    """The stock trigger lists every run that a clock set forward has skipped, maybe millions."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + timedelta(seconds=self.interval_length)


class Schedule:
    def __init__(self, runtime: Runtime, jobs: list[Job]) -> None:
        self._runtime = runtime
        self._jobs = jobs
        self._due: dict[str, float] = {}  # of the jobs that are not running, by the steady clock
        self._faults: dict[str, str] = {}
        # A thread for each job, so that a slow mailbox or the model delays no other.
        self._scheduler = BackgroundScheduler(
            executors={"default": ThreadPoolExecutor(len(jobs))},
            job_defaults={"misfire_grace_time": None, "coalesce": True},
            timezone=UTC,
        )

    def start(self) -> None:
        # It would warn of every run that it skips while a job is still busy.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        for job in self._jobs:
            self._due[job.name] = time.monotonic()
            trigger = _FromNow(seconds=job.seconds, timezone=UTC)
            self._scheduler.add_job(self._run, trigger, [job], next_run_time=datetime.now(UTC))
        self._scheduler.start()

    def follow_clock(self) -> None:
        """APScheduler would sit out the time by which the clock was set back."""
        for entry in self._scheduler.get_jobs():
            planned, now = entry.next_run_time, datetime.now(UTC)
            if planned > now + entry.trigger.interval:
                entry.modify(next_run_time=now)

    def stalled(self) -> list[str]:
        """The jobs that hang, and those that the scheduler no longer starts."""
        since = time.monotonic() - PATIENCE_SECONDS
        unstarted = [name for name, due in self._due.copy().items() if due < since]
        return sorted({*self._runtime.pulse.stuck(PATIENCE_SECONDS), *unstarted})

    def stop(self, meanwhile: Callable[[], None]) -> None:
        """Wait until each job has finished its current step."""
        self._runtime.stopping.set()
        closing = threading.Thread(target=self._scheduler.shutdown)
        closing.start()
        closing.join(0.1)
        while closing.is_alive():
            meanwhile()

    def _run(self, job: Job) -> None:
        del self._due[job.name]
        try:
            with self._runtime.pulse.job(job.name):
                self._attempt(job)
        finally:
            self._due[job.name] = time.monotonic() + job.seconds

    def _attempt(self, job: Job) -> None:
        try:
            job.work()
            if job.name in self._faults:
                clear_faults(self._runtime, [job.name])
                del self._faults[job.name]
                log.info("%s works again", job.name)
        except Exception as error:
            # Only the kind of a stray error is shown, since its message may quote a mail.
            known = isinstance(error, StoreError)
            fault = str(error) if known else f"unexpected {type(error).__name__}"
            if fault != self._faults.get(job.name):
                self._faults[job.name] = fault
                log.error("%s: %s; will try again", job.name, fault, exc_info=not known)
                note_fault(self._runtime, job.name, fault)


def note_fault(runtime: Runtime, part: str, fault: str) -> None:
    with suppress(StoreError):  # the log has it
        runtime.note_health(part, fault)


def clear_faults(runtime: Runtime, parts: Iterable[str]) -> None:
    with runtime.store.write() as session:
        session.execute(delete(Health).where(Health.part.in_(parts)))
