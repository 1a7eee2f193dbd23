"""DailyDialog in its published layout, as plain lower-case text."""

import random
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scambait.edge.errors import DataError

CONTEXT_TURNS = 5

_END_OF_TURN = "__eou__"
_MARKS = str.maketrans("’‘′“”。、", "'''\"\".,")
_REPAIRS = (
    (r" ?' (s|t|m|d|ll|ve|re|am|clock)\b", r"'\1"),
    (r" ([.,?!;:%)])", r"\1"),
    (r"([$£¥(]) ", r"\1"),
    (r"(?<=\w) - (?=\w)", "-"),
    (r"(?<=[a-z]{2})([.?!])(?=[a-z])", r"\1 "),
)


@dataclass(frozen=True)
class Dialogue:
    number: int
    """Its line in the split's file, from 1."""
    turns: tuple[str, ...]


class Pair(NamedTuple):
    """A context, and the turn that follows it."""

    dialogue: Dialogue
    turn: int

    @property
    def context(self) -> Sequence[str]:
        return self.dialogue.turns[max(0, self.turn - CONTEXT_TURNS) : self.turn]

    @property
    def reply(self) -> str:
        return self.dialogue.turns[self.turn]

    @property
    def name(self) -> str:
        return f"{self.dialogue.number}/{self.turn}"


def read_split(data: Path, split: str) -> list[Dialogue]:
    dialogues = []
    for number, line in enumerate(_text(data, split).split("\n"), start=1):
        *turns, rest = map(plain, line.split(_END_OF_TURN))
        if rest or not all(turns):
            raise DataError(
                f"{data}, {split} line {number}: expected utterances, each ended by {_END_OF_TURN}"
            )
        if len(turns) > 1:
            dialogues.append(Dialogue(number, tuple(turns)))
    if not dialogues:
        raise DataError(f"the {split} split in {data} has no dialogues")
    return dialogues


def unseen_in(held_out: Sequence[Dialogue], dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """The published splits overlap. Keep the dialogues that are mostly not held-out pairs."""
    known = {exchange for each in held_out for exchange in pairwise(each.turns)}
    return [
        each
        for each in dialogues
        if 2 * sum(exchange in known for exchange in pairwise(each.turns)) < len(each.turns) - 1
    ]


def plain(text: str) -> str:
    """The corpus has spaces around its punctuation, which GPT-2 would have to learn."""
    text = " ".join(text.translate(_MARKS).lower().split())
    for pattern, repair in _REPAIRS:
        text = re.sub(pattern, repair, text)
    return text


def sample(dialogues: Sequence[Dialogue], count: int | None) -> list[Dialogue]:
    """A smaller sample is the start of a larger one, so their cached work is shared."""
    return random.Random(0).sample(dialogues, len(dialogues))[:count]


def pairs_of(dialogues: Sequence[Dialogue]) -> list[Pair]:
    return [Pair(each, turn) for each in dialogues for turn in range(1, len(each.turns))]


def _text(data: Path, split: str) -> str:
    member, archive = f"{split}/dialogues_{split}.txt", data / f"{split}.zip"
    try:
        if (data / member).exists():
            return (data / member).read_text(encoding="utf-8-sig")
        with zipfile.ZipFile(archive) as opened:
            return opened.read(member).decode("utf-8-sig")
    except FileNotFoundError as error:
        raise DataError(f"{data} has neither {archive.name} nor {member} of DailyDialog") from error
    except (OSError, KeyError, UnicodeDecodeError, zipfile.BadZipFile, zlib.error) as error:
        raise DataError(f"cannot read {member} in {data}: {error}") from error
