"""Advertising and link-only phishing: mail with nobody behind it to talk to."""

from scambait.triage.signs import any_of

_OPT_OUT = any_of(
    r"unsubscribe|opt[- ]?(?:out|in)\b|(?:be|get) removed",
    r"remove (?:me|your(?:self| e-?mail| name))",
    r"\W?remove\W? (?:in|as) the subject|for removal|(?:our|this|the) mailing list",
    r"(?:no longer|not) (?:wish|want) to receive|future (?:mailings|e-?mails|offers)",
    r"view (?:this \w+ |it )?in (?:your|a) browser|(?:manage|update) (?:your )?(?:e-?mail )?pref",
)
_PITCH = any_of(
    r"(?:order|buy|shop|subscribe|register|sign up|join) (?:now|today|online)|free (?:trial|quote)",
    r"\d ?% (?:off|discount)|free shipping|money[- ]back|special offer|limited[- ]time|promo code",
    r"(?:lowest|best|competitive|factory|wholesale) prices?|price ?list|catalog|moq\b",
    r"seo\b|web ?(?:site)? (?:design|development)|first page of google|guest post|lead generation",
    r"(?:book|schedule) a (?:\S+ )?(?:call|demo)",
)
_CLICK = any_of(
    r"click|tap (?:here|the|on)|(?:follow|use|open|via|visit) (?:the|this|our) (?:\w+ )?link",
    r"link (?:below|above)|button|(?:log|sign) ?(?:in|on)\b",
    r"(?:verify|validate|update) (?:your|now)",
    r"(?:claim|confirm|apply|register|pay|start)\b.{0,60}(?:here|now|@link)",
)
# Stricter than `signs.WANTS_ANSWER`, since every footer says "contact us".
_PERSON_TO_ANSWER = any_of(
    r"(?<!not )(?<!n't )(?:reply|respond)\b(?!.{0,40}(?:remove|unsubscribe|stop))",
    r"your (?:\w+ )?(?:reply|response)|get back to|hear(?:ing)? from you|whats ?app|telegram",
    r"(?:contact|write(?: to)?|e-?mail|call|text|send|reach) (?:me|him|her|my|mrs?|dr)\b",
    r"(?:contact|write|send|e-?mail)\b.{0,80}@address|full names?|claims? (?:agent|officer)",
)


def advertises(line: str) -> bool:
    pitches = len(set(_PITCH.findall(line)))
    if pitches >= 2:
        return True
    return bool(_OPT_OUT.search(line) and (pitches or not _PERSON_TO_ANSWER.search(line)))


def wants_only_a_click(line: str) -> bool:
    """For a mail that has a link."""
    return bool(_CLICK.search(line)) and not _PERSON_TO_ANSWER.search(line)
