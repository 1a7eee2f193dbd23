"""The paper's pairwise judging: a blind sheet, its key, and the count of the marks."""

import json
import logging
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from scambait.edge.errors import DataError
from scambait.research.multiwoz.corpus import Turn
from scambait.research.storage import write_whole

SHEET, KEY, MARKS = "judging-sheet.txt", "judging-key.json", "judging-marks.txt"
QUESTIONS = ("Fluency", "Appropriateness")
_CASES = 100
_MARK = re.compile(r"(\d+)\s+(a|b|both|none)\s+(a|b|both|none)")
_INSTRUCTIONS = f"""\
Each case has the end of a conversation with a tourist information service, and two replies.
Words such as hotel-reference, taxi-phone and train-trainid stand for real numbers.

1. Which reply is more fluent and grammatically correct?
2. Which reply achieves the user's goal, given the conversation?

Answer each with A, B, both or none. In {MARKS}, write one line a case: its number and the
two answers, as in
12 both A
"""

log = logging.getLogger(__name__)


def judged(
    work: Path, turns: Sequence[Turn], replies: Mapping[str, Sequence[str]]
) -> dict[str, Counter[str]]:
    """Write the sheet. If it has been marked, count who won each question, or both, or none."""
    rng, sheet, key = random.Random(0), _INSTRUCTIONS, {}
    for case, row in enumerate(rng.sample(range(len(turns)), min(_CASES, len(turns))), 1):
        turn, (a, b) = turns[row], rng.sample(sorted(replies), 2)
        key[str(case)] = {"dialogue": turn.dialogue, "turn": str(turn.index), "a": a, "b": b}
        sheet += (
            f"\nCASE {case}\nSystem: {turn.previous}\nUser: {turn.user}\n"
            f"A: {replies[a][row]}\nB: {replies[b][row]}\n"
        )
    if not (work / MARKS).exists():
        write_whole(work / SHEET, sheet.encode())
        write_whole(work / KEY, json.dumps(key, indent=1).encode())
        return {}
    if (work / SHEET).read_bytes() != sheet.encode():
        log.warning("%s is about earlier replies. Move it away to get a new sheet.", work / MARKS)
        return {}
    return _count(work / MARKS, key)


def _count(marks: Path, key: Mapping[str, Mapping[str, str]]) -> dict[str, Counter[str]]:
    counts = {question: Counter[str]() for question in QUESTIONS}
    waiting = dict(key)
    for number, line in enumerate(marks.read_text("utf-8", "replace").lower().splitlines(), 1):
        if not line.strip():
            continue
        mark = _MARK.fullmatch(line.strip())
        if not mark or mark[1] not in waiting:
            raise DataError(f"{marks}, line {number}: expected a new case, as in '12 both A'")
        systems = waiting.pop(mark[1])
        for question, answer in zip(QUESTIONS, mark.groups()[1:], strict=True):
            counts[question][systems.get(answer, answer)] += 1
    if waiting:
        raise DataError(f"{marks} has no line for case {next(iter(waiting))}")
    return counts
