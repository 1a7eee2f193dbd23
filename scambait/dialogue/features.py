"""What the ranker knows about a candidate: signs of sense, intent, fit to the mail and frames."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from math import log1p
from operator import eq

from scambait.dialogue.words import COMMON, words
from scambait.edge.candidate import Candidate
from scambait.edge.frames.tagger import FrameTagger
from scambait.edge.metrics import frame_coverage

# Naming one of these says nothing particular about a scam.
_GENERIC = frozenset(
    {"fee", "money", "fund", "payment", "transaction", "business", "detail", "information", "mail"}
    | {"email", "message", "matter", "offer", "proposal", "transfer", "bank", "account", "letter"}
)
_FLOOR = 30.0


@dataclass(frozen=True)
class Evidence:
    text: str
    features: dict[str, float]


def measure(
    candidates: Sequence[Candidate],
    mail: str,
    exemplar: Candidate,
    frames: Sequence[str],
    tagger: FrameTagger,
) -> list[Evidence]:
    """One entry for each distinct text."""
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


def edit_features(reply: str, exemplar: str, mail: str) -> dict[str, float]:
    """How the reply differs from the exemplar, and whether the mail backs the difference."""
    ours, model, theirs = _stems(reply), _stems(exemplar), _stems(mail)
    changes = [
        c for c in SequenceMatcher(None, model, ours, False).get_opcodes() if c[0] != "equal"
    ]
    added = [word for *_, start, end in changes for word in ours[start:end]]
    dropped = [word for _, start, end, *_ in changes for word in model[start:end]]
    content = [word for word in added if word not in COMMON and word not in model]
    grounded = [word for word in content if word in theirs]
    their_pairs = set(pairwise(theirs))
    pairs = [pair for pair in pairwise(ours) if set(pair) & set(content) and not set(pair) & COMMON]
    counts = Counter(word for word in ours if word not in COMMON and not word.isdigit())
    return {
        "copy": float(not changes),
        "changes": len(changes),
        "added": log1p(len(added)),
        "dropped": log1p(len(dropped)),
        "dropped_content": log1p(sum(w not in COMMON and w not in ours for w in dropped)),
        "particular": float(any(word not in _GENERIC for word in grounded)),
        "grounded": log1p(sum(word not in _GENERIC for word in grounded)),
        "ungrounded": log1p(len(content) - len(grounded)),
        "their_pairs": log1p(sum(pair in their_pairs for pair in pairs)),
        "new_pairs": log1p(sum(pair not in their_pairs for pair in pairs)),
        "echoes": sum(count > max(1, model.count(word)) for word, count in counts.items()),
        "figure": float(any(word.isdigit() for word in added)),
        "first_person": float(any(word in ("i", "my", "our", "we") for word in added)),
        "questions_changed": float(reply.count("?") != exemplar.count("?")),
    }


def _likelihood(reply: Candidate, exemplar: Candidate) -> dict[str, float]:
    """The model's own belief in the changed stretch, and in the exemplar's words after it."""
    start = _shared(reply.tokens[:-1], exemplar.tokens[:-1])
    tail = max(1, _shared(reply.tokens[start:][::-1], exemplar.tokens[start:][::-1]))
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


def _shared(ours: Sequence[int], theirs: Sequence[int]) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, ours, theirs)))


def _stems(text: str) -> list[str]:
    return [word if word in COMMON else word.removesuffix("s") for word in words(text)]
