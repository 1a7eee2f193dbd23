"""The drafter in a child process, so that the model's memory and its crashes end with it."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path

from scambait.config.schema import Config
from scambait.dialogue.brief import ModelSettings, Writes
from scambait.dialogue.library import LibraryError
from scambait.edge.errors import ModelError
from scambait.jobs.draft_queue import Crash, Task
from scambait.jobs.drafting import Drafter, load_writer
from scambait.jobs.runtime import Runtime
from scambait.logs import start_logging
from scambait.store.database import Store, StoreError

log = logging.getLogger(__name__)

_LOAD_SECONDS = 3600  # the first start downloads the model
_PASSED_ON = (ModelError, LibraryError, StoreError)

Load = Callable[[ModelSettings], Writes]


class ModelProcess:
    """The child has its own connection to the database, and commits each draft itself."""

    def __init__(self, runtime: Runtime, load: Load = load_writer) -> None:
        self._runtime = runtime
        self._load = load
        self._child: tuple[BaseProcess, Connection] | None = None
        self._used_at = 0.0

    def do(self, task: Task) -> None:
        if not (self._child and self._child[0].is_alive()):
            self._start()
        if self._child:
            with suppress(BrokenPipeError):  # the wait for an answer finds out why
                self._child[1].send(task)
            try:
                self._await(self._runtime.config.model.timeout_seconds)
            finally:
                self._used_at = time.monotonic()

    def rest(self, *, for_good: bool = False) -> None:
        idle = time.monotonic() - self._used_at >= self._runtime.config.model.idle_seconds
        if self._child and (for_good or idle):
            self._end()
            log.info("the model's process has ended")

    def _start(self) -> None:
        """Dying while it loads is no mail's fault."""
        self._end()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self._runtime.config, self._load, theirs))
        process.start()
        theirs.close()
        self._child = (process, ours)
        try:
            self._await(_LOAD_SECONDS, unless_stopping=True)
        except (Crash, *_PASSED_ON) as error:
            self._end()
            raise ModelError(str(error)) from error

    def _await(self, seconds: float, *, unless_stopping: bool = False) -> None:
        assert self._child
        process, pipe = self._child
        deadline = time.monotonic() + seconds
        while not pipe.poll(min(1.0, seconds)):
            self._runtime.pulse.beat()
            if unless_stopping and self._runtime.stopping.is_set():
                self._end()
                return
            if time.monotonic() > deadline:
                self._end()
                raise Crash(f"the model's process gave no answer in {seconds:g} seconds")
        try:
            error = pipe.recv()
        except (EOFError, OSError):
            process.join(5)
            self._end()
            raise Crash(f"the model's process {_ending(process.exitcode)}") from None
        if error:
            raise error

    def _end(self) -> None:
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            pipe.close()


def _ending(status: int | None) -> str:
    if status == -signal.SIGKILL:
        return "was killed, perhaps for want of memory"
    return f"ended with status {status}"


def _serve(config: Config, load: Load, pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and the parent lets the current draft finish.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    with suppress(OSError):  # when memory runs out, the kernel should take this process first
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")
    threading.Thread(target=_die_with_parent, daemon=True).start()
    start_logging()
    try:
        drafter = Drafter(Runtime(config, Store(config.state_dir)), load)
        drafter.prepare()
    except _PASSED_ON as error:
        pipe.send(error)
        return
    with suppress(EOFError, BrokenPipeError):
        pipe.send(None)
        while task := pipe.recv():
            try:
                drafter.do(task)
                pipe.send(None)
            except _PASSED_ON as error:
                pipe.send(error)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    wait([parent.sentinel])
    os._exit(1)
