"""What a mail asks for, by one table of English phrases."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class _Cue:
    """A phrase that signals an ask.

    Patterns see lower-case text with single spaces. In them, " ~ " stands for a few words of the
    same sentence. Every repeat is bounded, so that hostile text costs linear time.
    """

    phrase: str
    not_after: str = ""  # cancels a match that directly follows this
    mail_has: str = ""  # must be somewhere in the mail
    mail_lacks: str = ""  # must be nowhere in the mail


# A fee is small; the promised fortune has six digits or more, or says "million".
_NUMBER = r"(?:\d{1,2}[,.]\d{3}|\d{2,5})(?:\.\d\d)?(?![,.' ]?\d| ?(?:m|b|k|[mb]ill\w{0,5})\b)"
_SUM = (
    rf"(?:(?:(?:us ?)?[$£€]|usd|eur|gbp) ?{_NUMBER}"
    rf"|(?<![\d,.])\b{_NUMBER} ?(?:\$|usd|(?:us )?dollars?|euros?|eur|pounds|gbp)(?![a-z]))"
)
_FEE = r"(?:fees?|charges|(?<!in )charge|stamp duty)\b"
_PAY = r"(?:pay|paying|send|sending|remit|settle|raise|come up with)\b"
_NEGATED = r"\b(?:not|never|no|without|don'?t|won'?t|stop)\b[\w ]{0,25}"
_SENDER = (
    r"\b(?:i|we|he|she|they|who|bank)(?:'ll| will| shall| would| can| have| had)"
    r"(?:(?!you to|that you)[\w ]){0,18}"
)
_NOT_OURS = rf"{_NEGATED}|{_SENDER}|\b(?:him|agreed) to [\w ]{{0,16}}"
_GIVE = (
    r"(?:(?:re-?)?(?:send|confirm)(?:ing)?|provid(?:e|ing)|furnish|forward|submit|give|fill|state"
    r"|attach|scan|present|include|need(?:ed)?|requires?|requested|(?:back|reply|respond) ~ with)\b"
)
_DETAIL = r"(?:names?|address|occupation|age|sex|nationality|country|marital status|date of birth)"
_FIELD = rf"(?:{_DETAIL}|(?:tele|cell)?phone|mobile)\b"
_DETAILS = r"(?:details?|informations?|infos?|data|particulars)\b"
_ID = (
    r"(?:passport|driv(?:er'?s?'?|ing) licen[cs]e|identification|identity card|i\.?d\.? card"
    r"|(?<!mail )(?<!claims )i\.?d\b(?! number))"
)
_CHAT = r"(?:whats ?app?|telegram|viber|skype|hangouts?|google chat)"
_REACH = r"(?:contact(?:ing)?|e-?mail|write(?: to)?|reach|(?:communicate|in touch) ~ with)"
_AGENT = (
    r"(?:lawyer|attorney|barrister|barr|solicitor|secretary|bank|company|agent|diplomat|boss"
    r"|manager|director|pastor|reverend|rev|officer|department|courier|firm|mr|mrs|miss|dr)\b"
)
_ADDRESS = r"\w@[\w-]{1,63}\.\w"
_PAYING = (
    rf"\b(?:{_FEE}|{_PAY} ~ (?:{_SUM}|money|it\b|to\b|into\b)|western union|money ?gram"
    r"|(?:make|making) (?:the|your|a) (?:payment|transfer|deposit)|(?:payment|transfer) slip"
    r"|(?:be|been) (?:sent|paid)|(?:here (?:is|are)|below (?:is|are)|use) ~ account"
    r"|payment details)"
)
# A stock letter quotes the account of an "impostor" or of the dead, and nobody is to pay into it.
_STORY = (
    r"\b(?:change of (?:\w{1,12} )?(?:account|bank)|(?:are|still) (?:dead|alive)|you (?:have )?died"
    r"|(?:as|am) (?:the )?next of kin|your (?:true )?representative"
    r"|(?:your|an) online (?:bank )?acc)"
)

_CUES: dict[str, tuple[_Cue, ...]] = {
    "payment": (
        _Cue(rf"{_PAY}(?! you\b) ~ (?:{_FEE}|{_SUM})", not_after=_NOT_OURS),
        _Cue(rf"(?:{_FEE}|costs?\b|duty\b) ~ {_SUM}", not_after=rf"{_NEGATED}|\bs?he "),
        _Cue(rf"(?:the amount is|all you (?:have|need) to pay is) {_SUM}"),
        _Cue(rf"{_SUM}(?! will) ~ (?:{_FEE}|cost\b|initial deposit)", not_after=_NEGATED),
        _Cue(rf"(?:the|needed|required) (?:\w{{1,15}} )?{_FEE} "
             r"(?:will|must|should|has to|is to) be"),
        _Cue(rf"(?:needed|required|outstanding) (?:\w{{1,15}} )?{_FEE}", not_after=_NEGATED),
        _Cue(r"(?:make|making|arrange) (?:the|this) payment\b(?! to you)", not_after=_NOT_OURS),
        _Cue(r"you (?:have|need|are|are required|are advised) to pay\b", not_after=_NEGATED),
        _Cue(r"(?:(?:can ?not|must) pay|paid by you|the cost of (?:ship|deliver))"),
        _Cue(r"(?:send|forward|scan|attach) ~ payment (?:slip|receipt)", not_after=_SENDER),
        _Cue(r"(?:gift|itunes?|steam|steam wallet|google play|apple|amazon) ?cards?\b"),
        _Cue(r"(?:send|pay|wire) (?:the money|it) ~ (?:western union|money ?gram|bitcoin)",
             not_after=_SENDER),
    ),
    "personal_details": (
        _Cue(rf"{_GIVE} ~ your (?:[\w/]{{1,12}} ){{0,3}}(?:{_DETAILS}|{_DETAIL}\b)", _SENDER),
        _Cue(rf"{_GIVE} ~ (?:following|below|needed|required|requested) {_DETAILS}", _SENDER),
        _Cue(rf"{_GIVE} ~ the {_DETAILS} (?:i asked|i requested|required|needed|requested)"),
        _Cue(rf"(?:provide|furnish|fill in) the (?:necessary )?{_DETAILS}", not_after=_SENDER),
        _Cue(rf"(?:receiv(?:e|ing)|waiting for) your (?:\w{{1,9}} ){{0,2}}(?:address|{_DETAILS})",
             not_after=r"\b(?:have|not|to) "),
        _Cue(r"(?:your full ?names?|full names? ?(?:[:.,_-]{2}|,|and\b)|please your details)"),
        _Cue(rf"your (?:\w{{1,12}} )?{_FIELD}.{{0,60}}\byour (?:\w{{1,12}} )?{_DETAIL}\b"),
        _Cue(rf"{_FIELD}.{{0,60}}\b(?:occupation|marital status|nationality|date of birth)\b"),
        _Cue(r"with your (?:surname|(?:full |personal |bank )?(?:details|information))"),
        _Cue(r"(?:send|provide|give|confirm) ~ your (?:bank account|account number)", _SENDER),
    ),
    "identity_document": (
        _Cue(r"(?:your|any|valid|copy of|proof of|form of|pair of) "
             rf"(?:(?!my)\w{{1,13}} ){{0,2}}{_ID}",
             not_after=r"\b(?:not ask\w{0,3} for|don'?t need|not need|for) "),
        _Cue(rf"{_GIVE} (?:(?!my\b|you\b|for\b)[\w/']{{1,15}} ){{0,5}}{_ID}", _NOT_OURS),
        _Cue(r"(?:passport ?(?:or|/) ?(?:driver|id\b)|id card or)", r"\b(?:my|not)\b[\w ]{0,40}"),
        _Cue(r"(?:send|attach) ~ (?:your (?:\w{1,10} )?(?:photo|picture)"
             r"|(?:photo|picture) of you)"),
    ),
    "phone_contact": (
        _Cue(r"(?:call?|text|ring|phone) (?:me|us|him|her)\b", rf"{_NEGATED}|\b(?:to|they) "),
        _Cue(r"(?:give ~ a call|(?:i|we) (?:can|will|may) call you|call (?:and|or) e-?mail)\b"),
        _Cue(r"(?:speak|talk|discuss|chat) ~ (?:on|over|by) (?:the )?(?:tele)?phone", _NEGATED),
        _Cue(rf"(?:add|contact|message|chat|reach|write|text|talk) ~ (?:on|via|through) {_CHAT}"),
        _Cue(rf"{_CHAT} (?:me|us)\b|(?:to|please|kindly) call (?:me|us|this|my)\b", _NEGATED),
        # Among other details, a number is only one more field of the form.
        _Cue(
            r"(?:send|give|provide|need|forward|drop|what is) (?:\w{1,4} ){0,2}your "
            rf"(?:(?:direct|private|mobile|cell|(?:tele|cell)?phone|{_CHAT}) ){{0,3}}number",
            mail_lacks=r"\b(?:full names?|occupation"
            r"|(?:your|home|and) (?!e-?mail)(?:\w{1,12} )?address)",
        ),
    ),
    "third_party": (
        _Cue(
            rf"{_REACH} (?:(?:the|my|our|this) (?:\w{{1,12}} ){{0,2}}{_AGENT}|him\b|her\b|them\b)",
            not_after=rf"{_NOT_OURS}|\b(?:i|we|my|in|by|can|have) |\b(?:let me|enable (?:me|us)) ",
        ),
        _Cue(
            rf"(?:contact|e-?mail|call) (?:money ?gram |western union )?{_AGENT}",
            not_after=rf"{_NOT_OURS}|\b(?:i|we|my|our) ",
            mail_has=_ADDRESS,
        ),
        _Cue(r"(?:his|her|their) (?:e-?mail|contact)\b", _SENDER + ".{0,20}", mail_has=_ADDRESS),
        _Cue(r"send (?:him|her|them) (?:an? )?(?:e-?mail|mail|message|your)\b", _NOT_OURS),
    ),
    "gives_payment_details": (
        _Cue(
            r"(?:account|acct|a/c|iban)\W{0,3}(?:number|no|num)?(?: is)?\W{0,8}"
            r"(?:\d\d(?:[ -]?[\dx]){5}|[a-z]{2}\d\d(?: ?[a-z\d]){11})",
            not_after=r"\b(?:your|from|of|in) (?:\w{1,12} )?",
            mail_has=_PAYING,
            mail_lacks=_STORY,
        ),
        _Cue(
            r"(?:(?:rec(?:ei|ie)ver|recipient)\W?s?\W{0,2}name|name of (?:the )?rec(?:ei|ie)ver"
            r"|rec(?:ei|ie)ver(?! is))(?: is | ?(?:[:;=-]|\.\.)[:;=.-]{0,30} ?)"
            r"(?!(?:your|the|address|country|city|te[sx]t|sender|amount|phone|rec\w{1,8})\b)"
            r"[a-z]{2}",
            not_after=r"\byour (?:\w{1,12} )?",
            mail_has=_PAYING,
        ),
        _Cue(
            r"name ?[:;=.-]{1,30} ?(?!address|sender|te[sx]t)[a-z]{2}.{0,150}\bte[sx]t question",
            not_after=r"\b(?:your|sender\W?s?) (?:\w{1,12} )?",
        ),
        _Cue(
            r"(?:bc1[a-z0-9]{39,59}|0x[0-9a-f]{40}|[13t](?=[a-z]{0,25}\d)[a-z0-9]{32,33})\b",
            not_after=r"[/=._-]",
            mail_has=r"\b(?:bitcoins?|btc|wallet|usdt|eth|ethereum|tron|trc-?20|crypto)\b",
        ),
        _Cue(r"(?:cash ?(?:app|tag)|venmo) ~ [$@](?<= .)[a-z]\w|(?:paypal\.me/|cash\.app/\$)\w"),
        _Cue(
            r"(?:paypal|zelle)(?: (?:account|address|e-?mail|id|is|to|at)){0,3}[ :=-]{1,4}"
            rf"(?:[\w.+-]{{0,63}}{_ADDRESS}|\+?\(?\d{{3}}[\d ()-]{{7}})",
            not_after=r"\byour ",
        ),
    ),
    "suspects_bot": (
        _Cue(r"(?:are you|you are|you're|you must be|is this|this is) "
             r"(?:\w{1,8} )?an? (?:\w{1,8} )?"
             r"(?:(?:ro|chat ?)?bot|ai|a\.i|machine|computer)\b(?! [a-z]{0,12}(?:er|ist|any)\b)"),
        _Cue(r"(?:like|talking to|writing to|chatting with|dealing with|using) (?:an? )?"
             r"(?:(?:ro|chat ?)?bot|ai|machine|chat ?gpt)\b"),
        _Cue(r"(?:(?:are you|is this) (?:even |really )?(?:an? )?(?:human|real person)"
             r"|you(?: are|'re) not (?:an? )?(?:human|real person)"
             r"|prove ~ you are (?:a )?human)"),
        _Cue(r"your (?:e-?mails?|messages?|repl(?:y|ies)|responses?) "
             r"(?:is|are|looks?|sounds?|seems?)"
             r" ~ (?:automat(?:ed|ic)\b|robotic|(?:auto|computer|ai)\W?generated)"),
        _Cue(r"(?:you|stop|keep) ~ (?:ask|send|say|writ|repeat|com)ing ~ the same "
             r"(?:e-?mail|mail|message|question|thing|repl|word)", not_after=r"\b(?:i|we) "),
        _Cue(r"(?:you (?:just |always )?(?:sent?|send|wrote)) ~ the same (?:e-?mail|mail|message)"),
        _Cue(r"(?:is this|are you) (?:an? )?auto(?:mat(?:ed|ic)|\W?re(?:ply|spon))"),
        _Cue(r"(?:you (?:are |keep |keep on |just )?|stop )repeating\b"),
    ),
    "impatient": (
        _Cue(r"(?:wast(?:e|ed|e?ing) (?:of )?(?:my|our|each other'?s?)|no time to waste)\b"),
        _Cue(r"(?:you(?: are|'re) not (?:\w{1,8} )?serious"
             r"|are you (?:\w{1,8} )?(?:serious|joking))"),
        _Cue(r"(?:(?:i am|i'm|am|getting) (?:so |very )?(?:tired of|fed up)"
             r"|losing (?:my )?patience)"),
        _Cue(r"(?:still waiting|what is (?:going on|keeping you|taking so long|the delay))"),
        _Cue(r"(?:why|you) ~ (?:delaying|silent|silence|keep (?:on )?asking)\b", r"\bif "),
        _Cue(r"(?:have ?n[o']t|did ?n[o']t|not|yet to) (?:heard?|read) (?:\w{1,8} )?from you",
             not_after=r"\bif [\w ]{0,12}"),
        _Cue(r"(?:(?:last|final) (?:warning|chance|reminder)|for the last time|how many times)"),
        _Cue(r"(?:not a (?:joke|child'?s? play)|stop (?:playing|joking|asking)|no more questions)"),
        _Cue(r"(?:you have only (?:\d{1,2} ?(?:h|day)|today)"
             r"|(?:are|you) playing (?:games|with me))"),
    ),
}  # fmt: skip

ASKS: tuple[str, ...] = tuple(_CUES)

_GAP = r"(?![a-z])(?:[^.?!]|\.(?=\S)){0,50}?(?<![a-z])"
_LOOK_BACK = 60
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def find_asks(text: str) -> list[str]:
    """The asks in the whole of a mail's new text, in the order of ASKS."""
    # One character at a time, because normalising a long run of accents takes quadratic time.
    folded = "".join(unicodedata.normalize("NFKC", character) for character in text)
    plain = " ".join(_INVISIBLE.sub("", folded).lower().replace("’", "'").split())
    return [ask for ask, cues in _CUES.items() if any(_holds(cue, plain) for cue in cues)]


def _holds(cue: _Cue, text: str) -> bool:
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
