"""What the ranker knows about a candidate: signs of sense, intent, fit to the mail and frames."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p

from scambait.dialogue.clashes import in_voice
from scambait.dialogue.edits import edit_features
from scambait.dialogue.openings import opening_features
from scambait.dialogue.topics import Topic, standing_features, topic_features
from scambait.dialogue.words import shared_start
from scambait.edge.candidate import Candidate
from scambait.edge.frames.tagger import FrameTagger
from scambait.edge.metrics import frame_coverage

_FLOOR = 30.0  # one absurd candidate must not set the scale of a feature


@dataclass(frozen=True)
class Evidence:
    text: str
    features: dict[str, float]
    opening: str = ""
    """The first sentence, if the text is that and then the exemplar."""
    move: str = ""
    """What the opening answers, if it is an acknowledgement and not the model's."""


def measure(
    candidates: Sequence[Candidate],
    mail: str,
    exemplar: Candidate,
    frames: Sequence[str],
    intent: str | None,
    topics: Sequence[Topic],
    tagger: FrameTagger,
) -> list[Evidence]:
    """One entry for each distinct text. The adapted exemplars were given the first topic."""
    adapted = [candidate for candidate in candidates if not candidate.is_opening]
    openings = [candidate for candidate in candidates if candidate.is_opening]
    by_text = {topic.phrase.text: topic for topic in topics}

    def about(text: str, topic: str) -> dict[str, float]:
        return topic_features(text, by_text.get(topic), intent, exemplar.text, mail)

    def of_opening(one: Candidate) -> dict[str, float]:
        features = opening_features(one, openings, exemplar.text, mail) | about(one.text, one.topic)
        if "topic_fit" in features:
            features |= standing_features(by_text[one.topic], topics, intent, exemplar.text, mail)
        return features

    voiced = {in_voice(opening.text, exemplar.text): opening for opening in openings}
    return [
        *(
            Evidence(one.text, one.features | about(one.text, next(iter(by_text), "")))
            for one in _measure_adapted(adapted, mail, exemplar, frames, tagger)
        ),
        *(
            Evidence(f"{text} {exemplar.text}", of_opening(one), text)
            for text, one in voiced.items()
        ),
    ]


def _measure_adapted(
    candidates: Sequence[Candidate],
    mail: str,
    exemplar: Candidate,
    frames: Sequence[str],
    tagger: FrameTagger,
) -> list[Evidence]:
    votes = Counter(candidate.text for candidate in candidates)
    distinct = list({candidate.text: candidate for candidate in candidates}.values())
    if not distinct:
        return []
    texts = [candidate.text for candidate in distinct]
    vectors = tagger.encoder.embed([exemplar.text, *texts])
    to_exemplar = (vectors[1:] @ vectors[0]).tolist()
    to_mail = (vectors @ tagger.encoder.embed([mail])[0]).tolist()
    own_frames = tagger.frames_of_each(texts)
    return [
        Evidence(
            candidate.text,
            {
                **_likelihood(candidate, exemplar),
                **edit_features(candidate.text, exemplar.text, mail),
                "votes": log1p(votes[candidate.text] - 1),
                "near_exemplar": to_exemplar[number],
                "nearer_mail": to_mail[number + 1] - to_mail[0],
                "frame_coverage": frame_coverage(frames, own_frames[number]),
            },
        )
        for number, candidate in enumerate(distinct)
    ]


def _likelihood(reply: Candidate, exemplar: Candidate) -> dict[str, float]:
    """The model's own belief in the changed stretch, and in the exemplar's words after it."""
    start = shared_start(reply.tokens[:-1], exemplar.tokens[:-1])
    tail = max(1, shared_start(reply.tokens[start:][::-1], exemplar.tokens[start:][::-1]))
    end = len(reply.tokens) - tail
    stretch = reply.guided[start : end + 1]
    after = sum(reply.unguided[end + 1 :]) - sum(
        exemplar.unguided[len(exemplar.tokens) - tail + 1 :]
    )
    return {
        "gain": max(sum(reply.guided) - sum(exemplar.guided), -_FLOOR),
        "opening": max(stretch[0], -_FLOOR),
        "stretch": max(sum(stretch), -_FLOOR),
        "stretch_mean": sum(stretch) / len(stretch),
        "stretch_worst": min(stretch),
        "stretch_length": log1p(len(stretch)),
        "joint": stretch[-1],
        "joint_unguided": reply.unguided[end],
        "joint_gain": reply.unguided[end] - exemplar.unguided[-tail],
        "after": min(max(after, -_FLOOR / 3), _FLOOR / 3),
        "at_start": float(start == 0),
        "at_end": float(tail == 1),
    }
