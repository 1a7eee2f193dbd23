"""Evidence of a scam that does not come from the detector: a bait, and the way it is offered.

A linear model can be carried over its threshold by tone alone, and honest people write formally,
piously and in imperfect English too. All patterns take lower-case text from `features.normal`.
"""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns at the start of a word."""
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})")


BAIT = any_of(
    # A fortune
    r"millions?\b|billion|\d ?m(?:illion|usd)?\b ?(?:usd|us|dollar|euro|pound|gbp)",
    r"[$£€] ?\d[\d.,]{0,6} ?m\b|\d{3}[,.] ?\d{3}\b|\d[,.]\d{3}[,.]\d{3}",
    r"(?:huge|large|substantial|vast) (?:sum|amount|fund)|the sum of",
    # An estate, a gift or a prize
    r"next[- ]of[- ]kin|inherit|beneficiar|late (?:client|husband|father)|deceased|unclaimed",
    r"same (?:sur|last |family )name|dormant|donat|charity (?:work|project)|grant\b",
    r"lotter|lotto|jackpot|sweepstake|winning|winner|(?:have|has) won|prize",
    # Money that is said to be waiting
    r"compensat|consignment|atm\b|trunk box|diplomat|(?:your|the|these|this|my|some) funds?\b",
    r"overdue payment|bank draft|western union|money ?gram|gold (?:bar|dust)|recover",
    # A deal, a loan or a job
    r"business (?:propos|deal|offer|transaction|opportunit|partner|relation|venture)",
    r"propos(?:al|ition)|(?:mutual|great|immense)\w* benefi|lucrative|profit|invest|transaction",
    r"loans?\b|financial (?:help|assistance)|funding|financing|bitcoin|crypto|usdt|gift ?cards?",
    r"part[- ]time|from home|(?:mystery|secret) shopper|representative|personal assistant",
    r"(?:per|a|each|every) (?:week|day)\b|weekly|commission|remote (?:job|position|work)",
    # Love
    r"your profile|relationship|soul ?mate|know (?:you|each other)|lonely|friendship|be friends",
    r"my (?:photo|pic)|(?:something|matter|issue) (?:very )?(?:important|urgent|confidential)",
)
STRANGER = any_of(
    r"(?:dear|hello|hi|attn|attention|greetings),?:? (?:my )?(?:dear|friend|beloved|beneficiary"
    r"|sir|madam|winner|lucky|partner|one|e-?mail|applicant|candidate|fund|customer)",
    r"good ?day|greetings|dearest|compliments? of|my names? (?:is|are)|introduce my",
    r"(?:i am|i'm|am|this is|i,) (?:mr|mrs|ms|miss|dr|barr|sgt|sergeant|capt|gen|rev|sister|engr)",
    r"(?:i am|i'm|we are) (?:an?|the) |we (?:offer|give|provide)|(?:are|do) you (?:in )?need",
    r"(?:got|found|saw|across) your (?:e-?mail|contact|profile|name|address|cv|resume)",
    r"as a surprise|not (?:know|met) (?:me|each|before)|randomly|your e-?mail (?:\w+ )?(?:has|was)",
    r"(?:been|were|are|was|have) (?:\w+ )?(?:selected|chosen|picked|shortlisted|approved)",
    r"i have (?:an? |some )|(?:to|for) you\b",
)
WANTS_ANSWER = any_of(
    r"repl(?:y|ies|ying)\b(?<!not reply)|respon(?:d|se)|get back|revert|hear(?:ing)? from you",
    r"contact(?:ing)?\b|write (?:to |back|me|us)|reach (?:me|us|out|him|her)|e-?mail ?(?:me|us|:)",
    r"(?:call|text|message|tell|send|mail|answer) (?:me|us|him|her)|let (?:me|us) know|in touch",
    r"whats ?app|telegram|@address|interested|your interest|for (?:more |further )?(?:details|info)",
    r"(?:send|provide|forward|furnish|reconfirm|indicate|fill)\b.{0,40}(?:your|following|below)",
    r"full names?|(?:phone|fax|mobile) number|await|(?:can|will|could) you (?:help|assist)",
)
PRESSURE = any_of(
    r"confidential|secre(?:t|cy)|risk[- ]free|no risk|urgent|immediately|private e-?mail",
    r"\d ?%|per ?cent|(?:processing|delivery|clearance|registration|activation|transfer) fee",
    r"trustworthy|god[- ]fearing|no (?:credit check|experience|collateral)",
)


def corroborated(line: str) -> bool:
    """Whether there is a bait, and two of: a stranger's approach, a wish for an answer, pressure."""
    manners = (STRANGER, WANTS_ANSWER, PRESSURE)
    return bool(BAIT.search(line)) and sum(bool(sign.search(line)) for sign in manners) >= 2
