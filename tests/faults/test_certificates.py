from datetime import UTC, datetime

import pytest
import trustme

from scambait.demo.servers import HOST, Certificates, pymap_server, smtp_server
from scambait.jobs.health import overview
from tests.desk import Desk, MoodySink, scam

EXPIRED = {
    "not_before": datetime(2001, 1, 1, tzinfo=UTC),
    "not_after": datetime(2002, 1, 1, tzinfo=UTC),
}


@pytest.mark.parametrize(
    ("name", "dates", "cause"), [("mail.example.com", {}, "mismatch"), (HOST, EXPIRED, "expired")]
)
def test_a_wrong_certificate_from_a_trusted_authority_is_refused(tmp_path, name, dates, cause):
    files = Certificates(tmp_path / "ca.pem", tmp_path / "cert.pem", tmp_path / "key.pem")
    authority, sink = trustme.CA(), MoodySink()
    issued = authority.issue_cert(name, **dates)
    authority.cert_pem.write_to_path(files.authority)
    issued.cert_chain_pems[0].write_to_path(files.certificate)
    issued.private_key_pem.write_to_path(files.key)
    with pymap_server(files) as imap, smtp_server(files, sink):
        desk = Desk(tmp_path, imap, sink)
        desk.settings["mode"] = "auto"
        desk.store_mail(scam())
        assert not desk.run_once()
    failing = [part.part for part in overview(desk.runtime).parts if cause in (part.error or "")]
    assert failing == ["imap decoy@example.org", "smtp decoy@example.org"]
    assert (desk.states, sink.received) == (["approved"], [])
