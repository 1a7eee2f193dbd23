"""Log lines for a terminal or the journal. Whatever a stranger wrote stays plain text."""

import logging
import os
import re
import sys
import traceback
from types import TracebackType
from typing import Any

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PRIORITIES = {logging.CRITICAL: 2, logging.ERROR: 3, logging.WARNING: 4, logging.INFO: 6}


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


class _LogFormat(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler's version
        return safe(super().format(record))

    def formatException(self, ei: Any) -> str:
        """Where it happened, but not its message, which may quote a mail."""
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + getattr(kind, "__name__", "")


class _JournalFormat(_LogFormat):
    """The journal adds its own time, and takes a priority from the start of each line."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, 7)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).split("\n"))


def start_logging() -> None:
    handler = logging.StreamHandler()
    terminal = _LogFormat("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")
    handler.setFormatter(_JournalFormat() if _stderr_is_journal() else terminal)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("scambait").setLevel(logging.INFO)
    logging.getLogger("bs4").setLevel(logging.ERROR)  # it warns of every undecodable byte


def log_crash(
    kind: type[BaseException], error: BaseException, frames: TracebackType | None
) -> None:
    """For `sys.excepthook`."""
    logging.getLogger(__name__).critical("stopped by a bug", exc_info=(kind, error, frames))


def _stderr_is_journal() -> bool:
    """A desktop's terminals inherit the variable, so its presence is not enough."""
    try:
        stream = os.fstat(sys.stderr.fileno())
    except (OSError, AttributeError):
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
