"""Where the money is to go: an account, a wallet, a handle or a receiver's name."""

from scambait.dialogue.cues.cue import EMAIL, REMITTER, Cue

_ACCOUNT = (
    r"(?:account|acct?|a/c|iban)\W{0,3}(?:number|no|num|nr)?(?: is)?[\W_]{0,12}"
    # An "x" is a digit that someone has masked.
    r"(?:[a-z]?\d\d(?:[ .-]?[\dx]){4}|x{6}|[a-z]{2}\d\d(?: ?[a-z\d]){11})"
)
# Shape, not checksum: a mistyped account is still an account that they want paid.
_IBAN = (
    r"(?<![\w/=.-])(?:a[deltz]|b[aeghr]|c[hyz]|d[ek]|e[egs]|f[ir]|g[beir]|h[ru]|i[elst]|k[wz]"
    r"|l[bituv]|m[cdektu]|n[lo]|p[klt]|qa|r[os]|s[aeikm]|t[nr]|ua)\d\d"
    r" ?[a-z\d]{4}(?: ?\d){7}(?: ?[a-z\d]){0,19}\b"
)
_WALLET = (
    r"(?:(?:bc1|ltc1)[a-z0-9]{39,59}|0x[0-9a-f]{40}"
    # A reference of hexadecimal digits has the length of an address, but not its alphabet.
    r"|(?=[0-9a-f]{0,15}[g-z])(?:[13]|t(?=[a-z]{0,32}\d))"
    r"[a-z1-9]{32,33})\b"
)
_PHONE = r"\+?\(?\d(?:[ ().-]{0,2}\d){8}"
_MOBILE_MONEY = (
    r"(?:mobile money|momo|m-?pesa|(?:orange|airtel|mtn|moov) money|gcash|opay|palmpay"
    r"|moniepoint|ecocash|bkash|easypaisa|paytm|apple pay)\b"
)
# A stock letter quotes the account of an "impostor" or of the dead, and nobody is to pay into it.
_STORY = (
    r"\b(?:change of (?:\w{1,12} )?(?:account|bank)|(?:are|still) (?:dead|alive)|you (?:have )?died"
    r"|(?:as|am) (?:the )?next of kin|your (?:true )?representative|to claim your"
    r"|(?:your|an) (?:new )?online (?:bank )?acc|dormant|you (?:authori[sz]ed?|instructed))"
)
_NOT_TO_PAY = r"\b(?:your|from|of|in) (?:\w{1,12} ){0,2}"
# Whatever story it tells, a mail that wants our receipt or says to pay in means its account.
_OUR_RECEIPT = r"\b(?:(?:payment|transfer|transaction|deposit) slip|proof of payment)"
_PAY_INTO = (
    r"(?<!to )(?<!will )(?<!should )(?:pay|send|wire|remit|deposit)\b(?! you) ~ (?:in)?to "
    r"(?!your)"
)
_PAYING = (
    rf"\b(?:fees?\b|charges|{REMITTER}|mtcn|payment|amount|question\b|(?:be|been) (?:sent|paid)"
    r"|(?:pay|send|sending|remit|wire|transfer)\b ~ (?:[$£€]|\d\d|money|it\b|to\b|into\b))"
)
_SEPARATOR = r" ?(?:[:;=-]|\.\.)[:;=.-]{0,30} ?"
# An empty form goes on with its next label in place of a name.
_A_NAME = (
    r"(?!(?:your|the|address|country|city|te[sx]t|sender|amount|phone|rec\w{1,8}|last|first|age"
    r"|sur|home|contact|full|tel|account|bank)(?:name)?\b)[a-z]{2}"
)
_RECEIVER = r"(?:rec(?:ei|ie|e|i)ve?r|recipient)"
_NOT_THE_PAYEE = r"\b(?:your|sender\W?s?|bank|company|contact) (?:\w{1,12} )?"

GIVES_PAYMENT_DETAILS = (
    Cue(rf"{_ACCOUNT}|{_IBAN}", not_after=_NOT_TO_PAY, mail_lacks=_STORY),
    Cue(rf"{_ACCOUNT}|{_IBAN}", not_after=_NOT_TO_PAY, mail_has=_OUR_RECEIPT),
    Cue(rf"{_PAY_INTO}.{{0,120}}?\b(?:{_ACCOUNT}|{_IBAN})"),
    Cue(r"(?:sort code|routing(?: number| no)?|bsb)\W{0,6}\d\d[ -]?\d", _NOT_TO_PAY,
        mail_lacks=_STORY),
    Cue(rf"(?<![\d/=._-]){_WALLET}"),
    Cue(rf"(?:{_RECEIVER}\W?s?\W{{0,2}}name|name of (?:the )?{_RECEIVER}|{_RECEIVER}(?! is))"
        rf"(?: is |{_SEPARATOR}){_A_NAME}",
        not_after=r"\byour (?:\w{1,12} )?", mail_has=_PAYING),
    Cue(rf"name{_SEPARATOR}{_A_NAME}.{{0,150}}\b(?:te[sx]t question|question{_SEPARATOR}\w)",
        not_after=_NOT_THE_PAYEE),
    Cue(rf"name{_SEPARATOR}{_A_NAME}.{{0,60}}\b(?:address|city|country|location|destination)\b",
        not_after=_NOT_THE_PAYEE,
        mail_has=rf"\b(?:{REMITTER}|send(?:ing)? th(?:e|is) (?:money|fee))",
        mail_lacks=r"pick up your|your first payment"),
    Cue(r"(?:send|make|pay)\b ~ (?:(?:in|with|to) the (?:following )?name|(?:with|to) this name)"
        r"(?: of (?!god|jesus|allah)|:)", mail_has=_PAYING),
    Cue(r"(?:check|cheque|money order|it) payable to\b(?! you)"),
    Cue(rf"{_MOBILE_MONEY} ~ {_PHONE}|{_PHONE} ~ {_MOBILE_MONEY}", not_after=r"\byour "),
    Cue(r"[$@](?<![^ :(].)(?!usd)[a-z]\w", mail_has=r"\b(?:cash ?(?:app|tag)|venmo|chime)\b"),
    Cue(r"(?:paypal\.me/|revolut\.me/|cash\.app/\$|venmo\.com/u/)\w"),
    Cue(r"(?:paypal|zelle|interac|e-?transfer|upi)"
        r"(?:(?: (?:account|address|e-?mail|id|is|to|at)){0,3}[ :=-]{1,4}| ~ to )"
        rf"(?:[\w.+-]{{0,63}}{EMAIL}|{_PHONE})", not_after=r"\byour "),
)  # fmt: skip
