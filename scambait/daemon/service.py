"""Run the jobs, once or on a schedule."""

import logging
from collections.abc import Callable
from contextlib import closing
from datetime import UTC
from functools import partial

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

from scambait.daemon.lock import daemon_lock
from scambait.daemon.model_process import ModelProcess
from scambait.jobs.draft_queue import DraftQueue, Drafts
from scambait.jobs.filing import unfiled_drafts
from scambait.jobs.intake import Poller
from scambait.jobs.runtime import Runtime
from scambait.jobs.sending import Sender
from scambait.jobs.sorting import Sorter
from scambait.jobs.upkeep import keep_up
from scambait.store.database import StoreError

log = logging.getLogger(__name__)

_QUEUE_SECONDS = 3
_SEND_SECONDS = 15
_UPKEEP_SECONDS = 120


class Service:
    def __init__(self, runtime: Runtime, drafter: Drafts | None = None) -> None:
        self._runtime = runtime
        self._pollers = {m.address: Poller(runtime, m) for m in runtime.config.mailboxes}
        self._unpolled = set(self._pollers)
        self._sorter = Sorter(runtime)
        self._drafting = DraftQueue(runtime, drafter or ModelProcess(runtime))
        self._sender = Sender(runtime)

    def run_once(self) -> bool:
        """Do all that is due. False if a server failed, or mail is left without its draft."""
        with daemon_lock(self._runtime.config.state_dir), closing(self._drafting):
            done = [poller.poll() for poller in self._pollers.values()]
            self._sorter.sort_new()
            done.append(self._drafting.work_off())
            self._sender.send_approved()
            for address, poller in self._pollers.items():
                if unfiled_drafts(self._runtime, address):
                    done.append(poller.poll())
            self._sorter.sort_new()
            keep_up(self._runtime)
        return all(done) and not any(each.failures for each in self._sender.backoffs.values())

    def run(self) -> None:
        """Return when the runtime's `stopping` is set and each job has finished its row."""
        poll_seconds = self._runtime.config.pacing.poll_seconds
        jobs: list[tuple[Callable[[], object], float]] = [
            *((partial(self._poll, address), poll_seconds) for address in self._pollers),
            (self._sorter.sort_new, min(poll_seconds, _QUEUE_SECONDS)),
            (self._drafting.work_off, min(poll_seconds, _QUEUE_SECONDS)),
            (self._send, min(poll_seconds, _SEND_SECONDS)),
            (partial(keep_up, self._runtime), _UPKEEP_SECONDS),
        ]
        # A thread for each job, so that a slow mailbox or the model delays no other.
        scheduler = BackgroundScheduler(
            executors={"default": ThreadPoolExecutor(len(jobs))},
            job_defaults={"misfire_grace_time": None, "coalesce": True},
            timezone=UTC,
        )
        # It would warn of every run that it skips while a job is still busy.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        with daemon_lock(self._runtime.config.state_dir), closing(self._drafting):
            for job, seconds in jobs:
                now = self._runtime.now()
                scheduler.add_job(_guarded, "interval", [job], seconds=seconds, next_run_time=now)
            scheduler.start()
            log.info("watching %s", ", ".join(self._pollers))
            self._runtime.stopping.wait()
            log.info("stopping after the current step")
            scheduler.shutdown()

    def _poll(self, address: str) -> None:
        try:
            self._pollers[address].poll()
        finally:
            self._unpolled.discard(address)

    def _send(self) -> None:
        # What came while the daemon was down may overtake an approved draft.
        if not self._unpolled:
            self._sender.send_approved()


def _guarded(job: Callable[[], object]) -> None:
    try:
        job()
    except StoreError as error:
        log.error("%s; will try again", error)
