"""What the ranker knows about a remark: whether it truly restates one sentence of the mail."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from math import log1p

from scambait.dialogue.edits import stems
from scambait.dialogue.words import COMMON

_LEAD = re.compile(
    r"(?:you (?P<told>asked (?:me to|for))|you (?P<asked>asked(?: me)?(?: whether)?)"
    r"|you (?P<say>say)|i (?P<see>see|know)|i (?P<understand>understand)|i'm (?P<sorry>sorry)"
    r"|(?P<thank>thank) you for)(?: that)? ",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s|\n")
_FIRST_PERSON = frozenset(stems("i me my mine myself we us our ours"))
_SECOND_PERSON = frozenset(stems("you your yours yourself u ur"))
_SENDER, _READER = "<sender>", "<reader>"
_NOT = "not"
_PLAIN_FORMS = {
    **dict.fromkeys(("am", "are", "m", "re", "was", "were"), "is"),
    **dict.fromkeys(("no", "t", "never", "cannot", "dont", "cant", "didnt"), _NOT),
}
_QUESTION = re.compile(r"\?|\b(?:what|when|where|why|how|whether|let me know|tell me)\b", re.I)
_REQUEST = re.compile(r"\b(?:please|kindly|send|want you|need|should|must|have to)\b", re.I)
_CONDITION = frozenset(("if", "unles", "once", "when", "until"))
_LOOK_BACK = 3


@dataclass(frozen=True)
class _Match:
    sentence: str
    theirs: list[str]
    pairs: list[tuple[int, int]]
    """The place of each shared word in the remark and in the sentence."""

    @property
    def weight(self) -> float:
        return sum(0.4 if _is_slight(self.theirs[place]) else 1 for _, place in self.pairs)


def remark_features(remark: str, mail: str) -> dict[str, float]:
    """`mail` is as the reply model reads it. A sentence that restates nothing has no features."""
    lead = _LEAD.match(remark)
    if not lead:
        return {}
    form, claim = lead.lastgroup, remark[lead.end() :]
    earlier, _, newest = mail.rpartition("Mail: ")
    ours, said = _spoken(claim, _READER, _SENDER), _SENTENCE_END.split(newest)
    match = _best_match(ours, said)
    unturned = _best_match(_spoken(claim, _SENDER, _READER), said)
    shared = {place for place, _ in match.pairs}
    added = [word for place, word in enumerate(ours) if place not in shared]
    features = {
        "remark": True,
        f"form_{form}": True,
        "restated": len(shared) / max(len(ours), 1),
        "restated_words": log1p(match.weight),
        "added_content": log1p(sum(not _is_slight(word) for word in added)),
        "added_person": _SENDER in added or _READER in added,
        "added_not": _NOT in added,
        "roles_swapped": unturned.weight > match.weight,
        "from_earlier": _best_match(ours, _SENTENCE_END.split(earlier)).weight > match.weight,
        "asked_unasked": form == "asked" and not _QUESTION.search(match.sentence),
        "told_untold": form == "told" and not _REQUEST.search(match.sentence),
        "question_as_claim": form not in ("asked", "told") and "?" in match.sentence,
        **(_omissions(match, ours) if match.pairs else {}),
    }
    return {name: float(value) for name, value in features.items()}


def _omissions(match: _Match, ours: list[str]) -> dict[str, float]:
    """A dropped "not" or "if" turns the sense round, and a long gap joins two thoughts."""
    kept = [place for _, place in match.pairs]
    first, last = kept[0], kept[-1]
    skipped = [match.theirs[place] for place in range(first, last) if place not in kept]
    before = match.theirs[max(0, first - _LOOK_BACK) : first]
    following = match.theirs[last + 1 : last + 2]
    return {
        "skipped": log1p(len(skipped)),
        "dropped_not": _NOT in before + skipped and _NOT not in ours,
        "dropped_condition": not _CONDITION.isdisjoint(before),
        "starts_late": log1p(first),
        "stops_short": not all(map(_is_slight, following)),
        "ends_sentence": not following,
    }


def _best_match(ours: list[str], said: Sequence[str]) -> _Match:
    def match(sentence: str) -> _Match:
        theirs = _spoken(sentence, _SENDER, _READER)
        blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        pairs = [(a + step, b + step) for a, b, size in blocks for step in range(size)]
        return _Match(sentence, theirs, pairs)

    return max(map(match, said), key=lambda each: each.weight)


def _spoken(text: str, speaker: str, hearer: str) -> list[str]:
    """The words, such that the sender's "I am" equals our "you are"."""
    forms = _PLAIN_FORMS | dict.fromkeys(_FIRST_PERSON, speaker)
    forms |= dict.fromkeys(_SECOND_PERSON, hearer)
    return [forms.get(word, word) for word in stems(text)]


def _is_slight(word: str) -> bool:
    return word in COMMON or word in (_SENDER, _READER)
