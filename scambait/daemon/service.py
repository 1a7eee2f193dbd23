"""Run the jobs, once or until told to stop, and take a new config in between."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import cached_property, partial

from scambait.config.loading import ConfigError
from scambait.config.schema import Config
from scambait.daemon.lock import daemon_lock
from scambait.daemon.model_process import ModelProcess
from scambait.daemon.schedule import Schedule, clear_faults, note_fault
from scambait.daemon.systemd import Systemd
from scambait.daemon.timetable import Timetable
from scambait.jobs.draft_queue import Drafts
from scambait.jobs.runtime import Runtime
from scambait.store.database import StoreError

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.5
_CONFIG_PART = "config"
_FIXED_AT_START = ("state_dir", "metrics")


class Service:
    def __init__(self, runtime: Runtime, drafter: Drafts | None = None) -> None:
        self._runtime = runtime
        self._drafter = drafter
        self._systemd = Systemd()
        self._reloads: list[Callable[[], Config]] = []
        self._status = ""
        self._stalled: list[str] = []

    def run_once(self) -> bool:
        """Do all that is due. False if a server failed, or mail is left without its draft."""
        with daemon_lock(self._runtime.config.state_dir), closing(self._once) as timetable:
            _clear_old_faults(timetable)
            return timetable.one_pass()

    def run(self) -> None:
        """Return when the runtime's `stopping` is set and each job has finished its row."""
        config = self._runtime.config
        with daemon_lock(config.state_dir), ExitStack() as stack:
            if config.metrics:
                from scambait.daemon.metrics import serving_metrics

                stack.enter_context(serving_metrics(config.metrics, lambda: self._runtime))
            timetable: Timetable | None = self._stoppable(config)
            while timetable and not self._runtime.stopping.is_set():
                timetable = self._serve(timetable)

    def reload(self, read: Callable[[], Config]) -> None:
        """Ask `run` to change over to that config. Safe in a signal handler."""
        self._reloads.append(read)

    @cached_property
    def _once(self) -> Timetable:
        return self._timetable(self._runtime)

    def _timetable(self, runtime: Runtime) -> Timetable:
        return Timetable(runtime, self._drafter or ModelProcess(runtime))

    def _stoppable(self, config: Config) -> Timetable:
        """Jobs that can be stopped without stopping the daemon."""
        return self._timetable(replace(self._runtime, config=config, stopping=threading.Event()))

    def _serve(self, timetable: Timetable) -> Timetable | None:
        """Return what takes over, if anything does."""
        self._runtime = replace(self._runtime, config=timetable.runtime.config)
        _clear_old_faults(timetable)
        schedule = Schedule(timetable.runtime, timetable.jobs)
        with closing(timetable):
            schedule.start()
            try:
                log.info("%s", self._watching)
                self._ready(self._watching)
                while not self._runtime.stopping.is_set():
                    if self._reloads and (successor := self._reread()):
                        log.info("taking the new config after the current step")
                        return successor
                    schedule.follow_clock()
                    self._tick(schedule)
                log.info("stopping after the current step")
                self._systemd.stopping()
                return None
            finally:
                schedule.stop(meanwhile=partial(self._tick, schedule))

    def _reread(self) -> Timetable | None:
        self._systemd.reloading()
        read, self._reloads = self._reloads[-1], []
        try:
            config = read()
            for key in _FIXED_AT_START:
                if getattr(config, key) != getattr(self._runtime.config, key):
                    raise ConfigError(f"{key}: changing it takes a restart")
            return self._stoppable(config)
        except ConfigError as error:
            fault = f"the reload failed, so the old config stays in use: {error}"
        log.error("%s", fault)
        note_fault(self._runtime, _CONFIG_PART, fault)
        self._ready(f"{self._watching}, with the old config; the log says why")
        return None

    @property
    def _watching(self) -> str:
        return f"watching {', '.join(self._runtime.config.own_addresses)}"

    def _ready(self, status: str) -> None:
        self._status = status
        self._systemd.ready(status)

    def _tick(self, schedule: Schedule) -> None:
        if (stalled := schedule.stalled()) != self._stalled:
            self._stalled = stalled
            news = f"no progress in {', '.join(stalled)}" if stalled else self._status
            log.log(logging.ERROR if stalled else logging.INFO, "%s", news)
            self._systemd.status(news)
        if not stalled:
            self._systemd.alive()
        # Not `stopping.wait`, which holds a lock that a signal handler in this thread would want.
        time.sleep(_TICK_SECONDS)


def _clear_old_faults(timetable: Timetable) -> None:
    with suppress(StoreError):  # the jobs will meet it too, and report it
        clear_faults(timetable.runtime, [_CONFIG_PART, *(job.name for job in timetable.jobs)])
