import base64

import pytest

from scambait.mail.imap import connect_imap
from scambait.mail.servers import AccountRefused, ServerError
from scambait.mail.smtp import connect_smtp
from tests.desk import scam


@pytest.fixture(params=["imap", "smtp"])
def connect(request, desk, tokens):
    if request.param == "imap":
        request.getfixturevalue("dovecot")
    mailbox = desk.runtime.config.mailboxes[0]

    def connect():
        imap = request.param == "imap"
        with connect_imap(mailbox.imap_server) if imap else connect_smtp(mailbox.smtp_server):
            pass

    return connect


def test_a_scam_is_fetched_and_answered_with_tokens_alone(desk, tokens, dovecot, issuer):
    desk.mailbox["mode"] = "auto"
    dovecot.deliver(scam())
    assert desk.run_once() and desk.states == ["sent"]
    assert issuer.grant_types == []


def test_a_token_that_died_early_is_replaced(connect, issuer):
    issuer.access_tokens.clear()
    connect()
    assert issuer.grant_types == ["refresh_token"]


def test_the_token_of_another_account_is_replaced_only_once(connect, issuer):
    issuer.account = "other@example.org"
    with pytest.raises(AccountRefused, match="sign in to that very account") as raised:
        connect()
    assert issuer.grant_types == ["refresh_token"]
    encoded = base64.b64encode(b"user=decoy@example").decode()
    assert not any(secret in str(raised.value) for secret in (*issuer.secrets, encoded))


def test_an_imap_server_that_cannot_judge_tokens_is_no_refusal(desk, tokens, dovecot, issuer):
    issuer.introspect = lambda form: (500, "down")
    with pytest.raises(ServerError) as raised:
        connect_imap(desk.runtime.config.mailboxes[0].imap_server).__enter__()
    assert (type(raised.value), issuer.grant_types) == (ServerError, [])


def test_after_a_revocation_drafts_stay_approved_and_status_says_to_sign_in(
    desk, tokens, issuer, at_desk
):
    issuer.revoke()
    desk.receive(scam())
    desk.approve_and_send()
    assert (desk.states, desk.sink.received) == (["approved"], [])
    assert "scambait login" in at_desk("status", "--json").out
