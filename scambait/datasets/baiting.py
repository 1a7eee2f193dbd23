"""The published scam-baiting conversations, and their split."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from scambait.datasets.rows import read_rows
from scambait.edge.errors import DataError
from scambait.mail.excerpt import excerpt

Split = Literal["train", "dev", "test"]


class Turn(BaseModel):
    role: str
    text: str
    author: str = ""
    subject: str | None = None


class Conversation(BaseModel):
    id: str
    turns: list[Turn]


class Located(BaseModel):
    """A mail: either written out, or named by its place in a conversation."""

    context: str = ""
    history: list[str] = []
    conversation: str = ""
    turn: int = 0


class Conversations:
    def __init__(self, data: Path) -> None:
        self._turns = {
            conversation.id: conversation.turns
            for name in ("bots-2023.jsonl.gz", "human-baiters.jsonl.gz")
            for conversation in read_rows(data / "baiting" / name, Conversation)
        }

    def text(self, row: Located) -> str:
        return self._up_to(row)[-1].text

    def fill(self, row: Located) -> None:
        """Give a row that only names its mail the excerpt, and the exchange before it."""
        if row.context:
            return
        turns = self._up_to(row)
        row.context = excerpt(turns[-1].text)
        if [turn.role for turn in turns[-3:-1]] == ["scammer", "baiter"]:
            row.history = [excerpt(turn.text) for turn in turns[-3:-1]]

    def _up_to(self, row: Located) -> list[Turn]:
        turns = self._turns.get(row.conversation, [])[: row.turn + 1]
        if len(turns) <= row.turn:
            raise DataError(f"the baiting corpus has no turn {row.turn} in {row.conversation}")
        return turns


def split_of(conversation: str) -> Split:
    """Dev conversations train the ranker; test ones are only ever judged."""
    share = int(hashlib.sha256(conversation.encode()).hexdigest(), 16) % 100
    return "test" if share < 15 else "dev" if share < 30 else "train"
