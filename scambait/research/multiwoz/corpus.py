"""The dialogues and the venue database, ready for the models."""

from dataclasses import dataclass

from pydantic import BaseModel

Venue = dict[str, str]


@dataclass(frozen=True)
class Turn:
    """A system turn and what came before it, each as tokens with spaces between."""

    dialogue: str
    index: int
    previous: str
    user: str
    reply: str


@dataclass(frozen=True)
class Goal:
    """What the user wants in one domain."""

    constraints: dict[str, str]
    requests: list[str]


class Corpus(BaseModel):
    train: list[Turn]
    validation: list[Turn]
    test: list[Turn]
    goals: dict[str, dict[str, Goal]]
    """By dialogue and domain."""
    venues: dict[str, list[Venue]]

    def training_texts(self) -> list[str]:
        return [text for turn in self.train for text in (turn.user, turn.reply)]
