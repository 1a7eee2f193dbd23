import logging
import os

import pytest

from scambait.demo import servers
from scambait.mail.oauth.client import Grant
from tests.desk import Desk
from tests.dovecot import BINARY, dovecot_server
from tests.oauth.issuer import CLIENT_ID, BearerSink, token_server


@pytest.fixture
def issuer(certificates, caplog):
    """Every test that uses it also shows that no secret is logged, at any level."""
    caplog.set_level(logging.DEBUG)
    with token_server(certificates) as issuer:
        yield issuer
    logged = "\n".join(record.getMessage() for record in caplog.get_records("call"))
    assert [secret for secret in issuer.secrets if secret in logged] == []


@pytest.fixture
def sink(certificates, issuer):
    sink = BearerSink(issuer)
    with servers.smtp_server(certificates, sink):
        yield sink


@pytest.fixture
def desk(tmp_path, certificates, issuer, sink):
    """A Microsoft mailbox that nobody has signed in to, with nothing on its IMAP port."""
    desk = Desk(tmp_path, servers.ImapServer(servers.free_port(), certificates.authority), sink)
    del desk.mailbox["password_file"]
    desk.mailbox["oauth"] = {
        "provider": "microsoft",
        "client_id": CLIENT_ID,
        "authorization_url": f"{issuer.url}/device",
        "token_url": f"{issuer.url}/token",
    }
    return desk


@pytest.fixture
def tokens(desk, issuer):
    """Signs the desk's mailbox in."""
    tokens = desk.runtime.config.mailboxes[0].tokens
    tokens.vault.create()
    tokens.keep(Grant(**issuer.issue()))
    return tokens


@pytest.fixture
def dovecot(certificates, issuer, desk):
    if not BINARY.exists() and not os.environ.get("REQUIRE_DOVECOT"):
        pytest.skip("Dovecot is not installed")
    with dovecot_server(certificates, issuer.introspection_url) as server:
        desk.mailbox["imap"]["port"] = server.port
        yield server
