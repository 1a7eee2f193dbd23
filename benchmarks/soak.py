"""Kill a busy daemon at random moments, and see that nothing is lost or sent twice.

python benchmarks/soak.py [KILLS [SEED]]

The servers are real and the writer is a stand-in. The seed fixes the mail and the delay before
each kill; what the daemon is doing at that instant also depends on the machine.
"""

import asyncio
import multiprocessing
import random
import sys
import tempfile
import time
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from email import message_from_bytes
from email.message import Message
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from aiosmtpd.smtp import Envelope
from sqlalchemy import select

from scambait.config.schema import Config
from scambait.daemon.service import Service
from scambait.demo import servers
from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.dialogue.brief import Brief, Written
from scambait.dialogue.library import Library, parse_library
from scambait.jobs.drafting import Drafter
from scambait.jobs.runtime import Runtime
from scambait.mail.digest import digest
from scambait.store.database import Store
from scambait.store.tables import Draft, StoredMail
from scambait.triage.detector import Detector

LONGEST_LIFE_SECONDS = 0.7
THINGS = ("card", "courier", "parcel", "office", "fee", "form", "receipt", "letter", "bank")


class StandInWriter:
    def write(self, brief: Brief, rng: random.Random) -> Written:
        time.sleep(0.03)
        text = "Could you explain the {} and the {} to me again?".format(*rng.sample(THINGS, 2))
        return Written(text, brief.exemplars[0].text, ["you"], "edge", 0.99, [], [])


class SlowSink(servers.Sink):
    """Lingers between keeping a mail and saying so, where a kill does most harm."""

    async def handle_DATA(self, server: Any, session: Any, envelope: Envelope) -> str:
        answer = await super().handle_DATA(server, session, envelope)
        await asyncio.sleep(0.03)
        return answer


@contextmanager
def quick_restarts() -> Iterator[None]:
    """Load the library, the detector and the language guesser once, and not at every start."""

    @cache
    def parsed(*files: tuple[str, str]) -> Library:
        return parse_library(dict(files))

    with (
        patch("scambait.jobs.intent_library.parse_library", lambda files: parsed(*files.items())),
        patch.object(Detector, "load", cache(Detector.load)),
        patch("scambait.jobs.sorting.release_model", lambda: None),
    ):
        yield


def received(sink: servers.Sink) -> list[Message]:
    return [message_from_bytes(each.original_content or b"") for each in sink.received]


def filed(imap: servers.ImapServer) -> list[str]:
    """The Message-IDs in Sent."""
    with imap.client() as client:
        if not client.folder_exists("Sent"):
            return []
        client.select_folder("Sent", readonly=True)
        copies = client.fetch(client.search(), ["BODY.PEEK[]"]).values()
        return [message_from_bytes(copy[b"BODY[]"])["Message-ID"] for copy in copies]


def breaches(
    store: Store, delivered: Sequence[bytes], imap: servers.ImapServer, sink: servers.Sink
) -> Iterator[str]:
    """What is wrong once a daemon in auto mode has finished with the scams that were delivered."""
    with store.read() as session:
        mails = session.scalars(select(StoredMail)).all()
        drafts = session.scalars(select(Draft)).all()
    if sorted(mail.digest for mail in mails) != sorted(map(digest, delivered)):
        yield f"{len(delivered)} mails were delivered, and the {len(mails)} stored ones differ"
    drafted = Counter(draft.mail_id for draft in drafts)
    for mail in mails:
        if (mail.state, drafted[mail.id]) != ("drafted", 1):
            yield f"mail {mail.id} is {mail.state} and has {drafted[mail.id]} drafts"
    replies = received(sink)
    for answered, times in Counter(reply["In-Reply-To"] for reply in replies).items():
        if times > 1:
            yield f"{answered} had {times} replies"
    arrivals, copies = Counter(reply["Message-ID"] for reply in replies), Counter(filed(imap))
    for stray in {*arrivals, *copies} - {draft.message_id for draft in drafts}:
        yield f"{stray} is on a server and not in the database"
    for draft in drafts:
        fate = (draft.state, arrivals[draft.message_id or ""], copies[draft.message_id or ""])
        if fate not in (("sent", 1, 1), ("unknown", 0, 0), ("unknown", 1, 0)):
            yield "draft {} is {}: received {} times, filed {} times".format(draft.id, *fate)


