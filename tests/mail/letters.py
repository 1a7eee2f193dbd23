"""Invented mail for the reading and triage tests."""

from email.message import EmailMessage

SCAM = (
    "Dear Friend, I am the personal attorney to a late client who bore your surname. He left "
    "US$9.5 million in our bank and died without a next of kin. I want to present you as the "
    "beneficiary. This transaction is confidential and 100% risk free. Send me your full name, "
    "address and phone number urgently. I await your prompt response."
)


def raw_mail(body=SCAM, **headers):
    """`Reply_To="..."` gives a Reply-To header, and None takes a header away."""
    fields = {"From": "Ade Cole <counsel@example.net>", "To": "decoy@example.org"}
    fields |= {"Subject": "Hello", **{k.replace("_", "-"): v for k, v in headers.items()}}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return f"{head}\n{body}".encode()


def html_mail(html):
    return raw_mail(html, Content_Type="text/html; charset=utf-8")


def with_attachment(body, data, content_type, name, sender="counsel@example.net"):
    message = EmailMessage()
    message["From"] = sender
    message.set_content(body)
    message.add_attachment(data, *content_type.split("/"), filename=name)
    return message.as_bytes()
