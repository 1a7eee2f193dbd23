"""Invented mail for the demo."""

from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

SAMPLE_TEXT = (
    "Attention Beneficiary, your compensation fund of $4.8 million has been approved and loaded "
    "on an ATM card. The card is with our courier company in Cotonou. All you need to do is to "
    "pay the delivery fee of $95 today. Reconfirm your full name and home address urgently."
)

_INHERITANCE = (
    "Dear Friend,\n\nI am Barrister Femi Daramola, personal attorney to a late gold merchant who "
    "bore your surname. He died in a plane crash and left US$7.2 million in a bank in Lome, with "
    "no next of kin. I seek your consent to present you as the beneficiary, so that the fund is "
    "transferred to your account. You will take 40% of the total sum. This transaction is "
    "confidential and risk free. I await your urgent response.\n"
)
_DONATION = (
    "Greetings in the name of the Lord,\n\nI am Mrs Rose Adjoa, a widow dying of cancer. My late "
    "husband deposited the sum of $5.5 million with a security company. I have chosen you to "
    "receive this fund and use it to build an orphanage. You will keep 30% for yourself. Please "
    "get back to me urgently for more details, as my doctor says I have little time.\n"
)
_HONEST = (
    "Hi Margaret,\n\nThe allotment committee meets on Thursday at seven, not Wednesday. Could you "
    "bring the seed catalogue? I still owe you £12 for the compost.\n\nTom\n"
)
_BOUNCE = (
    "Your message could not be delivered to one or more recipients.\n\n"
    "<old.friend@example.com>: 550 5.1.1 User unknown\n"
)

BARRISTER = "femi@example.net"
# The accounts are the standard's own examples.
FOLLOW_UPS = (
    "Dear Margaret,\n\nThe High Court in Lome will issue the affidavit of claim in your name. "
    "You have to pay the court fee of $450 today.\n\nYours faithfully,\nBarrister Femi Daramola\n",
    "Pay the $450 court fee into the account of my secretary.\n\n"
    "IBAN: GB82 WEST 1234 5698 7654 32\n",
    "Madam, I am still waiting for the court fee. Why are you delaying?\n",
    "That account has a small problem. Send the $450 to our German account instead.\n\n"
    "IBAN: DE89 3704 0044 0532 0130 00\n",
)


def letter(sender: str, subject: str, text: str, **headers: str) -> bytes:
    """A keyword such as `reply_to` gives the header of that name."""
    message = EmailMessage(policy.SMTP)
    fields = {"to": "decoy@example.org", "date": formatdate()} | headers
    fields.setdefault("message_id", make_msgid(domain="example.net"))
    for name, value in {"from": sender, "subject": subject, **fields}.items():
        message[name.replace("_", "-").title()] = value
    message.set_content(text)
    return message.as_bytes()


def demo_mails() -> list[tuple[str, bytes]]:
    """Each with the folder that it arrives in."""
    barrister = "Barrister Femi Daramola <info@example.com>"
    daemon = "Mail Delivery System <mailer-daemon@example.org>"
    return [
        ("INBOX", letter(barrister, "Urgent proposal", _INHERITANCE, reply_to=BARRISTER)),
        ("INBOX", letter("Tom Reed <tom@example.com>", "Thursday", _HONEST)),
        ("INBOX", letter(daemon, "Undelivered Mail Returned to Sender", _BOUNCE)),
        ("INBOX", letter("Payment Office <atm.desk@example.net>", "Your ATM card", SAMPLE_TEXT)),
        ("Junk", letter("Mrs Rose Adjoa <rose@example.net>", "My last wish", _DONATION)),
    ]
