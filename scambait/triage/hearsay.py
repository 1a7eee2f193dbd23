"""A person who shows us a scam, or talks about one, instead of making it."""

import re

from scambait.triage.signs import any_of

_NOTE_CHARS = 400
_IT = (
    r"(?:this|it|these|the (?:below|following|attached))(?: (?:e-?mail|message|letter|one|offer))?"
)
_ABOUT_A_SCAM = any_of(
    rf"is {_IT} (?:a |an |for |another |really |all )?"
    r"(?:scam|real|genuine|legit|fake|true|spam|phish|con\b|hoax|fraud|safe|dodgy)",
    r"(?:whether|if) (?:this|it)(?: is|'s) (?:a )?(?:scam|real|genuine|legit|fake)",
    r"(?:looks?|sounds?|seems?|smells?) (?:like |a bit |very )?(?:a )?"
    r"(?:scam|fishy|dodgy|suspicious|legit|phish|fake|too good)",
    r"(?<!you )(?<!you have )(?<!you've )(?<!you are )(?:got|received|had|getting|was sent) "
    r"(?:this|these|the (?:below|following|attached))(?: (?:e-?mail|message|letter|one))?"
    r"(?: (?:today|yesterday|this morning|last|in my|from|earlier|and|on)|[.,:!])",
    r"this (?:just )?(?:came|arrived|landed|turned up)|should i (?:reply|answer|respond|pay|send)",
    r"(?:thoughts|any (?:advice|ideas?))\?|(?:new|another|latest|classic) (?:\S+ )?(?:scam|419)\b",
    r"what do you (?:think|make|reckon)|(?:pasted|copied|forwarding) (?:it |this )?(?:below|here)",
    r"(?:sent|forwarded) me this|look (?:at )?what i (?:got|received)|for your amusement",
    r"(?:example|sample|copy) of (?:a|the|one|this) (?:\S+ )?(?:scam|phish|fraud)",
    r"(?:scam|phishing) (?:alert|warning|awareness|report)|is going (?:a)?round|doing the rounds",
    r"(?:do not|don'?t) (?:fall for|reply to (?:it|them))|(?:it|this) (?:is|was) a scam\b[.!]",
    r"(?:it|message|e-?mail|letter) (?:says|reads|said|goes)(?: like this| as follows)? ?[:\"“]",
)
_FAMILIAR_GREETING = re.compile(r"\s*(?i:hi|hey|hiya|hello|dear|morning) [A-Z][a-z]+ ?[,!\n]")
_STRANGERS_GREETING = re.compile(
    r"^[\"“' ]*(?:dear (?:friend|beloved|sir|beneficiary|winner)|dearest|att(?:n|ention)\b)",
    re.IGNORECASE | re.MULTILINE,
)


def talks_about_a_scam(line: str) -> bool:
    """The note around a pasted scam comes before it or after it."""
    return bool(_ABOUT_A_SCAM.search(line[:_NOTE_CHARS]) or _ABOUT_A_SCAM.search(line[-200:]))


def wraps_a_letter(text: str) -> bool:
    """A note to somebody by name, and then a second letter to a stranger."""
    first = _FAMILIAR_GREETING.match(text)
    second = first and _STRANGERS_GREETING.search(text, first.end(), 1_500)
    return bool(first and second and len(text[first.end() : second.start()].split()) >= 3)
