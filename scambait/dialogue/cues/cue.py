"""What a cue is, and the pieces of pattern that several asks share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cue:
    """A phrase that signals an ask.

    Patterns see lower-case text with single spaces, no accents, and "u" spelt out as "you". In
    them, " ~ " stands for a few words of the same sentence. Every repeat is bounded, so that
    hostile text costs linear time.
    """

    phrase: str
    not_after: str = ""  # cancels a match that directly follows this
    mail_has: str = ""  # must be somewhere in the mail
    mail_lacks: str = ""  # must be nowhere in the mail


NEGATED = r"\b(?:not|never|no|without|don'?t|won'?t|stop)\b[\w ]{0,25}"
# The sender says what they will do themselves.
SENDER = (
    r"\b(?:i|we|he|she|they|who|bank)(?:'ll| will| shall| would| can| have| had)"
    r"(?:(?!you to|that you)[\w ]){0,18}"
)
NOT_OURS = rf"{NEGATED}|{SENDER}|\b(?:him|agreed) to [\w ]{{0,16}}"
EMAIL = r"\w@[\w-]{1,63}\.\w"
REMITTER = r"(?:western? ?union|money ?gramm?e?|world ?remit|remitly|sendwave|ria\b)"
