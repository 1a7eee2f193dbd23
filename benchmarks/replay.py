"""Replay the scammers' sides of the published bots' longest conversations through the daemon.

python benchmarks/replay.py DATA CANDIDATES BOT... > pairs.jsonl

BOT is Classifier, Chat1 or Chat2.

The mails get invented addresses, and both servers are on loopback. The mode is auto. The script
stands in for a reviewer who releases whatever waits, unedited, and it counts those times.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from pairs import Exchange, Pair
from sqlalchemy import select

from scambait.cli.main import limit_spinning
from scambait.config.loading import load_config
from scambait.config.schema import Limits, Model
from scambait.daemon.service import Service
from scambait.datasets.baiting import Conversation, Turn, split_of
from scambait.datasets.rows import read_rows
from scambait.demo import servers
from scambait.demo.mails import letter
from scambait.jobs import review, steering, threads
from scambait.jobs.drafting import Drafter
from scambait.jobs.runtime import Runtime
from scambait.mail.excerpt import excerpt
from scambait.mail.plain import one_line
from scambait.store import ledger
from scambait.store.database import Store
from scambait.store.states import DraftState, MailState
from scambait.store.tables import Draft, StoredMail, Thread

LONGEST = 16
ENDINGS = {"stop_request", "repeating", "thread_closed"}


@dataclass
class Script:
    name: str
    bot: str
    address: str
    rounds: list[tuple[list[Turn], Turn]]
    """Mails in a row, and the published bot's reply to them."""
    exchanges: list[Exchange]


def scripts(data: Path, bots: list[str]) -> Iterator[Script]:
    conversations = read_rows(data / "baiting" / "bots-2023.jsonl.gz", Conversation)
    numbers = count(1)
    for bot in bots:
        own = [c for c in conversations if any(turn.author == bot for turn in c.turns)]
        for each in sorted(own, key=lambda c: -len(c.turns))[:LONGEST]:
            runs = [list(run) for _, run in groupby(each.turns, key=lambda turn: turn.role)]
            rounds = [(a, b[0]) for a, b in pairwise(runs) if a[0].role == "scammer"]
            yield Script(each.id, bot, f"scammer{next(numbers)}@example.net", rounds, [])


def sent_to(runtime: Runtime, script: Script) -> list[Draft]:
    with runtime.store.read() as session:
        return ledger.sent_to(session, script.address)


def release(runtime: Runtime, service: Service, live: list[Script], steps: Counter[str]) -> None:
    for script in live:
        with runtime.store.read() as session:
            mails = select(StoredMail).filter_by(address=script.address)
            mail = session.scalars(mails.order_by(StoredMail.id.desc())).first()
        passed_over = mail and mail.state in (MailState.HELD, MailState.IGNORED)
        if mail and passed_over and ENDINGS.isdisjoint(mail.reasons):
            steps[f"mail released: {mail.reasons[0]}"] += 1
            steering.engage_mail(runtime, mail.id)
    service.run_once()
    with runtime.store.read() as session:
        pending = session.scalars(select(Draft).filter_by(state=DraftState.PENDING)).all()
    for draft in pending:
        steps[f"draft approved: {draft.holds[0]}"] += 1
        review.approve(runtime, draft.id)
    service.run_once()


def play(runtime: Runtime, imap: servers.ImapServer, played: list[Script]) -> Counter[str]:
    service, steps = Service(runtime, Drafter(runtime)), Counter[str]()
    for number in range(max(len(script.rounds) for script in played)):
        live = [script for script in played if number < len(script.rounds)]
        before = [sent_to(runtime, script) for script in live]
        for script, sent in zip(live, before, strict=True):
            cites = {"in_reply_to": sent[-1].message_id or ""} if sent else {}
            for turn in script.rounds[number][0]:
                imap.deliver(
                    letter(script.address, one_line(turn.subject or ""), turn.text, **cites)
                )
        service.run_once()
        release(runtime, service, live, steps)
        for script, sent in zip(live, before, strict=True):
            mails, published = script.rounds[number]
            new = sent_to(runtime, script)[len(sent) :]
            script.exchanges.append(
                Exchange(
                    mail=" [next mail] ".join(excerpt(m.text, with_sums=True) for m in mails),
                    ours=new[0].body if new else "(no reply)",
                    theirs=published.text,
                )
            )
        print(f"round {number + 1}: {len(live)} conversations", file=sys.stderr)
    return steps


def tally(runtime: Runtime, played: list[Script]) -> Counter[str]:
    counts = Counter[str]()
    with runtime.store.read() as session:
        for script in played:
            found = session.scalars(select(Thread).filter_by(address=script.address)).all()
            replies = [reply for thread in found for reply in threads.our_replies(thread)]
            counts[f"conversations with {len(found)} thread"] += 1
            counts.update(f"closed: {t.closed_because}" for t in found if t.closed_because)
            counts["rounds"] += len(script.rounds)
            counts["replies"] += len(replies)
            counts["repeated replies"] += len(replies) - len({r.body for r in replies})
            counts["repeated exemplars"] += len(replies) - len({r.exemplar for r in replies})
            counts["bare exemplars"] += sum(reply.source != "edge" for reply in replies)
    return counts


def main(data: Path, candidates: int, bots: list[str]) -> None:
    limit_spinning()
    played, sink = list(scripts(data, bots)), servers.Sink()
    with TemporaryDirectory() as folder:
        files = servers.make_certificates(Path(folder))
        with servers.pymap_server(files) as imap, servers.smtp_server(files, sink):
            # Weeks of mail pass in minutes, so the daily caps are lifted.
            settings = {"mode": "auto", "limits": Limits(per_day=9999, per_address_per_day=99)}
            config = load_config(servers.write_config(Path(folder), imap, sink.port))
            config = config.model_copy(update=settings | {"model": Model(candidates=candidates)})
            runtime = Runtime(config, Store(config.state_dir), rng=random.Random(0))
            counts = play(runtime, imap, played) + Counter(delivered=len(sink.received))
            counts.update(tally(runtime, played))
    for name, value in sorted(counts.items()):
        print(f"{name:48}{value:5}", file=sys.stderr)
    for s in played:
        pair = Pair(case=s.name, rival=s.bot, split=split_of(s.name), exchanges=s.exchanges)
        print(pair.model_dump_json())


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
