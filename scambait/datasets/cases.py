"""Mails kept out of training, each with an intent and an exemplar that suit it."""

from pathlib import Path
from typing import Literal

from scambait.datasets.baiting import Conversations, Located, Split, split_of
from scambait.datasets.rows import read_rows
from scambait.dialogue.brief import Brief
from scambait.dialogue.guards import Sources
from scambait.dialogue.intents import Exemplar
from scambait.resources import packaged

ExemplarSet = Literal["held-out", "library"]
"""Training saw the library's exemplars, with other mails, and never the held-out ones."""


class Case(Located):
    exemplars: ExemplarSet
    intent: str
    exemplar: str

    @property
    def name(self) -> str:
        return f"{self.conversation}#{self.turn}/{self.exemplars}"

    @property
    def brief(self) -> Brief:
        sources = Sources(self.context, self.exemplar, self.history, said=self.history[-1:])
        return Brief(self.context, self.intent, [Exemplar(text=self.exemplar)], sources)


def reply_cases(data: Path, split: Split, exemplars: ExemplarSet | None = None) -> list[Case]:
    cases = [
        case
        for case in read_rows(packaged("corpus") / "reply-cases.jsonl", Case)
        if split_of(case.conversation) == split and exemplars in (None, case.exemplars)
    ]
    conversations = Conversations(data)
    for case in cases:
        conversations.fill(case)
    return cases
