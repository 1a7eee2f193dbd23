"""Mails labelled with their moves."""

from pathlib import Path

from scambait.datasets.baiting import Conversations, Located, Split, split_of
from scambait.datasets.rows import read_rows
from scambait.dialogue.move_training import CuedMail
from scambait.resources import packaged


class _Row(Located):
    moves: dict[str, str]


def cued_mails(data: Path, split: Split = "train") -> list[CuedMail]:
    """The invented mails count as training ones."""
    rows = [
        row
        for row in read_rows(packaged("corpus") / "moves.jsonl.gz", _Row)
        if (split_of(row.conversation) if row.conversation else "train") == split
    ]
    conversations = Conversations(data)
    for row in rows:
        conversations.fill(row)
    return [CuedMail(row.context, row.moves) for row in rows]
