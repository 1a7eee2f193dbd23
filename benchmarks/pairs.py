"""Blind choices between two sides. docs/conversations.md has the method.

python benchmarks/pairs.py sheets FOLDER PAIRS.jsonl    write sheets for the judges
python benchmarks/pairs.py collect FOLDER > judged.jsonl
python benchmarks/pairs.py score judged.jsonl

replay.py and retrieval.py write the pairs.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from scambait.datasets.rows import read_rows

SHEETS = 4
INSTRUCTIONS = """\
Each case has one or more mails from a scammer, and after each, what two different people, A and B,
wrote back. Both pose as ordinary recipients, to keep the scammer writing and waste their time.
Say which does that better over the whole case: whose replies are more like a real person's,
fit the mails better, and are likelier to get another mail. Length is no merit in itself.

Ignore greetings, signatures and the recipient's name. The scammer's later mails may have been
written to other replies than these, so hold against neither side what it could not have known.

Write one line a case: its number, then A, B or = for no difference, as in
12 B
"""


class Exchange(BaseModel):
    mail: str
    ours: str
    theirs: str


class Pair(BaseModel):
    case: str
    rival: str
    split: str
    exchanges: list[Exchange]


class Verdict(BaseModel):
    rival: str
    split: str
    winner: str


def sheets(folder: Path, path: Path) -> None:
    pairs, rng = read_rows(path, Pair), random.Random(0)
    pages, key = [INSTRUCTIONS] * SHEETS, {}
    for number, pair in enumerate(rng.sample(pairs, len(pairs))):
        sides = dict(zip("AB", rng.sample(["ours", "theirs"], 2), strict=True))
        page = f"\n===== CASE {number}\n"
        for exchange in pair.exchanges:
            page += f"Scammer: {exchange.mail}\n"
            for letter, side in sides.items():
                page += f"  {letter}: {' '.join(getattr(exchange, side).split())}\n"
        pages[number % SHEETS] += page
        # The mails and the published replies are not ours to keep.
        kept = {"ours": [exchange.ours for exchange in pair.exchanges], "sides": sides}
        key[number] = pair.model_dump(exclude={"exchanges"}) | kept
    folder.mkdir(parents=True, exist_ok=True)
    for number, page in enumerate(pages):
        (folder / f"sheet{number}.txt").write_text(page, encoding="utf-8")
    folder.with_suffix(".key").write_text(json.dumps(key), encoding="utf-8")


def collect(folder: Path) -> None:
    text = "\n".join(path.read_text(encoding="utf-8") for path in folder.glob("marks*.txt"))
    marks = dict(re.findall(r"^(\d+) ([AB=])", text, re.MULTILINE))
    for number, row in json.loads(folder.with_suffix(".key").read_bytes()).items():
        winner = row.pop("sides").get(marks[number], "neither")
        print(json.dumps({"winner": winner} | row, ensure_ascii=False))


def score(judged: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for verdict in read_rows(judged, Verdict):
        for group in (verdict.rival, f"{verdict.rival}, {verdict.split}"):
            counts[group][verdict.winner] += 1
    for group, count in sorted(counts.items()):
        print(f"{group:24}", *(f"{side} {count[side]:3}" for side in ("ours", "theirs", "neither")))


if __name__ == "__main__":
    commands: dict[str, Any] = {"sheets": sheets, "collect": collect, "score": score}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*map(Path, sys.argv[2:]))
