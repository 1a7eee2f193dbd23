"""Blind judging: sheets of shuffled replies, a key kept apart, and the judges' marks."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from string import ascii_uppercase

from scambait.edge.errors import DataError
from scambait.research.storage import write_json, write_whole

_SHEETS = 4

Ratings = dict[str, dict[str, float]]
"""Each system's mean for each question."""


@dataclass(frozen=True)
class Question:
    name: str
    wording: str
    answers: str = "123"


@dataclass(frozen=True)
class Item:
    shown: str
    replies: Mapping[str, str]
    """By system."""


@dataclass(frozen=True)
class Panel:
    folder: Path
    introduction: str
    questions: Sequence[Question]
    items: Sequence[Item]

    def write_sheets(self) -> None:
        pages = [self._instructions()] * min(_SHEETS, len(self.items))
        for number, item in enumerate(self.items):
            lines = "".join(f"{letter}. {text}\n" for text, letter in self._letters(number).items())
            pages[number % len(pages)] += f"\nCASE {number}\n{item.shown}\n{lines}"
        sheets = {self.folder / f"sheet{n}.txt": page.encode() for n, page in enumerate(pages)}
        if any(path.exists() and path.read_bytes() != page for path, page in sheets.items()):
            raise DataError(f"{self.folder} has sheets of other replies; move it away first")
        for path, page in sheets.items():
            write_whole(path, page)
        write_json(self.folder.with_suffix(".key"), self._key())

    def ratings(self) -> Ratings | None:
        """None until there are marks. Where several judges marked a reply, it gets their mean."""
        marks, key = self._marks(), self._key()
        if not marks:
            return None
        places = {place for system in key.values() for place in system}
        for wrong, problem in (
            (places - set(marks), "no marks"),
            (set(marks) - places, "no reply"),
        ):
            if wrong:
                raise DataError(f"{self.folder} has {problem} for {', '.join(sorted(wrong)[:8])}")
        return {
            system: {
                question.name: fmean(fmean(int(m[n]) for m in marks[place]) for place in own)
                for n, question in enumerate(self.questions)
            }
            for system, own in key.items()
        }

    def awaited(self) -> str:
        return (
            f"Have the sheets in {self.folder} judged, into marks*.txt there, and run this again."
        )

    def _letters(self, number: int) -> dict[str, str]:
        """Systems that wrote the same reply share one letter, and so one mark."""
        texts = sorted(set(self.items[number].replies.values()))
        random.Random(f"{self.folder.name}/{number}").shuffle(texts)
        return dict(zip(texts, ascii_uppercase, strict=False))

    def _key(self) -> dict[str, list[str]]:
        key = defaultdict(list)
        for number, item in enumerate(self.items):
            for system, text in item.replies.items():
                key[system].append(f"{number}{self._letters(number)[text]}")
        return key

    def _marks(self) -> dict[str, list[str]]:
        digits = "".join(f"[{question.answers}]" for question in self.questions)
        marks = defaultdict(list)
        for path in sorted(self.folder.glob("marks*.txt")):
            lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
            for number, line in enumerate(map(str.strip, lines), start=1):
                if line and not re.fullmatch(rf"\d+(\s+[A-Z]{digits})+", line):
                    raise DataError(
                        f"{path}, line {number}: expected the like of {self._example()}"
                    )
                for mark in line.split()[1:]:
                    marks[line.split()[0] + mark[0]].append(mark[1:])
        return marks

    def _instructions(self) -> str:
        asked = "".join(f"{question.name}: {question.wording}\n" for question in self.questions)
        return (
            f"{self.introduction}\nRate each reply by itself, and ignore the lack of capitals.\n\n"
            f"{asked}\nWrite one line a case: its number, then each letter with its ratings in "
            f"that order, as in\n{self._example()}\n"
        )

    def _example(self) -> str:
        high, low = ("".join(q.answers[end] for q in self.questions) for end in (-1, 0))
        return f"12 A{high} B{low}"
