"""Log lines for a terminal or the journal. Whatever a stranger wrote stays plain text."""

import logging
import os
import re

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text)


class _LogFormat(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return safe(super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    # The journal adds its own time.
    stamp = "" if "JOURNAL_STREAM" in os.environ else "%(asctime)s "
    handler.setFormatter(_LogFormat(f"{stamp}%(levelname)s %(message)s", "%H:%M:%S"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("scambait").setLevel(logging.INFO)
    logging.getLogger("bs4").setLevel(logging.ERROR)  # it warns of every undecodable byte
