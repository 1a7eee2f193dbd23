"""What the writer is asked for, and what it returns. Neither needs torch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from scambait.dialogue.guards import Sources
from scambait.dialogue.intents import Exemplar

if TYPE_CHECKING:
    from scambait.dialogue.neighbours import Vector


@dataclass(frozen=True)
class ModelSettings:
    base: str | None = None
    adapter: Path | None = None
    encoder: str | None = None
    tagger: Path | None = None
    ranker: Path | None = None
    retriever: Path | None = None
    precision: Literal["int8", "float32"] = "int8"
    candidates: int = 12
    topic_encoder: str | None = None
    topics: Path | None = None
    critic: Path | None = None
    moves: Path | None = None


@dataclass(frozen=True)
class Remembered:
    reply: str
    particulars: Sequence[str]
    """Words of the reply that another thread must have too, or it would tell the wrong story."""
    vector: "Vector"


class Embeds(Protocol):
    name: str

    def stored_vector(self, message: str) -> bytes: ...


class Remembers(Protocol):
    def nearest(
        self, intent: str, query: "Vector", encoder: Embeds, count: int
    ) -> list[Remembered]: ...


@dataclass(frozen=True)
class Brief:
    context: str
    """The mail's excerpt."""
    intent: str | None
    exemplars: Sequence[Exemplar]
    """The writer picks one."""
    sources: Sources = field(default_factory=Sources)
    """Its `mail` is the whole text, where that is at hand."""
    used_exemplars: Sequence[str] = ()
    asks: Sequence[str] = ()
    opening: bool = True
    """Whether a sentence may be put before the exemplar."""
    memory: Remembers | None = None


@dataclass(frozen=True)
class Written:
    text: str
    exemplar: str
    frames: list[str]
    source: Literal["edge", "exemplar"]
    confidence: float | None
    """The estimated chance that a judge would send it. None for the bare exemplar."""
    runners_up: list[str]
    failed_guards: list[str]
    """Only the bare exemplar can have any."""

    def is_confident(self, threshold: float) -> bool:
        return self.confidence is None or self.confidence >= threshold


class Writes(Protocol):
    def write(self, brief: Brief, rng: random.Random) -> Written: ...
