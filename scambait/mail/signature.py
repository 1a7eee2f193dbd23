"""The name that a sender signs with. A wrong name gives a robot away, so doubt means none."""

import re

from scambait.mail.message import Mail

_LAST_LINES = 8
_WORD = r"[^\W\d_]{1,20}(?:['-][^\W\d_]{1,20})?"
_CLOSING = (
    r"(?:(?:my |with )?(?:best|kind|warm)(?:est)? )?(?:regards?|wishes)|best|thanks|thank you"
    r"|(?:yours? )?(?:sincerely|faithfully|truly|respectfully)(?: yours?)?|yours(?: in \w+)?|signed"
)
_TITLE = r"mrs?|ms|miss|madam|dr|barr|barrister|rev|pastor|prof|engr|chief|sir|capt|sgt|gen|hon"
_ONLY_CLOSING = re.compile(rf"(?:{_CLOSING})[\s,.:;!]*", re.IGNORECASE)
_SIGNATURE = re.compile(
    rf"(?P<closing>(?:{_CLOSING})[\s,.:;!]+)?(?:(?P<title>{_TITLE})(?:\. ?| ))?"
    rf"(?P<name>{_WORD}(?:(?:\. ?| ){_WORD}){{0,3}}?)[\s,.]*(?:\(?esq\.?\)?\.?)?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(
    rf"\b(?:{_CLOSING}|{_TITLE}|the|of|and|for|to|in|from|is|i|am|you|your|my|me|we|our|it|dear|ok"
    r"|please|god|bless|sent|mail|email|tel|phone|bank|union|nations|united|federal|central|express"
    r"|world|international|\w*(?:ment|ance|tions?|vices?|ity)|team|office[rs]?|director|manager|desk"
    r"|executive|secretary|agent|attorney|support|customer|company|group|ltd|plc|inc|funds?|unit"
    r"|chambers?|law|loans?|lottery|info|admin|claims?|delivery|courier|money|card|dept|gram"
    r"|moneygram|president|governor|general|capital|ceo|fbi|imf|sister|brother|friend)\b",
    re.IGNORECASE,
)


def signed_name(mail: Mail) -> str | None:
    """It takes two of: a closing before it, a title, and the same name in From or in "I am"."""
    lines = [line.strip(" *_-") for line in mail.text.splitlines() if line.strip(" *_-")]
    introduced = re.findall(r"\b(?:my name is|i am|i'm) (.{1,50})", mail.text[:1500], re.I | re.S)
    known = f"{mail.sender_name} {mail.sender} {mail.recipient} {' '.join(introduced)}".lower()
    # The first line greets us, so a name there is ours.
    for place in range(len(lines) - 1, max(0, len(lines) - 1 - _LAST_LINES), -1):
        found = _SIGNATURE.fullmatch(lines[place][:100])
        if not found or _NOT_A_NAME.search(found["name"]):
            continue
        parts = re.findall(_WORD, found["name"])
        closed = found["closing"] or _ONLY_CLOSING.fullmatch(lines[place - 1])
        long_parts = [part.lower() for part in parts if len(part) > 2]
        confirmed = long_parts and all(part in known for part in long_parts)
        if long_parts and sum(map(bool, (closed, found["title"], confirmed))) >= 2:
            return " ".join(map(_cased, filter(None, (found["title"], *parts))))
    return None


def _cased(word: str) -> str:
    return word.title() if word.isupper() or word.islower() else word
