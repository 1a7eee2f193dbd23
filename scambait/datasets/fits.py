"""Real mails, each with the marks that the exemplars of one intent got for it."""

from pathlib import Path

from scambait.datasets.baiting import Conversations, Located
from scambait.datasets.rows import read_rows
from scambait.dialogue.fit_training import Marked
from scambait.dialogue.intents import Exemplar
from scambait.mail.excerpt import excerpt
from scambait.resources import packaged


class _Row(Located):
    marks: list[tuple[Exemplar, int]]


def marked_mails(data: Path) -> list[Marked]:
    conversations, mails = Conversations(data), []
    for row in read_rows(packaged("corpus") / "exemplar-fits.jsonl.gz", _Row):
        text = conversations.text(row)
        mails.append(
            Marked(text, excerpt(text, with_sums=True), row.turn == 0, row.marks, row.conversation)
        )
    return mails
