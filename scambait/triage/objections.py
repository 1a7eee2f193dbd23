"""A correspondent who wants us to stop, or does not know why we wrote."""

import re

from scambait.triage.signs import any_of

_SHORT_WORDS = 80
_US = r"(?:me|us|this (?:e-?mail )?(?:address|office|account)|my (?:e-?mail|address|inbox))\b"
_MAILS = r"(?:e-?mails?|mails?|messages|spam)"
_STOP = any_of(
    r"(?:stop|quit|cease) (?:\w+ (?:and|or) )?(?:writing|e-?mailing|mailing|contacting|messaging"
    rf"|spamming|bothering|harassing|disturbing|pestering|replying|responding) (?:to )?{_US}",
    r"(?:stop|quit|cease) sending (?:me |us )?(?:these |those |your |any |such )?(?:more )?"
    rf"{_MAILS}\b(?! to (?!me|us|this))",
    rf"(?:stop|quit) (?:writing|e-?mailing|spamming|messaging|(?:these|the|your) {_MAILS})"
    r"(?: please| now)? ?(?:[.!,]|$)",
    r"(?:do not|don'?t|never) (?:ever |you )?(?:\w+ or )?(?:write|e-?mail|mail|contact|message"
    rf"|reply|bother) (?:to |back to )?(?:{_US} ?(?:further|ever|[.!]|$)"
    rf"|(?:{_US} )?(?:again|any ?more))",
    rf"(?:do not|don'?t) send (?:me |us )?any ?(?:more|further) {_MAILS}",
    r"(?:do not|don'?t|no longer) (?:want|wish) (?:to hear from you|to be contacted"
    rf"|(?:to receive )?(?:any ?)?(?:more|further|your|these) (?:{_MAILS}|contact))",
    r"(?:remove|take|delete) (?:me|my (?:e-?mail|address|name)(?: address)?) "
    r"(?:from|off) (?:of )?(?:your|this|the) (?:\w+ )?(?:list|contacts|records|database)",
    r"leave (?:me|us) alone|unsubscribe me|cease and desist",
    rf"(?:stop|cease) (?:all )?(?:further )?(?:contact|communicat\w+|correspond\w+) with {_US}",
)
_ONLY_STOP = re.compile(
    r"\W*(?:please\W+)?(?:stop(?: it| this| now)?|unsubscribe|remove(?: me)?|go away"
    r"|no more (?:e-?mails|messages))(?:\W+(?:please|thanks|thank you))?\W*"
)
# "If you are not serious, do not write to me again" is pressure to go on.
_CONDITION_BEFORE = re.compile(
    r"\bif (?:you|u)\b(?! (?:do not mind|don'?t mind|would|could|please))"
    r"|\b(?:unless|until|otherwise)\b|\bor (?:else |you |just )?$"
)
_CONDITION_AFTER = re.compile(r"\b(?:until|till|unless|if you are|(?:with|on|at) (?:the|my) old)\b")
_SENTENCE_END = re.compile(r"[.!?]")
_PUZZLED = any_of(
    r"who(?: is|'?s) (?:this|that)|who (?:the \w+ )?(?:are|r) (?:you|u)\b|have we met",
    r"do (?:i|we) know (?:you|each)|wrong (?:person|address|e-?mail|number|recipient|\w+[.!])",
    r"(?:i|we) (?:did not|didn'?t|never|have not|haven'?t|have never|don'?t (?:recall|remember)) "
    r"(?:\w+ )?(?:sen[dt]|writ|wrote|contact|e-?mail|heard of)",
    r"(?:no idea|no clue|not sure|(?:do not|don'?t) (?:know|understand)) (?:what|who|why)",
    r"(?:do not|don'?t) (?:know you|recogni[sz]e)|what(?: is|'?s) (?:all )?this(?: about|\W*\?)",
    r"what (?:are )?you(?:'re| are)? (?:talking about|referring)|(?:hacked|spoofed|compromised)\b",
    r"(?:was not|wasn'?t|not) (?:sent )?(?:from |by )?me\b|(?:someone|somebody) (?:else|is using)",
    r"by mistake|in error|mistaken|meant (?:for|to send)|how did you get (?:my|this)",
    r"why (?:are|did|am) (?:you|i) (?:writ|e-?mail|contact|send|get|receiv)|mix-?up",
)


def asks_to_stop(text: str, line: str) -> bool:
    """`text` keeps its line breaks, and `line` is its normal form."""
    if any(_ONLY_STOP.fullmatch(row.lower()) for row in text.split("\n", 3)[:3] if len(row) < 60):
        return True
    for match in _STOP.finditer(line):
        before = _SENTENCE_END.split(line[max(0, match.start() - 150) : match.start()])[-1]
        after = _SENTENCE_END.split(line[match.end() - 1 : match.end() + 60])[0]
        if not (_CONDITION_BEFORE.search(before) or _CONDITION_AFTER.search(after)):
            return True
    return False


def is_puzzled(line: str) -> bool:
    """A bystander says so at once, whatever signature or disclaimer comes after."""
    opening = " ".join(line.split(maxsplit=_SHORT_WORDS)[:_SHORT_WORDS])
    return bool(_PUZZLED.search(opening)) or not opening.strip("?! ")
