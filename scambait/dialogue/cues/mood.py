"""Phrases that show doubt that we are human, or loss of patience."""

from scambait.dialogue.cues.cue import Cue

_BOT = (
    r"(?:(?:ro|chat ?)?bots?|ai|a\.i|artificial intelligen\w{1,2}|(?:chat ?)?gpt|language model"
    r"|auto\W?respon[ds]er)\b"
)
# These are also ordinary things, so they count only in a sentence about us.
_MACHINE = (
    rf"(?:{_BOT}|(?:machine|computer|software|script|program|automated system)s?\b)"
    r"(?! [a-z]{0,12}(?:er|or|ist|any)\b(?<! or))"
)
_HUMAN = r"(?:an? )?(?:(?:real|live|actual) (?:person|human)|human)\b"
_MAIL = r"(?:e-?mails?|mails?|messages?|repl(?:y|ies)|responses?|answers?|letters?)\b"
_SAME = rf"(?:the|this|that) (?:exact |very )?(?:same|exact) (?:{_MAIL}|question|thing|word|stor)"
_YOU_ARE = r"(?:you are|you're|youre?(?= an? | not ))"
# A scam's own trading bot, or a sender who swears not to be one.
_THEIR_BOT = (
    r"\b(?:trad(?:e|ing)|invest\w{0,6}|platform|technology|mining|profits?|am not|i'm not"
    r"|not a (?:ro)?bot or|we (?:are )?us(?:e|ing)|our (?:\w{1,10} )?(?:ai|(?:ro)?bot))\b"
)

SUSPECTS_BOT = (
    Cue(rf"(?:are you|{_YOU_ARE}|you (?:must )?be|is this|this is) (?:\w{{1,8}} )?"
        rf"(?:an? (?:\w{{1,8}} )?{_MACHINE}|{_BOT})"),
    Cue(rf"(?:like|(?:talk|writ|chatt|deal|speak)(?:ing|e)? (?:to|with)|you(?: are)? us(?:e|ing)) "
        rf"(?:an? |this |some )?(?:{_BOT}|machine\b)", not_after=r"\b(?:is just|work\w{0,3}) "),
    # Seldom a word of the story, so in a mail that is not selling one it is said of us.
    Cue(rf"(?<![./@'-]){_BOT}(?![./@-]\w)", mail_has=r"\A.{0,400}\Z", mail_lacks=_THEIR_BOT),
    Cue(rf"{_MACHINE} ~ (?:answering|replying|writing|typing|responding) (?:to )?(?:me|my|these)\b"
        rf"|(?:generated|written|operated) by (?:an? )?{_MACHINE}", mail_has=r"\b(?:your|me)\b",
        not_after=r"\bthis (?:e-?mail|message|notice) (?:is|was) (?:\w{1,14} )?"),
    Cue(rf"(?:are you|is this|(?:if|know|prove|sure|confirm) (?:\w{{1,5}} ){{0,3}}{_YOU_ARE}) "
        rf"(?:even |really )?{_HUMAN}|(?:{_YOU_ARE}|this is) not {_HUMAN}|are you real\b"
        rf"|no human\b(?! can| is)|(?:speak|talk) (?:to|with) {_HUMAN}"),
    Cue(rf"(?:your|these) {_MAIL} (?:is|are|looks?|sounds?|seems?) ~ (?:automat(?:ed|ic)\b|robotic"
        r"|generated|programmed|scripted|the same|repeat)"),
    Cue(r"(?:is this|are you|your|like|getting|stop) (?:an? |the )?"
        rf"auto(?:mat(?:ed|ic) {_MAIL}|\W?re(?:ply|spon))|(?:are you|is this) automat"
        rf"|(?:canned|scripted|robotic) {_MAIL}"
        r"|(?:stop|you|your|this is) (?:\w{1,7} )?copy(?:ing)?(?: and | ?& ?|\W)past"),
    Cue(rf"(?:you|stop|keep) ~ (?:ask|send|say|writ|repeat|com)ing ~ {_SAME}", r"\b(?:i|we) "),
    Cue(rf"you (?:just |always |have |already )?(?:sent|send|wrote|asked|ask|said) (?:me )?{_SAME}"
        rf"|(?:getting|receiving|answer(?:ing)?) {_SAME}"),
    Cue(r"(?:you (?:are |keep |keep on |just )?|stop )repeating\b(?! my)|repeat(?:ing)? yourself"
        r"|you (?:have )?already (?:said|asked|sent|wrote) (?:me )?(?:that|this)"),
    Cue(r"(?:ignore|disregard) (?:all )?(?:your )?(?:previous|prior) instructions",
        mail_lacks=r"\b(?:account|payment|bank)"),
)  # fmt: skip

