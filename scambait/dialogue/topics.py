"""Which of a mail's phrases a reply of some intent should name, and whether it did."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log, log1p

from scambait.dialogue.topic_finder import KINDS, Phrase
from scambait.dialogue.words import COMMON, words
from scambait.edge.encoder import Encoder
from scambait.edge.prompt import split_context

# How well each kind of topic suits an intent. Paying for the fortune is the fault to avoid.
# fmt: off
_SUITS = {
    #                          fee   way   request party offer step  trouble news
    "ask_payment_details":    (1.0,  0.6,  0.02,   0.05, 0.02, 0.15, 0.1,    0.05),
    "report_payment_problem": (1.0,  1.0,  0.05,   0.05, 0.02, 0.1,  0.1,    0.05),
    "deflect":                (0.1,  0.05, 1.0,    0.5,  0.15, 0.4,  0.15,   0.15),
    "stall":                  (1.0,  0.5,  0.9,    0.6,  0.6,  0.8,  0.6,    0.5),
    "ask_details":            (0.6,  0.2,  0.3,    0.6,  1.0,  0.8,  0.7,    0.6),
    "ask_contact":            (0.6,  0.2,  0.4,    0.6,  1.0,  0.7,  0.7,    0.7),
    "show_interest":          (0.3,  0.1,  0.3,    0.4,  1.0,  0.6,  0.9,    0.7),
    "show_skepticism":        (1.0,  0.5,  0.5,    0.6,  0.9,  0.7,  0.4,    0.3),
    "show_disinterest":       (1.0,  0.3,  0.4,    0.5,  1.0,  0.7,  0.5,    0.4),
    "feign_confusion":        (1.0,  0.6,  0.6,    0.7,  0.8,  1.0,  0.4,    0.3),
}
_SUITS_ANY =                  (0.8,  0.3,  0.5,    0.5,  1.0,  0.7,  0.6,    0.5)
# fmt: on
_CONSIDERED = 6
_MOST_TOPICS = 3
_NEARNESS = 2.0
_LEAST_FIT = 0.02
_RIVAL_SHARE = 0.3
"""A further topic is tried if it fits at least this well, as a share of the best."""
_DOUBTFUL_FIT = 0.3
NO_TOPIC = ("", "")
"""An opening with this just answers the mail's mood."""
_TURNED = {"my": "your", "our": "your", "your": "my"}


@dataclass(frozen=True)
class Topic:
    phrase: Phrase
    fit: float
    """To the intent."""
    near_exemplar: float = 0.0


def choose_topics(phrases: Sequence[Phrase], intent: str | None) -> list[Topic]:
    """The best first."""
    suits = _SUITS.get(intent or "", _SUITS_ANY)

    def fit(phrase: Phrase) -> float:
        suited = sum(phrase.kinds[kind] * suit for kind, suit in zip(KINDS, suits, strict=True))
        return suited * (0.6 + 0.4 * phrase.central / sum(phrase.kinds.values()))

    ranked = sorted((Topic(phrase, fit(phrase)) for phrase in phrases), key=lambda t: -t.fit)
    return [
        topic
        for topic in ranked[:_CONSIDERED]
        if topic.fit >= max(_LEAST_FIT, _RIVAL_SHARE * ranked[0].fit)
    ]


def nearest_topics(topics: Sequence[Topic], exemplar: str, encoder: Encoder) -> list[Topic]:
    """Of several things asked for, an excuse about a broken phone goes with the phone number."""
    vectors = encoder.embed([exemplar, *(topic.phrase.text for topic in topics)])
    near = zip(topics, (vectors[1:] @ vectors[0]).tolist(), strict=True)
    measured = [replace(topic, near_exemplar=value) for topic, value in near]
    measured.sort(key=lambda topic: -topic.fit * (1 + _NEARNESS * topic.near_exemplar))
    return measured[:_MOST_TOPICS]


def opening_topics(topics: Sequence[Topic]) -> list[tuple[str, str]]:
    """The openings take these in turn."""
    named: list[tuple[str, str]] = [(topic.phrase.text, topic.phrase.kind) for topic in topics]
    return named if topics and topics[0].fit >= _DOUBTFUL_FIT else [*named, NO_TOPIC]


def topic_features(
    text: str, topic: Topic | None, intent: str | None, exemplar: str, mail: str
) -> dict[str, float]:
    """`text` is the model's part of the reply: an opening, or an adapted exemplar."""
    wanted = words(topic.phrase.text) if topic else []
    ours = _word_before(wanted, text)
    besides = set(words(text)) - {*wanted, *words(exemplar), *COMMON}
    features: dict[str, float] = {
        f"intent_{intent}": True,
        "names_topic": ours is not None,
        "misses_topic": bool(topic) and ours is None,
        "besides_topic": log1p(len(besides & set(words(mail)))),
    }
    if topic and ours is not None:
        phrase, theirs = topic.phrase, _word_before(wanted, mail)
        chance = sum(phrase.kinds.values())
        features |= {
            f"{phrase.kind}_for_{intent}": True,
            "topic_fit": log(topic.fit),
            "topic_chance": log(chance),
            "topic_near_exemplar": topic.near_exemplar,
            "refusal_near_topic": topic.near_exemplar * (intent == "deflect"),
            "topic_central": phrase.central,
            "topic_words": log(len(wanted)),
            "topic_earlier": _word_before(wanted, split_context(mail)[1]) is None,
            "topic_figure": bool(re.search(r"\d", phrase.text)),
            "topic_owned": ours in ("my", "your"),
            "topic_bare": ours not in ("my", "your", "the"),
            "owner_turned": ours == _TURNED.get(theirs or ""),
            "owner_echoed": ours == theirs and ours in _TURNED,
            "request_as_ours": phrase.kinds["request"] / chance * (ours == "my"),
            "request_as_theirs": phrase.kinds["request"] / chance * (ours == "your"),
            **{f"topic_is_{kind}": share / chance for kind, share in phrase.kinds.items()},
        }
    return {name: float(value) for name, value in features.items()}


def standing_features(
    topic: Topic, topics: Sequence[Topic], intent: str | None, exemplar: str, mail: str
) -> dict[str, float]:
    """How an opening's topic stands in the mail, and beside the other `topics`."""
    wanted, kinds = words(topic.phrase.text), topic.phrase.kinds.values()
    theirs = " ".join(line for line in mail.splitlines() if not line.startswith("Us: "))
    mentions = " ".join(words(theirs)).count(" ".join(wanted))
    farther = max(other.near_exemplar for other in topics) - topic.near_exemplar
    return {
        "only_ours": float(not mentions),
        "topic_mentions": log1p(mentions),
        "rivals": log(len(topics)),
        "behind_rival": log(topic.fit / max(other.fit for other in topics)),
        "farther_than_rival": farther,
        "excuse_for_rival": farther * (intent in ("deflect", "report_payment_problem")),
        "kind_sure": max(kinds) / sum(kinds),
        "topic_plain_chance": sum(kinds),
        "mail_words": log1p(len(words(split_context(mail)[1]))),
        "topic_in_exemplar": float(bool(set(wanted) - COMMON & set(words(exemplar)))),
    }


def _word_before(phrase: list[str], text: str) -> str | None:
    """None if the text lacks the phrase."""
    found = re.search(rf"(\w*) {' '.join(phrase)} ", f" {' '.join(words(text))} ")
    return found[1] if phrase and found else None
