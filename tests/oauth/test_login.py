import re
import socket
import ssl
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from scambait.cli import login
from scambait.demo.servers import HOST, free_port
from scambait.mail.oauth.loopback import loopback_flow
from scambait.mail.servers import ServerError
from tests.oauth.issuer import CLIENT_SECRET

PENDING = (400, {"error": "authorization_pending"})


def tokens_of(desk):
    return desk.runtime.config.mailboxes[0].tokens


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(login, "sleep", waits.append)
    return waits


@pytest.fixture
def browse(certificates):
    tls = ssl.create_default_context(cafile=certificates.authority)
    return build_opener(ProxyHandler({}), HTTPSHandler(context=tls)).open


@pytest.fixture
def google(desk, issuer, browse, monkeypatch):
    """A Google mailbox, and an operator who opens the page that `login` prints."""
    issuer.client_secret = CLIENT_SECRET
    (desk.folder / "client.txt").write_text(f"{CLIENT_SECRET}\n")
    desk.mailbox["oauth"] |= {
        "provider": "google",
        "client_secret_file": "client.txt",
        "authorization_url": f"{issuer.url}/consent",
    }
    say = login.say

    def read_and_open(text):
        say(text)
        if page := re.search(r"https://\S+", text):
            browse(page[0]).close()

    monkeypatch.setattr(login, "say", read_and_open)


def test_the_device_flow_shows_a_code_and_polls_at_the_servers_pace(desk, at_desk, issuer, waits):
    issuer.queued = [PENDING, (400, {"error": "slow_down"}), PENDING]
    result = at_desk("login")
    assert result.status == 0 and "ABCD-1234" in result.out and f"{issuer.url}/enter" in result.out
    assert waits == [1, 1, 6, 6]
    assert tokens_of(desk).access_token() in issuer.access_tokens


def test_a_device_code_that_nobody_enters_runs_out(at_desk, issuer, waits):
    issuer.queued = [(400, {"error": "slow_down"})] * 9
    result = at_desk("login")
    assert result.status == 1 and "nobody entered the code" in result.err


def test_a_declined_sign_in_keeps_the_earlier_tokens(at_desk, tokens, issuer, waits):
    issuer.consents, before = False, tokens.access_token()
    result = at_desk("login")
    assert result.status == 1 and "access_denied" in result.err
    assert tokens.access_token() == before


def test_an_unknown_client_points_at_the_oauth_table(desk, at_desk):
    desk.mailbox["oauth"]["client_id"] = "unknown"
    result = at_desk("login")
    assert result.status == 1 and "oauth table" in result.err


def test_a_sign_in_without_a_refresh_token_is_not_kept(desk, at_desk, issuer, waits):
    issuer.queued = [(200, issuer.issue(refresh_token=False))]
    assert "no refresh token" in at_desk("login").err
    assert not tokens_of(desk).vault.exists()


def test_the_loopback_flow_proves_its_code_on_the_port_asked_for(desk, at_desk, issuer, google):
    port = free_port()
    result = at_desk("login", "Decoy@example.org", "--port", port)
    assert result.status == 0 and f"ssh -N -L {port}:127.0.0.1:{port}" in result.out
    assert not any(secret in result.out + result.err for secret in issuer.secrets)
    tokens = tokens_of(desk)
    assert tokens.access_token(refused=tokens.access_token()) in issuer.access_tokens
    assert issuer.grant_types == ["authorization_code", "refresh_token"]


def test_consent_that_is_withheld_stores_nothing(desk, at_desk, issuer, google):
    issuer.consents = False
    result = at_desk("login")
    assert result.status == 1 and "access_denied" in result.err
    assert not tokens_of(desk).vault.exists()


def test_a_wrong_state_or_an_idle_connection_does_not_end_the_wait(desk, issuer, google, browse):
    def show(url, port):
        with socket.create_connection((HOST, port)):
            with pytest.raises(HTTPError, match="400"):
                browse(f"http://{HOST}:{port}/?code=stray&state=%C3%A9")
            browse(url).close()

    grant = loopback_flow(tokens_of(desk).client, "decoy@example.org", 0, show)
    assert grant.access_token in issuer.access_tokens


def test_the_wait_for_a_browser_ends(desk, google):
    with pytest.raises(ServerError, match="no browser came back"):
        loopback_flow(tokens_of(desk).client, "decoy@example.org", 0, lambda *_: None, 0)


def test_a_port_in_use_is_named(at_desk, google):
    with socket.create_server((HOST, 0)) as taken:
        result = at_desk("login", "--port", taken.getsockname()[1])
    assert result.status == 1 and "cannot listen on port" in result.err


def test_login_needs_one_mailbox_with_oauth(desk, at_desk):
    assert at_desk("login", "nobody@example.org").status == 2
    desk.settings["mailboxes"].append(desk.mailbox | {"address": "two@example.org"})
    assert "name one of decoy@example.org, two@example.org" in at_desk("login").err
    for mailbox in desk.settings["mailboxes"]:
        del mailbox["oauth"]
        mailbox["password_file"] = "secret.txt"
    assert [at_desk("login").status, at_desk("login", "two@example.org").status] == [2, 2]
