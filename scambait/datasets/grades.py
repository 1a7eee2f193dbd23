"""Mails with graded replies."""

from pathlib import Path

from scambait.datasets.baiting import Conversations, Located
from scambait.datasets.rows import read_rows
from scambait.dialogue.critic_training import Graded, GradedMail
from scambait.edge.prompt import context_text
from scambait.resources import packaged


class _Row(Located):
    exemplar: str
    replies: list[Graded]


def graded_mails(data: Path) -> list[GradedMail]:
    rows = read_rows(packaged("corpus") / "graded-replies.jsonl.gz", _Row)
    conversations = Conversations(data)
    for row in rows:
        conversations.fill(row)
    return [
        GradedMail(context_text(row.context, row.history), row.exemplar, row.replies)
        for row in rows
    ]
