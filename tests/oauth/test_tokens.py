import os
import socket
import stat
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scambait.demo.servers import HOST, free_port, make_certificates
from scambait.mail.servers import AccountRefused, ServerError
from tests.oauth.issuer import CLIENT_SECRET


def later(tokens, minutes, **client):
    moment = time.time() + minutes * 60
    return replace(tokens, now=lambda: moment, client=replace(tokens.client, **client))


def fault(tokens, issuer, kind):
    """The text of a failed refresh, which must leave the file as it was and tell no secret."""
    before = tokens.vault.path.read_bytes()
    with pytest.raises(ServerError) as raised:
        later(tokens, 60).access_token()
    told = "".join(traceback.format_exception(raised.value))
    assert [secret for secret in issuer.secrets if secret in told] == []
    assert (type(raised.value), tokens.vault.path.read_bytes()) == (kind, before)
    return str(raised.value)


def test_a_token_is_reused_until_shortly_before_it_expires(tokens, issuer):
    first = tokens.access_token()
    assert (later(tokens, 50).access_token(), issuer.grant_types) == (first, [])
    assert later(tokens, 58).access_token() in issuer.access_tokens - {first}


@pytest.mark.parametrize("rotates", [True, False])
def test_refreshing_goes_on_whether_or_not_the_refresh_token_is_replaced(tokens, issuer, rotates):
    issuer.rotates = rotates
    assert len({later(tokens, 60 * hour).access_token() for hour in range(4)}) == 4


def test_threads_that_were_all_refused_share_one_refresh(tokens, issuer):
    refused = tokens.access_token()
    with ThreadPoolExecutor(6) as pool:
        (fresh,) = set(pool.map(tokens.access_token, [refused] * 6))
    assert fresh != refused and issuer.grant_types == ["refresh_token"]


def test_another_process_cannot_take_the_lock_during_a_refresh(tokens, issuer):
    probe = "import fcntl, sys; fcntl.flock(open(sys.argv[1]), fcntl.LOCK_EX | fcntl.LOCK_NB)"
    command = [sys.executable, "-c", probe, tokens.vault.path.with_suffix(".lock")]
    answer, probes = issuer.token, []

    def probing(form):
        probes.append(subprocess.run(command, capture_output=True))
        return answer(form)

    issuer.token = probing
    later(tokens, 60).access_token()
    assert b"BlockingIOError" in probes[0].stderr
    assert subprocess.run(command).returncode == 0


def test_the_tokens_are_closed_to_the_state_folders_group(desk, tokens):
    (desk.folder / "state").chmod(0o2770)
    mask = os.umask(0o007)
    try:
        later(tokens, 60).access_token()
    finally:
        os.umask(mask)
    folder = desk.folder / "state" / "tokens"
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


def test_another_user_is_told_whose_tokens_they_are(tokens, issuer, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "sudo -u" in fault(tokens, issuer, ServerError)


def test_a_full_disk_leaves_the_earlier_tokens_whole(tokens, issuer, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in fault(tokens, issuer, ServerError)
    assert len(list(tokens.vault.path.parent.iterdir())) == 2


def test_a_revoked_token_asks_for_a_new_sign_in(tokens, issuer):
    issuer.revoke()
    assert "run `scambait login decoy@example.org`" in fault(tokens, issuer, AccountRefused)


def test_a_wrong_client_secret_points_at_the_oauth_table(tokens, issuer):
    wrong = later(tokens, 0, secret=lambda: CLIENT_SECRET)
    assert "check the mailbox's oauth table" in fault(wrong, issuer, AccountRefused)


@pytest.mark.parametrize(
    ("status", "body", "told"),
    [
        (503, "<h1>Down</h1>", "HTTP 503"),
        (429, {"error": "temporarily_unavailable"}, "temporarily_unavailable"),
        (200, "<h1>Hotel Wi-Fi</h1>", "unreadable"),
        (200, {"access_token": "two\x01parts"}, "unreadable"),
        (200, {}, "unreadable"),
        (307, "/token", "HTTP 307"),
    ],
)
def test_a_token_server_in_trouble_is_an_ordinary_failure(tokens, issuer, status, body, told):
    issuer.queued.append((status, body))
    assert told in fault(tokens, issuer, ServerError)
    assert later(tokens, 60).access_token() in issuer.access_tokens


def test_a_token_server_that_is_down_is_an_ordinary_failure(tokens, issuer):
    grant = tokens.vault.read()
    moved = later(tokens, 0, token_url=f"https://{HOST}:{free_port()}/token")
    moved.keep(grant)
    assert "connection was refused" in fault(moved, issuer, ServerError)


def test_the_token_server_is_verified(tokens, issuer, tmp_path):
    wary = later(tokens, 0, ca_file=make_certificates(tmp_path).authority)
    assert "certificate is not trusted" in fault(wary, issuer, ServerError)
    assert issuer.grant_types == []


def test_a_token_is_not_shown_to_another_server_than_its_own(tokens, issuer):
    moved = later(tokens, 0, token_url=f"{issuer.url}/token/")
    assert "scambait login" in fault(moved, issuer, ServerError)
    assert issuer.grant_types == []


def test_a_damaged_file_asks_for_a_new_sign_in(tokens, issuer):
    tokens.vault.path.write_bytes(tokens.vault.path.read_bytes()[:-9])
    assert "damaged; run `scambait login" in fault(tokens, issuer, ServerError)


def test_the_proxy_is_given_the_token_servers_name_and_is_never_bypassed(
    tokens, issuer, monkeypatch
):
    asked = []

    def refuse(listener):
        with listener.accept()[0] as near:
            near.recv(3, socket.MSG_WAITALL)
            near.sendall(b"\x05\x00")
            asked.append(near.recv(16, socket.MSG_WAITALL))
            near.sendall(b"\x05\x02\x00\x01" + bytes(6))

    monkeypatch.setenv("HTTPS_PROXY", f"http://{HOST}:{free_port()}")
    with socket.create_server((HOST, 0)) as listener:
        threading.Thread(target=refuse, args=[listener], daemon=True).start()
        url = f"{issuer.url.replace(HOST, 'localhost')}/token"
        hidden = later(
            tokens, 0, token_url=url, proxy=f"socks5://{HOST}:{listener.getsockname()[1]}"
        )
        hidden.keep(tokens.vault.read())
        assert "the proxy did not connect us" in fault(hidden, issuer, ServerError)
    assert b"\x03\x09localhost" in asked[0] and issuer.grant_types == []
