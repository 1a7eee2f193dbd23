"""Phrases that ask for money, or for the proof that it was sent."""

from scambait.dialogue.cues.cue import NEGATED, NOT_OURS, REMITTER, SENDER, Cue

# A fee is small; the promised fortune has six digits or more, or says "million".
_NUMBER = r"(?:\d{1,2}[,.]\d{3}|\d{2,5})(?:\.\d\d)?(?![,.' ]?\d| ?(?:m|b|k|[mb]ill\w{0,5})\b| ?%)"
_SUM = (
    rf"(?:(?:(?:us ?)?[$£€₹]|usd|euros?|eur|gbp|rs\b\.?) ?{_NUMBER}"
    rf"|(?<![\d,.])\b{_NUMBER} ?(?:[$€£]|usdt?|(?:us )?dollars?|euros?|eur|pounds|gbp)(?![a-z]))"
)
_FEE = r"(?:fees?|charges|(?<!in )charge|stamp duty)\b"
_PAY = r"(?:pay|paying|send|sending|remit|settle|raise|come up with)\b"
_MAKE = r"(?:make|making|arrange|complete|effect) (?:the|this|that|your|every necessary)"
_PROOF = (
    r"(?:(?:payment|transfer|deposit|union) (?:slip|receipt|proof|confirmation|information)"
    r"|(?:proof|evidence|confirmation|receipt) of (?:the )?payment)"
)
# Where a verb is an order to us; elsewhere "transfer the money" is usually part of the bait.
_INSTRUCTION = (
    r"(?:(?<![\w,] )|(?<=please )|(?<=kindly )|(?<=just )|(?<=you )|(?<=you can )|(?<=now )"
    r"|(?<=, )|(?<=so )|(?<=then ))"
)
_PAYOUT = r"\b(?:salary|wages?|commission|earn\w{0,4}|profits?)\b[^.?!]{0,50}"

PAYMENT = (
    Cue(rf"{_PAY}(?! you\b) ~ (?:{_FEE}|{_SUM})", not_after=NOT_OURS),
    Cue(rf"(?:{_FEE}|costs?\b|duty\b|bills?\b|debts?\b) ~ {_SUM}", rf"{NEGATED}|\bs?he "),
    Cue(rf"(?:the amount is|all you (?:have|need) to pay is|(?:advance|upfront) payment of"
        rf"|settlement of|deposit(?: of)?|top up) {_SUM}", not_after=NOT_OURS),
    Cue(rf"amou?n?t ?[:=-]{{1,9}} ?{_SUM}", mail_has=REMITTER + "|question"),
    Cue(rf"{_SUM}(?! will) ~ (?:{_FEE}|cost\b|initial deposit)", not_after=NEGATED),
    Cue(rf"(?:the|needed|required) (?:\w{{1,15}} )?{_FEE} (?:will|must|should|has to|is to) be"),
    Cue(rf"(?:needed|required|outstanding) (?:\w{{1,15}} )?{_FEE}", not_after=NEGATED),
    Cue(rf"(?:{_MAKE}|you make) payment\b(?! to you| file| proc)", not_after=NOT_OURS),
    Cue(r"make (?:the|an?) (?:\w{1,8} )?(?:transfer|deposit)\b(?! to you| immediately\.)",
        not_after=rf"{NOT_OURS}|\bto "),
    Cue(r"(?:you|we) (?:have|need|are|are required|are advised?) to pay\b(?! you)", NEGATED),
    Cue(r"(?:if|once|when|after|until|before|as) you (?:can )?pay\b(?! attention)|how to pay\b"),
    Cue(r"(?:can ?not|must) pay|paid by you|the cost of (?:ship|deliver)|payable to\b(?! you)"),
    Cue(rf"{_INSTRUCTION}pay\b(?! attention| you| no| a visit)", not_after=NOT_OURS),
    Cue(rf"(?:{_INSTRUCTION}(?:send|wire|transfer|deposit)|(?:you to|and|have to|should) send)"
        r"(?: (?:me|us|him|her|them|down))? "
        r"(?:(?:the|this|that|some|my) (?:\w{1,9} )?(?:money|balance|payment|cash|amount|deposit)\b"
        rf"|(?:the )?{_NUMBER}\b)(?! ~ your (?:\w{{1,12}} ){{0,2}}(?:account|country))"
        r"(?! to you\b| details| form)",
        not_after=rf"{NOT_OURS}|{_PAYOUT}"),
    Cue(r"(?:send|pay|wire) (?:the money|it|(?:\w{1,8} ){0,3}(?:via|through|by)) ~ "
        rf"(?:{REMITTER}|bitcoin)", not_after=SENDER),
    Cue(rf"go to (?:the |any |a )?(?:nearest )?(?:{REMITTER}|bitcoin (?:atm|machine|shop))",
        not_after=NOT_OURS, mail_lacks=r"pick up your"),
    Cue(r"(?:help|assist|support) me with ~ (?:money\b|cash\b|\d{2,4}\b(?![,.]?\d|%| ?m))"
        r"|(?:lend|loan|borrow) me\b|how much (?:can you|you (?:can|will)) ~ "
        r"(?:afford|pay|send|raise)"),
    Cue(rf"(?:send|forward|scan|attach|give|provide|back|wait\w{{0,3}}|advi[cs]e us) ~ {_PROOF}",
        not_after=SENDER),
    Cue(r"mtcn\b|transfer control number", mail_lacks=r"pick up your|your first payment"),
    Cue(r"(?:confirm|not (?:yet )?(?:seen?|received?|got))(?: the| your) payment\b",
        not_after=r"\byou (?:\w{1,6} ){0,2}"),
    Cue(r"you (?:have |had )?(?:not |never )?(?:made|sent) the (?:payments?|money)\b"),
    Cue(r"(?:gift|itunes?|steam|steam wallet|google play|apple|amazon|ebay|razer gold) ?cards?\b"),
    # After the first mail a gift card is only "the card"; an ATM card travels the other way.
    Cue(r"(?:send|buy|get|pay|scratch|load) (?:me )?(?:the|your) cards?\b", not_after=NOT_OURS,
        mail_lacks=r"\b(?:atm|visa|master|debit|id|identity)\b"),
)  # fmt: skip