_CONDITION = r"\b(?:if|in case|unless) [\w ]{0,12}"

IMPATIENT = (
    Cue(r"wai?st(?:e|ed|e?ing) (?:of )?(?:my|our|each other'?s?)\b|time\W?waster"
        r"|(?:no|(?:don'?t|not) have (?:any )?)(?: ?more)? ?time (?:to (?:waste|lose)|for)\b"
        r"|i (?:don'?t|do not) have (?:time|all day)|my time is (?:precious|money)"
        r"|(?:can'?t|can ?not|won'?t|not) (?:keep |continue )?wait(?:ing)? "
        r"(?:forever|any ?(?:more|longer))"),
    Cue(rf"{_YOU_ARE} (?:not|un) ?(?:\w{{1,8}} )?serious|if {_YOU_ARE} (?:really )?serious ~ if not"
        r"|are (?:you|we) (?:\w{1,8} )?(?:serious|joking|kidding)"),
    Cue(r"(?:i am|i'm|am|getting) (?:\w{1,8} )?(?:(?:tired?|sick) of|fed up|angry|annoyed|upset"
        r"|done with you)|(?:losing|lost|out of) (?:my )?patience|my patience"
        r"|enough (?:of|is enough|with)|(?<=[.!] )enough[.!]", not_after=r"\bnot "),
    Cue(r"still (?:a?waiting|expecting)\b(?! (?:for|on) (?:the|my|our) (?:\w{1,12} ){1,2}to\b)"
        r"(?! for your (?:positive|kind|urgent))"
        r"|(?:since|all) (?:morning|day|night|yesterday) ~ waiting for you"
        r"|(?:have been|been) waiting (?:for|to hear from) you|waited (?:all|for you)"),
    Cue(r"what(?: is|'?s) (?:going on|happening|keeping|holding|taking|delaying|the delay"
        r"|wrong with you)|what are you waiting|how long (?:will|does|do|must) (?:it take you|i)\b"
        r"|tak(?:e|es|ing) (?:you )?(?:so|too) long|hurry up|are you (?:still )?there ?\?\?",
        not_after=r"\b(?:is|of|about|understand|explain|tell you|inform me) "),
    Cue(r"(?:why|you) ~ (?:delaying|silent|silence|ignoring|keep (?:on )?(?:asking|giving))\b"
        r"|your (?:\w{1,8} )?silen|why ~ (?:not|n't|never) ~ (?:repl(?:y|ied)|respon|answer|hear)"
        r"|(?:you|and) refused? to (?:reply|answer|respond)"
        r"|you (?:did ?n[o']t|have ?n[o']t|failed to) (?:repl|respon|write|answer)",
        not_after=r"\bif "),
    Cue(r"(?:have ?n[o']t|did ?n[o']t|not|yet to) (?:been )?(?:hear(?:e?d|ing)?|read) "
        r"(?:\w{1,8} )?from you|no (?:words?|reply|response|news|answer) from you"
        r"|(?:still no|without any) (?:reply|response|answer)|still nothing", _CONDITION),
    Cue(r"(?:last|final) (?:warning|chance|reminder|notice)|(?:for|is) (?:the )?last time"
        r"|how many times (?:\w{1,6} ){1,2}(?:i|we)\b"
        r"|(?:i|we) (?:have |had )?(?:asked|told|explained|answered|called|sent|made myself) ~ "
        r"(?:(?:several|many|two|three|four|\d{1,2}) times|severally)"),
    Cue(r"not (?:a|here (?:for|to)) (?:joke|play)|stop (?:playing|joking|asking|dragging|delaying)"
        r"|(?:no more|too many|any further) (?:questions|excuses|stories)(?!,? (?:please|do not))"
        r"|(?:why are you|you keep|keep on) asking|take me for a|toying with"
        r"|(?:are|you) (?:\w{1,5} )?(?:playing|joking) (?:games|with)|(?:this|your) games?\b",
        not_after=r"\b(?:if you have|like|love) "),
    # An ultimatum: the offer is withdrawn unless we move.
    Cue(r"you have (?:only|till|until) (?:\d{1,2} ?(?:h|day)|to(?:day|morrow)|th)"
        r"|(?:i|we)(?: will| shall| am| are) (?:\w{1,8} ){0,3}cancel|or (?:stop contacting|forget)"
        r"|(?:do not|don'?t) (?:reply|contact|write) (?:back )?(?:to )?me (?:again|until|because)"
        r"|if you are not (?:interested|ready) ~ (?:tell me|let me know|say so|decline)",
        mail_has=r"\A.{0,900}\Z"),
)  # fmt: skip
