"""Phrases that ask who we are."""

from scambait.dialogue.cues.cue import NOT_OURS, SENDER, Cue

_GIVE = (
    r"(?:(?:re-?)?(?:send|confirm)(?:ing)?|provid(?:e|ing)|furnish|forward|submit|give|fill|state"
    r"|attach|scan|present|include|need(?:ed)?|requires?|requested|(?:back|reply|respond) ~ with)\b"
)
_DETAIL = r"(?:names?|address|occupation|age|sex|nationality|country|marital status|date of birth)"
_FIELD = rf"(?:{_DETAIL}|(?:tele|cell)?phone|mobile)\b"
# The details of a payment or a transfer are its receipt.
_DETAILS = r"(?<!payment )(?<!transfer )(?:details?|informations?|infos?|data|particulars)\b"
_ID = (
    r"(?:passport|driv(?:er'?s?'?|ing) licen[cs]e|identification|identity card|i\.?d\.? card"
    r"|(?<!mail )(?<!claims )i\.?d\b(?! number))"
)

PERSONAL_DETAILS = (
    Cue(rf"{_GIVE} ~ your (?:[\w/]{{1,12}} ){{0,3}}(?:{_DETAILS}|{_DETAIL}\b)", SENDER),
    Cue(rf"{_GIVE} ~ (?:following|below|needed|required|requested) {_DETAILS}", SENDER),
    Cue(rf"{_GIVE} ~ the {_DETAILS} (?:i asked|i requested|required|needed|requested)"),
    Cue(rf"(?:provide|furnish|fill in) the (?:necessary )?{_DETAILS}", not_after=SENDER),
    Cue(rf"(?:receiv(?:e|ing)|waiting for) your (?:\w{{1,9}} ){{0,2}}(?:address|{_DETAILS})",
         not_after=r"\b(?:have|not|to) "),
    Cue(r"(?:your full ?names?|full names? ?(?:[:.,_-]{2}|,|and\b)|please your details)"),
    Cue(rf"your (?:\w{{1,12}} )?{_FIELD}.{{0,60}}\byour (?:\w{{1,12}} )?{_DETAIL}\b"),
    Cue(rf"{_FIELD}.{{0,60}}\b(?:occupation|marital status|nationality|date of birth)\b"),
    Cue(r"with your (?:surname|(?:full |personal |bank )?(?:details|information))"),
    Cue(r"(?:send|provide|give|confirm) ~ your (?:bank account|account number)", SENDER),
    Cue(r"(?:fill|complete) (?:out |in |up )?(?:the|this|that) (?:\w{1,12} ){0,2}forms?\b",
        not_after=NOT_OURS),
    Cue(rf"{_GIVE} ~ (?:your (?:ssn|social security)|{_DETAILS} about you)", not_after=SENDER),
    Cue(rf"waiting for the {_DETAILS} (?:required|requested|needed)"),
)  # fmt: skip

IDENTITY_DOCUMENT = (
    Cue(r"(?:your|any|valid|copy of|proof of|form of|pair of) "
         rf"(?:(?!my)\w{{1,13}} ){{0,2}}{_ID}",
         not_after=r"\b(?:not ask\w{0,3} for|don'?t need|not need|for) "),
    Cue(rf"{_GIVE} (?:(?!my\b|you\b|for\b)[\w/']{{1,15}} ){{0,5}}{_ID}", NOT_OURS),
    Cue(r"(?:passport ?(?:or|/) ?(?:driver|id\b)|id card or)", r"\b(?:my|not)\b[\w ]{0,40}"),
    Cue(r"(?:send|attach) ~ (?:your (?:\w{1,10} )?(?:photo|picture)"
         r"|(?:photo|picture) of you)"),
    Cue(r"(?:copy|scan|proof|means) of (?:your )?identity|identity of yourself|selfie"
        r"|(?:photo|contact) identification|(?:see|send me) your pics?\b", not_after=r"\bmy "),
)  # fmt: skip
