"""Evidence of a scam that does not come from the detector: a bait, and how it is offered.

A linear model can be carried over its threshold by tone alone, and honest people write formally,
piously and in imperfect English too. All patterns take lower-case text from `features.normal`.
"""

import re

_OPENING_CHARS = 600
# In cross-validation, honest mail that had the signs scored up to 0.84 with a bait, and up to 0.97
# without one.
_STRONG = 0.88
_OVERWHELMING = 0.98


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns at the start of a word."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})")


FORTUNE = re.compile(
    r"\bmill?i?ons?\b|[mb]illion|trillion|\d ?m\b ?(?:usd|us|dollar|euro|pound|gbp)"
    r"|(?:[$£€]|usd|gbp) ?\d[\d.,]{0,6} ?m|\d{3}[,. ] ?\d{3}\b(?![ -]\d{4})|\d[,.]\d{3}[,.]\d{3}"
    r"|(?:huge|large|substantial|vast) (?:sum|amount|fund|deposit)"
)
# Ordinary words, which mean something only beside a fortune.
WINDFALL = any_of(
    r"next[- ]of[- ]kin|inherit|beneficiar|late\b|deceased|unclaimed|dormant|died|estate\b",
    r"donat|charit|grant\b|lotter|lotto|jackpot|sweepstake|winn|won\b|prize|award|claim|gift",
    r"compensat|consignment|atm\b|box|funds?\b|transfer|deposit|draft|gold|transaction|deal\b",
    r"invest|business|profit|payment|selected|chosen|giv(?:e|ing)\b",
)
# Offers that honest people do not make to strangers, with or without a sum.
SCHEME = any_of(
    # An estate, a gift or a prize
    r"(?:late|deceased) (?:client|customer)|(?:stand|present you|you) as (?:the |his |her )?next",
    r"your (?:\w+ ){0,2}(?:inheritance|funds?|atm (?:\w+ )?card|consignment box"
    r"|compensation fund)\b",
    r"(?:have a|made a|cash|charity) donation|donat\w+ .{0,60}(?:to|for) you\b|in your favou?r",
    r"(?:selected|chosen|picked) .{0,50}(?:donation|beneficiar|charity|grant)|charity (?:work"
    r"|proj)",
    r"your e-?mail (?:\w+ ){0,3}(?:won|selected|chosen|picked|emerged)|scam victims?|trunk box",
    r"late (?:husband|father)'s (?:wealth|fund|money)|your (?:\w+ )?late relative|dying widow",
    r"(?:days|weeks|months) (?:left )?to live|(?:selected|chosen) (?:for|to receive) (?:a"
    r"|the) prize",
    # A deal
    r"(?:funds?|money|transfer) (?:in|into|to) your country|(?:double|triple)s? your (?:money|inv)",
    r"(?:have|got) (?:\S+ ){0,4}(?:propos(?:al|ition)|(?:business )?deal\b|transaction|business)",
    r"(?:lucrative|profitable|confidential|beneficial|urgent|my) (?:\w+ )?"
    r"(?:business|propos|deal\b|transaction)|risk[- ]free|foreign partner|gold (?:bar|dust)",
    r"(?:receive|claim|move|transfer) (?:the|this|these|some) (?:\w+ )?(?:money|funds?) (?:on my"
    r"|out|into)",
    r"my (?:client|principal)\b.{0,60}(?:invest|fund)|diplomatic (?:agent|courier|delivery)",
    r"(?:invest\w*|project) in your (?:country|region)|(?:fund|financ)\w* (?:\w+ ){0,2}projects",
    # A loan, a job or an investment
    r"(?:offer|give|giving|provide|grant|render)\w* (?:\S+ ){0,4}loans?\b|loan offer",
    r"you (?:\w+ ){0,3}(?:need|looking|seeking) (?:\w+ ){0,3}(?:loan|financ|funding)",
    r"no (?:credit check|collateral|experience)|(?:mystery|secret) shopper|work\w* from home",
    r"(?:need|looking for|as) (?:an?|my) (?:\w+ )?personal assistant|deposit (?:a|the) che(?:ck"
    r"|que)",
    r"(?:loans?|funding) (?:at|@|with) (?:an? )?(?:low|\d)|(?:our|company) (?:\w+ )?representative",
    r"(?:earn|make|profit of) [$£€]\d|\d\d ?% (?:of the (?:total|fund|money|sum)|for you)",
    r"(?:earn|pay|paid|salary)\b.{0,40}\d (?:\w+ )?(?:(?:per|a|each|every) (?:week|day)|weekly"
    r"|daily)",
    r"(?:receive|collect|process)\w* payments? (?:from|on)|guaranteed? (?:\S+ )?(?:profit|return)",
    r"(?:double|recover\w*) (?:\w+ ){0,3}(?:bitcoin|btc|crypto|lost|stolen)",
    # A fee or a gift card
    r"(?:clearance|activation|release|unlock\w*|processing) (?:fee|charge)",
    r"gift ?cards?\b.{0,200}(?:codes?\b|snap|scratch|photo|picture|reimburse|on the back)",
    # Love
    r"(?:saw|seen|found|across|viewed|like\w?) your (?:profile|picture|photo)|soul ?mate",
    r"(?:serious|lasting|long[- ]term|true) (?:relationship|love)|send you my (?:photo|pic)",
    r"know (?:you|each other) (?:more|better)|single (?:girl|lady|woman|man)",
)
STRANGER = any_of(
    r"(?:dear|hello|hi|attn|attention|greetings)\W{0,3}(?:my |esteemed |valued )?(?:dear|friend"
    r"|beloved|beneficiary|sir|madam|winner|lucky|partner|one|e-?mail|applicant|candidate|fund)",
    r"good[- ]?day|greetings|dearest|compliments? of|my names? (?:is|are)|introduce my|attn\b",
    r"(?:i am|i'm|am|this is|i,) (?:mr|ms|miss|dr|barr|sgt|sergeant|capt|gen|rev|sister|engr)",
    r"(?:i am|i'm|we are) (?:an?|the) |we (?:offer|give|provide)|(?:are|do) you (?:in )?need",
    r"(?:got|found|saw|across|reviewing) your (?:e-?mail|contact|profile|name|address|cv|resume)",
    r"as a surprise|not (?:know|met) (?:me|each|before)|random|your e-?mail (?:\w+ )?(?:has|was)",
    r"(?:been|were|are|was|have) (?:\w+ )?(?:selected|chosen|picked|shortlisted|approved)",
    r"i have (?:an?|some) .{0,60}(?:for|with) you|(?:you have a|made (?:a )?)donation",
    r"(?:donat|giv)\w+ .{0,60}to you\b|in your favou?r|my (?:previous|last) (?:e-?mail|message)",
    r"congratulations|to (?:inform|notify) you|to your notice|you are one of|you're one of",
)
WANTS_ANSWER = any_of(
    r"repl(?:y|ies|ying)\b(?<!not reply)|respon(?:d|se)|get back|revert|(?:hear|read)\w* from you",
    r"contact(?:ing)?\b|write (?:to |back|me|us)|reach (?:me|us|out|him|her)|e-?mail ?(?:me|us|:)",
    r"(?:call|text|message|tell|send|mail|answer) (?:me|us|him|her)|let (?:me|us) know|in touch",
    r"whats ?app|telegram|@address|interested|your interest|(?:more|further|for) (?:details|info)",
    r"(?:send|provide|forward|furnish|confirm|reconfirm|indicate|fill)\b.{0,40}"
    r"(?:your|following|below|name)",
    r"full names?|(?:phone|fax|mobile) number|await|(?:can|will|could) you (?:help|assist)",
    r"did you (?:get|receive)|(?:need|seek\w*(?: for)?) your? ",
)
PRESSURE = any_of(
    r"confidential|secre(?:t|cy)|risk[- ]free|no risk|urgent|immediately|private e-?mail|strictly",
    r"\d ?%|per ?cent|(?:processing|delivery|clearance|registration|activation|transfer) fee",
    r"trustworthy|god[- ]fearing|no (?:credit check|experience|collateral)|guaranteed",
    r"within \d\d hours|as soon as|asap|without (?:any )?delay",
)
# What people write who already deal with the reader, or who want to be checked.
GOOD_FAITH = any_of(
    r"as (?:we |you )?(?:discussed|agreed|requested|promised|arranged)|we (?:met|spoke)\b",
    r"(?:good|nice|great|lovely) (?:to|meeting|seeing|speaking)\b.{0,25}(?:last|yesterday|today)",
    r"(?:our|your) (?:phone call|conversation|visit) (?:on|of|last|yesterday|today)",
    r"you (?:filed|submitted|entered|applied|bought|ordered|asked for|signed up|nominated)",
    r"your (?:application|entry|enquiry|raffle ticket) (?:for|of|to|in|on|dated)",
    r"independent(?:ly| legal| advice)|your own (?:solicitor|lawyer|advis)|never ask you",
    r"probate research|(?:paid|payable|deducted) (?:only )?(?:from|out of) the estate|regulated by",
    r"(?:check|verify|look) (?:us|our \w+) (?:up|on|with)|no (?:further )?action is (?:needed|req)",
)


