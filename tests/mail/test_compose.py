from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scambait.mail.compose import Outgoing, compose, reply_subject
from scambait.mail.reading import read_mail

PLAIN = Outgoing(
    sender="decoy@example.org",
    sender_name="Margaret Hale",
    recipient="desk@example.net",
    subject="Re: Hello",
    text="Is it £90?\n",
    date=datetime(2026, 1, 1, tzinfo=UTC),
    message_id="<ours@example.org>",
)
HOSTILE = st.lists(
    st.sampled_from(
        [
            *(
                "\r\n",
                "\n",
                "\r",
                "\r\n ",
                "\x85",
                "\u2028",
                "\x00",
                ",",
                "<",
                ">",
                " ",
                "é",
                "x" * 80,
            ),
            *("Bcc: victim@example.com", "=?utf-8?q?=0D=0ABcc:_victim@example.com?=", "<a@b>"),
            "=?utf-8?q?=3D=3Futf-8=3Fq=3F=3D0ABcc:_v@example.com=3F=3D?=",
        ]
    )
    | st.text(max_size=5),
    max_size=8,
).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(subject=HOSTILE, message_id=HOSTILE, references=HOSTILE, reply_to=HOSTILE)
def test_no_inbound_text_adds_a_header_or_a_recipient(subject, message_id, references, reply_to):
    mail = read_mail(
        f"From: desk@example.net\nSubject: {subject}\nMessage-ID: {message_id}\n"
        f"References: {references}\nReply-To: {reply_to}\n\nHello".encode()
    )
    recipient = mail.recipient or PLAIN.recipient
    fields = {"in_reply_to": mail.message_id, "references": mail.references, "recipient": recipient}
    reply = message_from_bytes(
        compose(replace(PLAIN, subject=reply_subject(mail.subject), **fields))
    )
    names = [name for name in reply if name not in ("In-Reply-To", "References")]
    assert names == message_from_bytes(compose(PLAIN)).keys()
    assert reply.get_all("To") == [recipient] and recipient.count("@") == 1


def test_a_long_message_id_is_cited_unencoded():
    cited = f"<{'a' * 150}@example.net>"
    assert f"In-Reply-To: {cited}\r\n".encode() in compose(replace(PLAIN, in_reply_to=cited))


@pytest.mark.parametrize("subject", ["Gold", "RE: re:Gold", "Fwd: Gold", "[SPAM] Gold"])
def test_the_subject_gets_one_re(subject):
    assert reply_subject(subject) == "Re: Gold"
