"""Mails labelled with what they ask for, and their split."""

import hashlib
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from scambait.datasets.baiting import Conversations, Located
from scambait.datasets.rows import read_rows
from scambait.dialogue.asks import ASKS
from scambait.dialogue.asks_evaluation import LabelledMail, LabelledSet
from scambait.resources import packaged


class _Row(Located):
    asks: list[str]
    text: str = ""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if unknown := [ask for ask in self.asks if ask not in ASKS]:
            raise ValueError(f"{unknown[0]} is not an ask")
        if bool(self.text) == bool(self.conversation):
            raise ValueError("expected either text or conversation")
        return self

    @property
    def split(self) -> str:
        digest = hashlib.sha256((self.conversation or self.text).encode()).digest()
        return "test" if digest[0] % 2 else "dev"


def labelled_asks(data: Path, split: Literal["dev", "test"]) -> list[LabelledSet]:
    """The labels that come with the corpora, ours for real mails, and ours for invented ones."""
    shared = read_rows(data / "baiting" / "asks.jsonl", _Row)
    ours = read_rows(packaged("corpus") / "asks.jsonl", _Row)
    conversations = Conversations(data)

    def mails(rows: list[_Row]) -> list[LabelledMail]:
        return [
            LabelledMail(row.text or conversations.text(row), row.asks)
            for row in rows
            if row.split == split
        ]

    return [
        # Its labelling left impatience out, so a find there is neither right nor wrong.
        LabelledSet("shared", mails(shared), [ask for ask in ASKS if ask != "impatient"]),
        LabelledSet("real", mails([row for row in ours if row.conversation]), ASKS),
        LabelledSet("invented", mails([row for row in ours if row.text]), ASKS),
    ]
