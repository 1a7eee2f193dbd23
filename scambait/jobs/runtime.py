"""What every job works with."""

import logging
import random
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from scambait.config.schema import Config
from scambait.jobs.pulse import Pulse
from scambait.store.database import Store
from scambait.store.states import MailState
from scambait.store.switches import note_health
from scambait.store.tables import StoredMail

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Runtime:
    config: Config
    store: Store
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    rng: random.Random = field(default_factory=random.Random)
    stopping: threading.Event = field(default_factory=threading.Event)
    pulse: Pulse = field(default_factory=Pulse)

    def goes_on(self) -> bool:
        """A job asks this after each row, which also shows the watchdog that it is not stuck."""
        self.pulse.beat()
        return not self.stopping.is_set()

    def note_health(self, part: str, error: str | None) -> None:
        with self.store.write() as session:
            note_health(session, part, self.now(), error)

    def set_aside(self, mail_id: int, state: MailState, error: Exception) -> None:
        """Keep a mail that a job failed on out of the way of the others."""
        # Only the kind is logged, since the message may quote the mail.
        log.error("mail %d is set aside: %s (see `mail show`)", mail_id, type(error).__name__)
        with self.store.write() as session:
            mail = session.get_one(StoredMail, mail_id)
            if mail.state == state:
                mail.state, mail.error = MailState.ERROR, f"{type(error).__name__}: {error!r}"
