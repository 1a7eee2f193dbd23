"""How a reply differs from its exemplar, and whether the mail backs the difference."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import pairwise
from math import log1p

from scambait.dialogue.words import COMMON, words

# Naming one of these says nothing particular about a scam.
_GENERIC = frozenset(
    {"fee", "money", "fund", "payment", "transaction", "business", "detail", "information", "mail"}
    | {"email", "message", "matter", "offer", "proposal", "transfer", "bank", "account", "letter"}
)
_VAGUE = _GENERIC | {"this", "it", "that", "something", "thing", "things", "charge", "sum"}
_DETERMINERS = frozenset({"the", "a", "an", "your", "my", "our", "this", "his", "her"})
_LEADS = ("about", "for", "of", "to", "the", "your")
_PLACE_WORDS = frozenset({"at", "in", "on", "from", "with"})
_FORTUNE = re.compile(r"[mb]illion|\d ?m\b|\d{3}[,.]\d{3}", re.IGNORECASE)
_PAYING = re.compile(r"\b(?:fees?|pay\w*|charges?|costs?|send)\b", re.IGNORECASE)


def edit_features(reply: str, exemplar: str, mail: str) -> dict[str, float]:
    ours, model, theirs = stems(reply), stems(exemplar), stems(mail)
    opcodes = SequenceMatcher(None, model, ours, False).get_opcodes()
    changes = [change for change in opcodes if change[0] != "equal"]
    added = [word for *_, start, end in changes for word in ours[start:end]]
    dropped = [word for _, start, end, *_ in changes for word in model[start:end]]
    following = model[changes[-1][2] :][:1] if changes else []
    content = [word for word in added if word not in COMMON and word not in model]
    pairs = [pair for pair in pairwise(ours) if set(pair) & set(content) and not set(pair) & COMMON]
    counts = Counter(word for word in ours if word not in COMMON and not word.isdigit())
    features = {
        "copy": not changes,
        "changes": len(changes),
        "added": log1p(len(added)),
        "dropped": log1p(sum(word not in _VAGUE for word in dropped)),
        "dropped_content": log1p(sum(w not in COMMON | _VAGUE and w not in ours for w in dropped)),
        "echoes": sum(count > max(1, model.count(word)) for word, count in counts.items()),
        "figure": any(word.isdigit() for word in added),
        "fortune_for_fee": bool(_FORTUNE.search(reply) and _PAYING.search(exemplar)),
        "first_person": any(word in ("i", "my", "our", "we") for word in added),
        "questions_changed": reply.count("?") != exemplar.count("?"),
        "title": any(word in ("mr", "mrs", "dr") for word in added),
        **_shape(added, dropped, following, content),
        **backing(content, pairs, theirs),
    }
    return {name: float(value) for name, value in features.items()}


def _shape(
    added: list[str], dropped: list[str], following: list[str], content: list[str]
) -> dict[str, float]:
    """A phrase that fills a vague spot is nearly always grammatical; a stray word seldom is."""
    lead, last = ("", "") if not added else (added[0], added[-1])
    return {
        "fills_gap": bool(content) and bool(dropped) and set(dropped) <= _VAGUE,
        "narrows_gap": bool(content) and not dropped and not _VAGUE.isdisjoint(following),
        "bare_modifier": bool(added) and COMMON.isdisjoint(added),
        "dangling": last in _DETERMINERS or last in _LEADS or last in _PLACE_WORDS,
        "empty": bool(added) and not content,
        "before_content": bool(added) and any(word not in COMMON | _VAGUE for word in following),
        "leads_with_place": lead in _PLACE_WORDS,
        **{f"leads_with_{word}": lead == word for word in _LEADS},
    }


def backing(
    content: list[str], pairs: list[tuple[str, str]], theirs: list[str]
) -> dict[str, float]:
    grounded = [word for word in content if word in theirs]
    particular = [word for word in grounded if word not in _GENERIC]
    their_pairs = set(pairwise(theirs))
    heads = [place for place, word in enumerate(theirs) if [word] == content[-1:]]
    return {
        "particular": bool(particular),
        "grounded": log1p(len(particular)),
        "ungrounded": log1p(len(content) - len(grounded)),
        "their_pairs": log1p(sum(pair in their_pairs for pair in pairs)),
        "new_pairs": log1p(sum(pair not in their_pairs for pair in pairs)),
        "mentions": log1p(len(heads)),
        "their_noun": any(_DETERMINERS & set(theirs[max(0, p - 3) : p]) for p in heads),
        "ends_their_phrase": any(set(theirs[p + 1 : p + 2]) <= COMMON for p in heads),
    }


def stems(text: str) -> list[str]:
    return [word if word in COMMON else word.removesuffix("s") for word in words(text)]
