"""Blind judging of replies. docs/model.md has the method.

python benchmarks/judging.py sheets DATA FOLDER SYSTEM.jsonl...   write sheets for the judges
python benchmarks/judging.py collect FOLDER > judged.jsonl        join their marks to the replies
python benchmarks/judging.py score judged.jsonl                   print the table

A system's file has `case`, `text` and any further keys on each line, and its name is the system's.
"""

import json
import random
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase
from typing import Any

from pydantic import RootModel

from scambait.config.schema import Model
from scambait.datasets.cases import reply_cases
from scambait.datasets.rows import read_rows
from scambait.edge.prompt import context_text, split_context

SHEETS = 8
SCORES = ("coherent", "intent", "specific", "sendable")
Row = dict[str, Any]

INSTRUCTIONS = """\
Each case has a scammer's abridged mail, an intent, a generic exemplar, and replies from the mail's
recipient under letters. Score each reply by itself.

coherent  3: a natural, sensible answer to this mail. 2: understandable, but odd or only loosely
          fitting. 1: nonsense, self-contradictory, or in the wrong role.
intent    1 if it does what the intent says.
specific  1 if it rightly uses something particular to this mail, beyond what the exemplar already
          says. A name alone, or a generic word such as "the fee", does not count.
sendable  1 if a careful operator would send it unedited. It must read as an ordinary person who
          received this mail: no nonsense, no role swap, no fact of the scammer's story invented or
          garbled, no placeholder, nothing cut off. Naive, plain or slightly clumsy is fine. Ignore
          greetings, signatures and enclosing quotation marks. The mail is abridged, so a plausible
          detail is not an invention.

Write one line a case: its number, then each letter with its four scores in that order, as in
12 A3111 B2100 C3101
"""


def read(path: Path) -> list[Row]:
    return [row.root for row in read_rows(path, RootModel[Row])]


def sheets(data: Path, folder: Path, *systems: Path) -> None:
    cases = {c.name: c for c in reply_cases(data, "dev") + reply_cases(data, "test")}
    by_case = defaultdict(list)
    for path in systems:
        for row in read(path):
            by_case[row["case"]].append({"system": path.stem, **row})
    rng, pages, key = random.Random(0), [INSTRUCTIONS] * SHEETS, []
    for number, name in enumerate(rng.sample(sorted(by_case), len(by_case))):
        case = cases[name]
        rows = [*by_case[name], {"system": "exemplar", "case": name, "text": case.exemplar}]
        # Systems that wrote the same reply share one letter, and so one score.
        texts = sorted({row["text"] for row in rows})
        letters = dict(zip(rng.sample(texts, len(texts)), ascii_uppercase, strict=False))
        earlier, _ = split_context(context_text(case.context, case.history))
        pages[number % SHEETS] += (
            f"\nCASE {number}\n{earlier}Mail: {case.context}\n"
            f"Intent: {case.intent}\nExemplar: {case.exemplar}\n"
            + "".join(f"{letter}. {' '.join(text.split())}\n" for text, letter in letters.items())
        )
        key += [{**row, "place": f"{number}{letters[row['text']]}"} for row in rows]
    folder.mkdir(parents=True, exist_ok=True)
    for number, page in enumerate(pages):
        (folder / f"sheet{number}.txt").write_text(page, encoding="utf-8")
    folder.with_suffix(".key").write_text(json.dumps(key), encoding="utf-8")


def collect(folder: Path) -> None:
    """A reply that two judges marked gets two rows."""
    marks: dict[str, list[Row]] = {}
    for path in sorted(folder.glob("marks*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            for letter, digits in re.findall(r"([A-Z])([123][01]{3})", line):
                scores = dict(zip(SCORES, map(int, digits), strict=True))
                marks.setdefault(line.split()[0] + letter, []).append(scores)
    for row in json.loads(folder.with_suffix(".key").read_bytes()):
        for scores in marks[row.pop("place")]:
            print(json.dumps(row | scores, ensure_ascii=False))


def score(judged: Path) -> None:
    groups = defaultdict(list)
    for row in read(judged):
        name = f"{row['case'].rpartition('/')[2]}: {row['system']}"
        groups[name].append(row)
        if "confidence" in row and (row["confidence"] or 1) >= Model().min_confidence:
            groups[f"{name}, sent by auto"].append(row)
    print(f"{'':40}{'cases':>9}", *(f"{name:>9}" for name in (*SCORES, "both")))
    for name, rows in sorted(groups.items()):
        means = [fmean(row[key] for row in rows) for key in SCORES]
        both = fmean(row["specific"] and row["sendable"] for row in rows)
        cases = len({row["case"] for row in rows})
        print(f"{name:40}{cases:9}", *(f"{value:9.3f}" for value in (*means, both)))


if __name__ == "__main__":
    commands: dict[str, Any] = {"sheets": sheets, "collect": collect, "score": score}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*map(Path, sys.argv[2:]))
