"""The jobs of one config: their order in a single pass, and their intervals in the daemon."""

from functools import partial

from scambait.daemon.notices import Notices
from scambait.daemon.schedule import Job
from scambait.jobs.draft_queue import DraftQueue, Drafts
from scambait.jobs.filing import unfiled_drafts
from scambait.jobs.intake import Poller
from scambait.jobs.runtime import Runtime
from scambait.jobs.sending import Sender
from scambait.jobs.sorting import Sorter
from scambait.jobs.upkeep import keep_up

_QUEUE_SECONDS = 6
_SEND_SECONDS = 15
_NOTICE_SECONDS = 60
_UPKEEP_SECONDS = 120


class Timetable:
    def __init__(self, runtime: Runtime, drafter: Drafts) -> None:
        self.runtime = runtime
        self._pollers = {m.address: Poller(runtime, m) for m in runtime.config.mailboxes}
        self._unpolled = set(self._pollers)
        self._sorter = Sorter(runtime)
        self._drafting = DraftQueue(runtime, drafter)
        self._sender = Sender(runtime)
        self._notices = Notices(runtime)

    @property
    def jobs(self) -> list[Job]:
        poll = self.runtime.config.pacing.poll_seconds
        return [
            *(Job(f"polling {each}", partial(self._poll, each), poll) for each in self._pollers),
            Job("triage", self._sorter.sort_new, min(poll, _QUEUE_SECONDS)),
            Job("drafting", self._drafting.work_off, min(poll, _QUEUE_SECONDS)),
            Job("sending", self._send, min(poll, _SEND_SECONDS)),
            Job("notifying", self._notices.tell, min(poll, _NOTICE_SECONDS)),
            Job("upkeep", partial(keep_up, self.runtime), _UPKEEP_SECONDS),
        ]

    def one_pass(self) -> bool:
        done = [poller.poll() for poller in self._pollers.values()]
        self._sorter.sort_new()
        done.append(self._drafting.work_off())
        self._sender.send_approved()
        for address, poller in self._pollers.items():
            if unfiled_drafts(self.runtime, address):
                done.append(poller.poll())
        self._sorter.sort_new()
        keep_up(self.runtime)
        self._notices.tell()
        return all(done) and not any(each.failures for each in self._sender.backoffs.values())

    def close(self) -> None:
        self._drafting.close()

    def _poll(self, address: str) -> None:
        try:
            self._pollers[address].poll()
        finally:
            self._unpolled.discard(address)

    def _send(self) -> None:
        # What came while the daemon was down may overtake an approved draft.
        if not self._unpolled:
            self._sender.send_approved()
