"""Load the three models that share the topic encoder. Drafting goes on without any of them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.critic import SHIPPED_CRITIC, Critic
from scambait.dialogue.move_finder import SHIPPED_MOVES, MoveFinder
from scambait.dialogue.topic_finder import SHIPPED_FINDER, TopicFinder
from scambait.dialogue.word_reader import DEFAULT_TOPIC_ENCODER, WordReader
from scambait.edge.errors import ModelError

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Readers:
    topics: TopicFinder | None = None
    moves: MoveFinder | None = None
    critic: Critic | None = None


def load_readers(settings: ModelSettings) -> Readers:
    """A machine without network may have only the other two base models, and must still draft."""
    try:
        reader = WordReader(settings.topic_encoder or DEFAULT_TOPIC_ENCODER)
    except ModelError as error:
        if settings.topic_encoder:
            raise
        log.warning("replies will name no topic; set topic_encoder under [model] (%s)", error)
        return Readers()

    def optional(
        load: Callable[[WordReader, Path], T], own: Path | None, shipped: Path, advice: str
    ) -> T | None:
        """The shipped weights do not fit an operator's own encoder."""
        try:
            return load(reader, own or shipped)
        except ModelError as error:
            if own or not settings.topics:
                raise
            log.warning("%s (%s)", advice, error)
            return None

    no_moves = "replies will acknowledge no move; run scambait train moves"
    no_critic = "the confidence will be less reliable; run scambait train critic"
    return Readers(
        TopicFinder.load(reader, settings.topics or SHIPPED_FINDER),
        optional(MoveFinder.load, settings.moves, SHIPPED_MOVES, no_moves),
        optional(Critic.load, settings.critic, SHIPPED_CRITIC, no_critic),
    )
