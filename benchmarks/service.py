"""The idle daemon's memory and CPU, and how fast commands answer, with 100,000 stored mails.

python benchmarks/service.py [IDLE_SECONDS]

One mail in ten is a scam with a thread and a sent reply. The rest were ignored.
"""

import os
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from scambait.demo import servers
from scambait.demo.mails import SAMPLE_TEXT
from scambait.store.database import Store
from scambait.store.tables import Draft, StoredMail, Thread

MAILS = 100_000
THREADS = MAILS // 10
SETTLING_SECONDS = 10
COMMANDS = (["status"], ["drafts", "list"], ["drafts", "list", "--json"])


def fill(store: Store) -> None:
    now = datetime.now(UTC)
    to = [
        {"recipient": f"s{n}@example.net", "address": f"s{n}@example.net", "subject": "Your card"}
        for n in range(THREADS)
    ]
    mail: dict[str, object] = {
        "mailbox": servers.ADDRESS,
        "stored_at": now,
        "text": SAMPLE_TEXT,
        "scanned": True,
    }
    draft = {
        **dict.fromkeys(("body", "written", "exemplar", "why"), SAMPLE_TEXT[:150]),
        **{key: [] for key in ("runners_up", "frames", "holds")},
        **{"state": "sent", "intent": "stall", "source": "edge", "created_at": now, "sent_at": now},
    }
    with store.write() as session:
        threads = [each | {"mailbox": servers.ADDRESS, "opened_at": now} for each in to]
        session.execute(insert(Thread), threads)
        scams: list[dict[str, object]] = [
            {"digest": str(n), "thread_id": n + 1, "state": "drafted"} for n in range(THREADS)
        ]
        others: list[dict[str, object]] = [
            {"digest": str(n), "state": "ignored"} for n in range(THREADS, MAILS)
        ]
        session.execute(insert(StoredMail), [mail | each for each in (*scams, *others)])
        drafts = [draft | each | {"thread_id": n, "mail_id": n} for n, each in enumerate(to, 1)]
        session.execute(insert(Draft), drafts)


def seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds so far, and resident megabytes."""
    stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    cpu = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return cpu, int(stat[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main(idle_seconds: float) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        with servers.pymap_server(servers.make_certificates(folder)) as imap:
            config = servers.write_config(folder, imap, servers.free_port())
            fill(Store(folder / "state"))
            scambait = ["-m", "scambait", "--config", str(config)]
            for command in COMMANDS:
                took = median(seconds([sys.executable, *scambait, *command]) for _ in range(3))
                traced = [sys.executable, "-X", "importtime", *scambait, *command]
                torch = b" torch\n" in subprocess.run(traced, capture_output=True).stderr
                print(f"{' '.join(command):24}{took:.2f} s, torch imported: {torch}", flush=True)
            with subprocess.Popen([sys.executable, *scambait, "run"]) as daemon:
                try:
                    time.sleep(SETTLING_SECONDS)
                    before, _ = usage(daemon.pid)
                    time.sleep(idle_seconds)
                    after, megabytes = usage(daemon.pid)
                finally:
                    daemon.terminate()
    print(f"idle daemon: {megabytes:.0f} MB, {(after - before) / idle_seconds:.2%} of a core")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 120)
