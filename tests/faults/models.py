"""Stand-ins for the model's process to load. It imports this file, which is therefore light."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from scambait.dialogue.brief import Written


@dataclass(frozen=True)
class FrailModel:
    """Fails, once for each, in the ways that a test has ordered."""

    folder: Path

    def order(self, *mishaps):
        (self.folder / "mishaps").write_text(" ".join(mishaps))

    @property
    def pids(self):
        """Of each process that has loaded it."""
        path = self.folder / "pids"
        return [int(pid) for pid in path.read_text().split()] if path.exists() else []

    @property
    def is_hanging(self):
        return (self.folder / "hanging").exists()

    def __call__(self, settings):
        with (self.folder / "pids").open("a") as pids:
            print(os.getpid(), file=pids)
        if self._is_next("load"):
            os.kill(os.getpid(), signal.SIGKILL)
        return self

    def write(self, brief, rng):
        if self._is_next("crash"):
            os._exit(70)
        if self._is_next("kill"):
            os.kill(os.getpid(), signal.SIGKILL)
        if self._is_next("hang"):
            (self.folder / "hanging").touch()
            time.sleep(300)
        text = "Could you explain the last point of your letter to me again?"
        return Written(text, brief.exemplars[0].text, ["you"], "edge", 0.99, [], [])

    def _is_next(self, mishap):
        ordered = (self.folder / "mishaps").read_text().split()
        if ordered[:1] == [mishap]:
            self.order(*ordered[1:])
        return ordered[:1] == [mishap]
