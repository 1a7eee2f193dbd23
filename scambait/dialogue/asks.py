"""What a mail asks for, by matching the table of English phrases in `cues`."""

import re
import unicodedata
from functools import cache

from scambait.dialogue.cues import CUES
from scambait.dialogue.cues.cue import Cue

ASKS: tuple[str, ...] = tuple(CUES)

_GAP = r"(?![a-z])(?:[^.?!]|\.(?=\S)){0,50}?(?<![a-z])"
_LOOK_BACK = 60
# Accents, the asterisks of bold type, and invisible marks.
_NOISE = re.compile("[\u0300-\u036f*\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_APOSTROPHE = re.compile("[’`]")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_SHORTHAND = {"u": "you", "ur": "your", "r": "are", "pls": "please", "plz": "please"}


def find_asks(text: str) -> list[str]:
    """The asks in the whole of a mail's new text, in the order of ASKS."""
    plain = _plain(text)
    return [ask for ask, cues in CUES.items() if any(_holds(cue, plain) for cue in cues)]


def _plain(text: str) -> str:
    # One character at a time, because normalising a long run of accents takes quadratic time.
    folded = "".join(unicodedata.normalize("NFKD", character) for character in text).lower()
    words = _DASH.sub("-", _APOSTROPHE.sub("'", _NOISE.sub("", folded))).split()
    return " ".join(_SHORTHAND.get(word, word) for word in words)


def _holds(cue: Cue, text: str) -> bool:
    return (
        any(
            not _follows(cue.not_after, text, match.start())
            for match in _compiled(rf"(?<![a-z])(?:{cue.phrase})").finditer(text)
        )
        and (not cue.mail_has or bool(_compiled(cue.mail_has).search(text)))
        and not (cue.mail_lacks and _compiled(cue.mail_lacks).search(text))
    )


def _follows(pattern: str, text: str, at: int) -> bool:
    return bool(pattern and _compiled(rf"(?:{pattern})$").search(text, max(0, at - _LOOK_BACK), at))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ~ ", _GAP))