def serve(config: Config, seed: int, *, once: bool = False) -> None:
    with closing(Store(config.state_dir)) as store:
        runtime = Runtime(config, store, rng=random.Random(seed))
        service = Service(runtime, Drafter(runtime, lambda settings: StandInWriter()))
        if once:
            service.run_once()
        else:
            service.run()


def configure(folder: Path, imap: servers.ImapServer, sink: servers.Sink) -> Config:
    settings = tomllib.loads(servers.write_config(folder, imap, sink.port).read_text())
    caps = ("per_day", "per_address_per_day", "first_contacts_per_day", "max_turns")
    settings |= {"mode": "auto", "limits": dict.fromkeys(caps, 10_000)}
    settings["pacing"]["poll_seconds"] = 0.1
    return Config.model_validate(settings, context={"folder": folder})


def next_mail(number: int, rng: random.Random, unanswered: list[Message]) -> bytes:
    """A new scam, or a scammer's answer to a reply of ours."""
    text = "Madam, the {} and the {} are ready. Send the fee today.".format(*rng.sample(THINGS, 2))
    if rng.random() < 0.4 and unanswered:
        ours = unanswered.pop(0)
        return letter(ours["To"], ours["Subject"], text, in_reply_to=ours["Message-ID"])
    return letter(f"desk{number}@example.net", "Your ATM card", SAMPLE_TEXT)


def soak(
    config: Config, imap: servers.ImapServer, sink: servers.Sink, kills: int, seed: int
) -> list[str]:
    rng, unanswered, seen = random.Random(seed), list[Message](), 0
    delivered, wrong, left = list[bytes](), list[str](), Counter[str]()

    def deliver() -> None:
        delivered.append(next_mail(len(delivered), rng, unanswered))
        imap.deliver(delivered[-1])

    # Each daemon is forked with its imports done, so that it is killed at work.
    deliver()
    serve(config, seed, once=True)
    started = time.perf_counter()
    for number in range(kills):
        unanswered += received(sink)[seen:]
        seen += len(received(sink)[seen:])
        deliver()
        daemon = multiprocessing.get_context("fork").Process(target=serve, args=(config, number))
        daemon.start()
        time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
        if not daemon.is_alive():
            wrong.append(f"daemon {number} ended by itself")
        daemon.kill()
        daemon.join()
        left[unfinished(config, len(delivered))] += 1
    pace = (time.perf_counter() - started) / max(kills, 1)
    serve(config, seed, once=True)

    with closing(Store(config.state_dir)) as store, store.read() as session:
        states = Counter(session.scalars(select(Draft.state)))
        wrong += breaches(store, delivered, imap, sink)
    print(f"{kills} kills with seed {seed}, one every {pace:.2f} s, left: {dict(left)}")
    print(f"{len(delivered)} mails delivered; drafts: {dict(states)}")
    print(f"{len(sink.received)} replies received by SMTP, {len(filed(imap))} filed in Sent")
    return wrong


def unfinished(config: Config, delivered: int) -> str:
    """The most delicate work that a kill left undone."""
    with closing(Store(config.state_dir)) as store, store.read() as session:
        mails = session.scalars(select(StoredMail.state)).all()
        drafts = session.execute(select(Draft.state, Draft.unfiled)).all()
    work = {
        "sending": any(state == "sending" for state, _ in drafts),
        "to file": any(state == "sent" and unfiled for state, unfiled in drafts),
        "to send": any(state == "approved" for state, _ in drafts),
        "to draft": "engaged" in mails,
        "to sort": "new" in mails,
        "to fetch": len(mails) < delivered,
    }
    return next((name for name, undone in work.items() if undone), "nothing")


def main(kills: int = 200, seed: int = 0) -> int:
    started, sink = time.perf_counter(), SlowSink()
    with tempfile.TemporaryDirectory() as scratch:
        certificates = servers.make_certificates(Path(scratch))
        with (
            servers.pymap_server(certificates) as imap,
            servers.smtp_server(certificates, sink),
            quick_restarts(),
        ):
            wrong = soak(configure(Path(scratch), imap, sink), imap, sink, kills, seed)
    print(*wrong, f"{len(wrong)} breaches in {time.perf_counter() - started:.0f} s", sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
