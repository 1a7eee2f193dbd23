"""Load the two models that share the topic encoder. Drafting goes on without either."""

import logging

from scambait.dialogue.brief import ModelSettings
from scambait.dialogue.critic import SHIPPED_CRITIC, Critic
from scambait.dialogue.topic_finder import SHIPPED_FINDER, TopicFinder
from scambait.dialogue.word_reader import DEFAULT_TOPIC_ENCODER, WordReader
from scambait.edge.errors import ModelError

log = logging.getLogger(__name__)


def load_readers(settings: ModelSettings) -> tuple[TopicFinder | None, Critic | None]:
    """A machine without network may have only the other two base models, and must still draft."""
    try:
        reader = WordReader(settings.topic_encoder or DEFAULT_TOPIC_ENCODER)
    except ModelError as error:
        if settings.topic_encoder:
            raise
        log.warning("replies will name no topic; set topic_encoder under [model] (%s)", error)
        return None, None
    finder = TopicFinder.load(reader, settings.topics or SHIPPED_FINDER)
    try:
        return finder, Critic.load(reader, settings.critic or SHIPPED_CRITIC)
    except ModelError as error:
        if settings.critic or not settings.topics:
            raise
        log.warning("the confidence will be less reliable; run scambait train critic (%s)", error)
        return finder, None
