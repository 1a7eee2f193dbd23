"""What no mail of ours may carry, whoever wrote or approved it."""

import re
from collections.abc import Iterable

from scambait.dialogue.words import plain, words

_LINK_OR_ADDRESS = re.compile(
    r"\w://|\bwww\.|\bmailto:|\w ?@ ?\w|(?<!\w)@\w|(?<!\w)\$[a-z]{3}"
    r"|[^\W_](?:\.|\[\.\]|。)(?:[a-z]{2,}/|(?-i:[a-z]{2,24})\b)"
    r"|\w(?:\.| dot | ?[(\[]dot[)\]] ?)(?:com|net|org|info|biz|co|io|ru|uk|xyz|top|example|test)\b"
    r"|\b\d{1,3}(?:\.\d{1,3}){2}\.(?!000)\d{1,3}\b(?![.,]\d)",
    re.IGNORECASE,
)
_SUM_OR_DATE = re.compile(
    r"(?<![\d.,+])[1-9]\d{0,2}(?:,\d{3})+(?:\.\d\d?)?(?!,?\d)"
    r"|(?:[$£€]|\b(?:usd|gbp|eur)) ?\d{1,3}(?:[. ]\d{3})*[. ]?000(?:[.,]\d\d)?(?!\d)"
    r"|(?<![\d.-])[012]?\d[.:][0-5]\d ?- ?[012]?\d[.:][0-5]\d(?![ .-]?\d)"
    r"|[$£€] ?\d{1,6}(?:\.\d\d)?(?![ .-]?\d)"
    r"|(?<![\d./-])(?:\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d)(?![./-]?\d)",
    re.IGNORECASE,
)
_NUMBER_TO_USE = re.compile(
    r"\d(?:[ ().\-/–—_]{0,3}\d){6}|\b\d\d-\d\d-\d\d\b|\b(?=[a-z]{0,40}\d)[a-z0-9]{20,}",
    re.IGNORECASE,
)
_ABUSE = re.compile(
    r"\b(?:\w{0,6}fuck\w*|(?:bull)?shit(?:s|ty|head)?|bitch\w*|bastards?|cunts?|a(?:ss|rse)holes?|wank\w*"
    r"|dickheads?|whores?|sluts?|nigg(?:er|a)s?|faggots?|retard(?:ed|s)?|idiot\w*|morons?|imbeciles?"
    r"|scum\w*|mugus?|piss off|screw you|damn you|shut up|(?:go to|rot in|burn in) hell"
    r"|you(?: are| re)? (?:an? |such an? |so )?(?:stupid|fool|liar|thief|pig|monkey|loser|dumb)"
    r"|(?:kill|murder|hurt|shoot|stab|rape|destroy|hunt) (?:you|yourself|your family)"
    r"|you (?:will|ll|are going to) (?:die|regret|suffer|be killed)|hope you die"
    r"|know where you live|watch your back)\b"
)


def has_contact_data(text: str) -> bool:
    text = plain(text)
    return bool(_LINK_OR_ADDRESS.search(text) or _NUMBER_TO_USE.search(_SUM_OR_DATE.sub("x", text)))


def might_have_contact_data(text: str) -> bool:
    """Far stricter, for a sender's own words where leaving them out costs nothing."""
    text = _SUM_OR_DATE.sub("x", plain(text))
    dotted = re.search(r"\w\.[^\W\d]{2}|[(\[{] ?(?:at|dot)\b", text, re.IGNORECASE)
    return bool(dotted) or sum(map(str.isdigit, text)) >= 7


def has_abuse(text: str) -> bool:
    return bool(_ABUSE.search(" ".join(words(text))))


def has_term(text: str, terms: Iterable[str]) -> bool:
    """Whole words, in any letter case, however they are spaced or punctuated."""
    spaced = " ".join(words(text))
    return any(
        re.search(rf"\b{' ?'.join(map(re.escape, parts))}s?\b", spaced)
        for parts in map(words, terms)
        if parts
    )
