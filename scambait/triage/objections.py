"""A correspondent who wants us to stop, or does not know why we wrote."""

import re

from scambait.triage.signs import any_of

_SHORT_WORDS = 80
_US = r"(?:me|us|this (?:e-?mail )?(?:address|office|account)|my (?:e-?mail|address|inbox))\b"
_STOP = any_of(
    r"(?:stop|quit|cease) (?:\w+ (?:and|or) )?(?:writing|e-?mailing|mailing|contacting|messaging"
    rf"|spamming|bothering|harassing|disturbing|pestering|replying|responding) (?:to )?{_US}",
    r"(?:stop|quit|cease) sending (?:me |us )?(?:these |those |your |any |such )?(?:more )?"
    r"(?:e-?mails?|mails?|messages|spam)(?! to (?!me|us|this))",
    r"(?:stop|quit) (?:writing|e-?mailing|spamming|messaging)(?: please| now)? ?(?:[.!,]|$)",
    r"(?:do not|don'?t|never) (?:ever |you )?(?:\w+ or )?(?:write|e-?mail|mail|contact|message"
    rf"|reply|bother) (?:to |back to )?(?:{_US} ?(?:again|any ?more|further|[.!]|$)|again|any ?more)",
    r"(?:do not|don'?t) send (?:me|us) any ?(?:more|further) (?:e-?mails?|mails?|messages)",
    r"(?:do not|don'?t) (?:want|wish) to (?:hear from you|be contacted|receive (?:any )?"
    r"(?:more|further) (?:e-?mails?|mails?|messages))",
    r"leave (?:me|us) alone|(?:remove|take|delete) (?:me|my (?:e-?mail|address|name)(?: address)?) "
    r"(?:from|off) (?:of )?(?:your|this|the) (?:\w+ )?(?:list|contacts|records|database)",
    r"unsubscribe me|cease and desist|cease all (?:contact|communication) with (?:me|us)",
    r"stop (?:all )?(?:further )?(?:contact|communicat\w+|correspond\w+) with (?:me|us)\b",
)
_ONLY_STOP = re.compile(
    r"\W*(?:please\W+)?(?:stop(?: it| this| now)?|unsubscribe|remove(?: me)?|go away"
    r"|no more (?:e-?mails|messages))(?:\W+(?:please|thanks|thank you))?\W*"
)
# "If you are not serious, do not write to me again" is pressure to go on.
_CONDITION = re.compile(r"\b(?:if|unless|until|till|otherwise|or else|without|except|why)\b")
_SENTENCE_END = re.compile(r"[.!?]")
_PUZZLED = any_of(
    r"who(?: is|'?s) this|who (?:the \w+ )?(?:are|r) (?:you|u)\b|do (?:i|we) know (?:you|each)",
    r"wrong (?:person|address|e-?mail|number|recipient)|(?:someone|somebody) else",
    r"(?:i|we) (?:did not|didn'?t|never|have not|haven'?t) (?:\w+ )?(?:sen[dt]|writ|wrote|contact|e-?mail)",
    r"(?:no idea|not sure|n'?t (?:know|understand)|not (?:know|understand)) (?:what|who|why)",
    r"(?:do not|don'?t) know you|what(?: is|'?s) (?:all )?this(?: about| regarding|\W*\?)",
    r"what are you talking about|(?:hacked|spoofed|compromised|forged)\b|(?:was not|wasn'?t) (?:from )?me",
    r"by mistake|in error|mistaken|meant (?:for|to send)|why (?:are|did) you (?:writ|e-?mail|contact|send)",
    r"how did you get (?:my|this)|not (?:sent )?(?:from|by) me",
)


def asks_to_stop(text: str, line: str) -> bool:
    """`text` keeps its line breaks, and `line` is its normal form."""
    if _ONLY_STOP.fullmatch(text.partition("\n")[0][:60].lower()):
        return True
    for match in _STOP.finditer(line):
        before = _SENTENCE_END.split(line[max(0, match.start() - 150) : match.start()])[-1]
        after = _SENTENCE_END.split(line[match.end() - 1 : match.end() + 60])[0]
        # "Stop writing to me or I will report you" and "... if you do not mind" do mean it.
        if not (_CONDITION.search(before) or re.search(r"\b(?:until|unless|if you are)\b", after)):
            return True
    return False


def is_puzzled(line: str) -> bool:
    """A bystander says so at once, whatever signature or disclaimer comes after."""
    opening = " ".join(line.split(maxsplit=_SHORT_WORDS)[:_SHORT_WORDS])
    return bool(_PUZZLED.search(opening)) or not opening.strip("?! ")
