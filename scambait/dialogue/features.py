"""What the ranker knows about a candidate: signs of sense, intent, fit to the mail and frames."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from math import log1p

from scambait.dialogue.words import COMMON, words
from scambait.edge.candidate import Candidate
from scambait.edge.frames.tagger import FrameTagger
from scambait.edge.metrics import frame_coverage

# Naming one of these says nothing particular about a scam.
_GENERIC = frozenset(
    {"fee", "money", "fund", "payment", "transaction", "business", "detail", "information", "mail"}
    | {"email", "message", "matter", "offer", "proposal", "transfer", "bank", "account", "letter"}
)


@dataclass(frozen=True)
class Evidence:
    text: str
    features: dict[str, float]


def measure(
    candidates: Sequence[Candidate],
    mail: str,
    exemplar: str,
    frames: Sequence[str],
    tagger: FrameTagger,
) -> list[Evidence]:
    """One entry for each distinct text."""
    votes = Counter(candidate.text for candidate in candidates)
    distinct = list({candidate.text: candidate for candidate in candidates}.values())
    if not distinct:
        return []
    texts = [candidate.text for candidate in distinct]
    vectors = tagger.encoder.embed([exemplar, *texts])
    to_exemplar = (vectors[1:] @ vectors[0]).tolist()
    to_mail = (vectors @ tagger.encoder.embed([mail])[0]).tolist()
    own_frames = tagger.frames_of_each(texts)
    return [
        Evidence(
            candidate.text,
            {
                **_likelihood(candidate),
                **edit_features(candidate.text, exemplar, mail),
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


def _likelihood(candidate: Candidate) -> dict[str, float]:
    guided, unguided = sorted(candidate.guided), sorted(candidate.unguided)
    return {
        "total_guided": sum(guided),
        "worst_guided": guided[0],
        "mean_guided": sum(guided) / len(guided),
        "mean_unguided": sum(unguided) / len(unguided),
        "worst_unguided": unguided[0],
    }


def _stems(text: str) -> list[str]:
    return [word if word in COMMON else word.removesuffix("s") for word in words(text)]
