"""Mails labelled with their topics."""

from pathlib import Path

from scambait.datasets.baiting import Conversations, Located
from scambait.datasets.rows import read_rows
from scambait.dialogue.topic_finder import Kind
from scambait.dialogue.topic_training import LabelledMail
from scambait.edge.prompt import context_text
from scambait.resources import packaged


class _Row(Located):
    topics: dict[str, Kind]


def labelled_mails(data: Path) -> list[LabelledMail]:
    rows = read_rows(packaged("corpus") / "topics.jsonl.gz", _Row)
    conversations = Conversations(data)
    for row in rows:
        conversations.fill(row)
    return [LabelledMail(context_text(row.context, row.history), row.topics) for row in rows]
