import tempfile
from pathlib import Path

import pytest

from scambait.demo.servers import HOST, PASSWORD, free_port


@pytest.fixture
def faults(at_desk, monkeypatch):
    monkeypatch.setattr("scambait.cli.setup._model", lambda config: "not under test")

    def faults():
        rows = at_desk("check", "--json").rows
        return {row["part"].split()[0]: row["detail"] for row in rows if not row["ok"]}

    return faults


def test_a_missing_token_says_to_sign_in(desk, faults):
    del desk.mailbox["password_file"]
    urls = dict.fromkeys(("authorization_url", "token_url"), f"https://{HOST}:{free_port()}/")
    desk.mailbox["oauth"] = {"provider": "microsoft", "client_id": "abc", **urls}
    assert "no OAuth token for decoy@example.org; run `scambait login" in faults()["imap"]


def test_a_password_for_outlook_is_not_even_tried(desk, faults):
    # Behind a dead proxy, so that the name could not leave this machine whatever happened.
    desk.mailbox["proxy"] = f"socks5://{HOST}:{free_port()}"
    assert "check proxy" in faults()["imap"]
    desk.mailbox["imap"]["host"] = "Outlook.office365.com"
    found = faults()
    assert all("Outlook accepts no password" in found[part] for part in ("imap", "smtp"))


def test_an_empty_password_file_says_what_goes_there(desk, faults):
    (desk.folder / "secret.txt").write_text("")
    assert "put it on the first line" in faults()["smtp"]


def test_a_missing_folder_names_its_key(desk, dovecot, faults):
    desk.mailbox["imap"]["port"] = dovecot.port
    desk.mailbox["folders"] = ["Nowhere"]
    assert "folders key" in faults()["imap"]


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "exposed"),
    [(0o755, 0o644, True), (0o770, 0o640, True), (0o755, 0o600, False), (0o700, 0o644, False)],
)
def test_a_password_file_that_others_can_read_fails(desk, faults, folder_mode, file_mode, exposed):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # pytest's own is closed to others
        secret = Path(folder) / "secret.txt"
        secret.write_text(PASSWORD)
        secret.chmod(file_mode)
        secret.parent.chmod(folder_mode)
        desk.mailbox["password_file"] = str(secret)
        assert (f"chmod 600 {secret}" in faults().get("secret", "")) == exposed
