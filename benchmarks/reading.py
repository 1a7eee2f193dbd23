"""Mails a second for reading plus triage, beside the standard library's bare parse.

Usage: python benchmarks/reading.py DATA [--every N] [--repeat N]

It counts this process's CPU time. Work on a shared core can still slow it, hence --repeat.
"""

import argparse
import email
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from scambait.mail.reading import read_mail
from scambait.triage.corpora import ARCHIVES, raw_mails
from scambait.triage.detector import Detector
from scambait.triage.rules import Situation, judge


def seconds(work: Callable[[bytes], object], mails: Sequence[bytes], repeat: int) -> float:
    passes = []
    for _ in range(repeat):
        start = time.process_time()
        for raw in mails:
            work(raw)
        passes.append(time.process_time() - start)
    return min(passes)


def report(name: str, count: int, parsing: float, triage: float) -> None:
    print(f"{name:<24}{count:>7}{count / parsing:>14.0f}{count / triage:>16.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with scam/ and ham/")
    parser.add_argument("--every", type=int, default=1, help="take every Nth mail")
    parser.add_argument("--repeat", type=int, default=1, help="keep the best of N passes")
    options = parser.parse_args()
    detector, situation = Detector.load(), Situation(own_addresses=("decoy@example.org",))
    # Loading the language model is paid once, not for each mail.
    read_mail(b"\n\nDieser Satz sorgt nur fuer das Laden des Sprachmodells.")

    print(f"{'corpus':<24}{'mails':>7}{'bare parse/s':>14}{'read+triage/s':>16}")
    count, all_parsing, all_triage = 0, 0.0, 0.0
    for name, _ in ARCHIVES:
        mails = raw_mails(options.data / name)[:: options.every]
        parsing = seconds(email.message_from_bytes, mails, options.repeat)
        triage = seconds(
            lambda raw: judge(read_mail(raw), situation, detector), mails, options.repeat
        )
        report(Path(name).name.partition(".")[0], len(mails), parsing, triage)
        count += len(mails)
        all_parsing += parsing
        all_triage += triage
    report("all", count, all_parsing, all_triage)


if __name__ == "__main__":
    main()
