"""Time and peak memory of `scambait import` as the mbox grows.

python benchmarks/importing.py [COUNT...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scambait.demo.mails import demo_mails
from scambait.demo.servers import ImapServer, write_config

SEPARATOR = b"From someone@example.net Mon Dec  7 09:14:00 2026\n"


def measure(count: int, folder: Path) -> None:
    """The demo's mails over and over, each time from new addresses, so that threads grow too."""
    mails = [raw for _, raw in demo_mails()]
    with (folder / "mbox").open("wb") as mbox:
        for number in range(count):
            raw = mails[number % len(mails)].replace(b"@example.net", b"%d@example.net" % number)
            mbox.write(SEPARATOR + b"X-Copy: %d\n" % number + raw + b"\n")
    config = write_config(folder, ImapServer(1, folder / "secret.txt"), 1)
    command = [
        sys.executable,
        "-m",
        "scambait",
        "--config",
        str(config),
        "import",
        f"{folder}/mbox",
    ]
    started = time.perf_counter()
    usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)[2]
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{count} mails: {seconds:.0f} s, {cpu:.0f} s of CPU, {usage.ru_maxrss / 1000:.0f} MB")


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ("5000", "50000")):
        with tempfile.TemporaryDirectory() as scratch:
            measure(size, Path(scratch))
