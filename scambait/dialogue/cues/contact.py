"""Phrases that move the talk to a telephone, a chat app or another person."""

from scambait.dialogue.cues.cue import EMAIL, NEGATED, NOT_OURS, SENDER, Cue

_CHAT = r"(?:whats ?app?|telegram|viber|skype|hangouts?|google chat)"
_REACH = r"(?:contact(?:ing)?|e-?mail|write(?: to)?|reach|(?:communicate|in touch) ~ with)"
_AGENT = (
    r"(?:lawyer|attorney|barrister|barr|solicitor|secretary|bank|company|agent|diplomat|boss"
    r"|manager|director|pastor|reverend|rev|officer|department|courier|firm|mr|mrs|miss|dr)\b"
)
_LINE = rf"(?:direct|private|personal|real|contact|mobile|cell|(?:tele|cell)?phone|{_CHAT})"

PHONE_CONTACT = (
    Cue(r"(?:call?|text|ring|phone) (?:me|us)\b(?! names| a (?:liar|thief|scam|fraud|fool))",
        not_after=rf"{NEGATED}|\b(?:to|they|friends|people) "),
    Cue(r"(?:give ~ a call|(?:i|we) (?:can|will|may) call you|call (?:and|or) e-?mail)\b"),
    Cue(r"(?:speak|talk|discuss|chat) ~ (?:on|over|by) (?:the )?(?:tele)?phone", NEGATED),
    Cue(rf"(?:add|contact|message|chat|reach|write|text|talk) ~ (?:on|via|through) {_CHAT}"),
    Cue(rf"{_CHAT} (?:me|us)\b|(?:to|please|kindly) call (?:me|us|this|my)\b(?! in)", NEGATED),
    # Among other details, a number is only one more field of the form.
    Cue(
        r"(?:send|give|provide|need|forward|drop|share|have|(?:re)?confirm|what is) "
        rf"(?:\w{{1,4}} ){{0,2}}(?:(?:your|a|another) (?:{_LINE} ){{0,3}}num\w?ber"
        rf"|(?:your )?{_LINE} (?:tele)?phone\b)",
        not_after=SENDER,
        mail_lacks=r"\b(?:full names?|occupation"
        r"|(?:your|home|and) (?!e-?mail)(?:\w{1,12} )?address)",
    ),
    Cue(rf"(?:are you on|(?:do you have|have you got|do you use)(?: an?)?|download|install"
        rf"|(?:move|switch|continue) (?:to|on)) (?:{_CHAT}|signal)\b"),
    Cue(r"(?:video|voice) (?:call|chat)|hear your voice|(?:for|expecting) your (?:\w{1,9} )?call\b"
        r"|(?:text|call|dial) (?:my|our) (?:cell|line|number|phone|\w{1,8}line)\b"
        r"|(?:contact|reach) (?:me|us) (?:on|with|at) (?:this|my) (?:\w{1,9} )?(?:number|line)"
        r"|can i (?:call|ring) you", not_after=NEGATED),
    Cue(rf"my {_CHAT}(?: number| id| handle)? is\b"),
)  # fmt: skip

THIRD_PARTY = (
    Cue(
        rf"{_REACH} (?:(?:the|my|our|this) (?:\w{{1,12}} ){{0,2}}{_AGENT}|him\b|her\b|them\b)",
        not_after=rf"{NOT_OURS}|\b(?:i|we|my|in|by|can|have) |\b(?:let me|enable (?:me|us)) ",
    ),
    Cue(
        rf"(?:contact|e-?mail|call) (?:money ?gram |western union )?{_AGENT}",
        not_after=rf"{NOT_OURS}|\b(?:i|we|my|our) ",
        mail_has=EMAIL,
    ),
    Cue(r"(?:his|her|their) (?:e-?mail|contact)\b", SENDER + ".{0,20}", mail_has=EMAIL),
    Cue(r"send (?:him|her|them) (?:an? )?(?:e-?mail|mail|message|your)\b", NOT_OURS),
    Cue(rf"(?:call|ring|message|add|text) (?:him\b|her\b|(?:the|my|our) (?:\w{{1,12}} )?{_AGENT}"
        r"|(?:mr|mrs|dr)\b)", not_after=rf"{NOT_OURS}|\b(?:i|we|my|a|the|this|your) "),
    Cue(r"(?:writing|write) to (?:him|her)\b|(?:here is|below is|are) the (?:\w{1,8} )?"
        r"(?:contact|e-?mail) (?:details |address )?of", not_after=SENDER, mail_has=EMAIL),
    Cue(r"(?:kindly|please) contact (?!me\b|us\b|this office|our office)", mail_has=EMAIL),
)  # fmt: skip
