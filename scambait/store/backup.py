"""A consistent copy of the database, made while others write to it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scambait.store.sharing import create
from scambait.store.states import UNSENT, DraftState
from scambait.store.switches import PAUSED, RESTORED

_DOUBT = "restored from a backup: look in the Sent folder before approving"


def copy_database(source: Path, path: Path, mode: int = 0o600) -> None:
    """The copy is paused and has no approvals, as it cannot know what is sent after it.

    It is made before migrations too, so it may touch only what every revision has.
    """
    with TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch) / path.name
        create(partial, mode)
        with closing(sqlite3.connect(source)) as original:
            original.execute("VACUUM INTO ?", (str(partial),))
        with closing(sqlite3.connect(partial)) as copy, copy:
            copy.execute(
                "REPLACE INTO settings (name, value) VALUES (?, ?)", (PAUSED, json.dumps(RESTORED))
            )
            copy.execute(
                "UPDATE drafts SET state = ?, note = ?, approved_by = NULL, approved_at = NULL, "
                "send_at = NULL WHERE state IN (?, ?)",
                (DraftState.PENDING, _DOUBT, *UNSENT),
            )
        partial.rename(path)