# The voice of somebody who was offered the bait, or who asks for money instead of offering it.
RECEIVING_END = any_of(
    r"i (?:have |just )?(?:received|got|read|saw) (?:your|a|an) (?:e?-?mail|message|letter)"
    r" (?:about|saying|regarding|concerning|from this|that)|your (?:loan )?offer\b",
    r"i (?:have )?(?:lost|paid|sent (?:you|them|him)) (?:[$£€]|the (?:fee|money)|all my)",
    r"i (?:was|have been) (?:scammed|cheated|conned|defrauded)",
    r"(?:us(?:ed|ing)|from) your (?:e-?mail )?address|you (?:wrote|told me|said) that",
    r"(?:claim|receive|collect) my (?:prize|winnings?)|thank you for choosing me",
    r"thanks? (?:you )?for your (?:\w+ )?(?:donation|gift)",
    r"(?:i|we) (?:\w+ ){0,3}apply (?:for|to)|we are raising|\d ?% (?:stake|equity)",
)


def corroborated(line: str, score: float, diverted: bool) -> bool:
    """Whether the signs bear the detector out. The lower its score, the more it takes.

    `diverted` says that Reply-To leads away from the sender's own mailbox.
    """
    if RECEIVING_END.search(line[:_OPENING_CHARS]):
        return False
    money = bool(WINDFALL.search(line))
    baits = bool(money and FORTUNE.search(line)) + bool(SCHEME.search(line))
    manners = diverted + sum(bool(sign.search(line)) for sign in (STRANGER, WANTS_ANSWER, PRESSURE))
    if GOOD_FAITH.search(line):
        # A long scam uses every phrase sooner or later, those of good faith too.
        return score >= _OVERWHELMING and baits + manners >= 4
    if baits:
        return baits + manners >= (2 if score >= _STRONG else 3)
    if diverted and score >= _STRONG and manners >= 3:
        return True
    return score >= _OVERWHELMING and money and manners >= 2
