import mailbox

from scambait.mail.digest import digest
from scambait.mail.files import mail_files, read_file

MAILS = [b"Subject: One\n\nFrom here on, gold.\n", b"Subject: Two\n\nMore gold.\n"]


def digests(path):
    return sorted(digest(mail.raw) for file in mail_files(path, print) for mail in read_file(file))


def test_a_mail_is_the_same_mail_in_an_mbox_a_maildir_or_a_file(tmp_path):
    for box in (mailbox.mbox(tmp_path / "mbox"), mailbox.Maildir(tmp_path / "maildir")):
        for raw in MAILS:
            box.add(raw)
        box.close()
    (tmp_path / "maildir" / "dovecot-uidlist").write_text("3 V1 N3")
    (tmp_path / "files").mkdir()
    for number, raw in enumerate(MAILS):
        saved = b"\xef\xbb\xbf\r\nStatus: RO\r\n" + raw.replace(b"\n", b"\r\n")
        (tmp_path / "files" / f"{number}.EML").write_bytes(saved)
    for name in ("mbox", "maildir", "files"):
        assert digests(tmp_path / name) == sorted(map(digest, MAILS))


def test_an_oversized_mail_in_an_mbox_is_cut_and_the_next_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr("scambait.mail.files.MAX_MAIL_BYTES", 100)
    line = b"From a@example.net Mon Dec  7 09:14:00 2026\n"
    (tmp_path / "mbox").write_bytes(line + MAILS[1] + b"padding\n" * 100 + line + MAILS[1])
    big, small = read_file(tmp_path / "mbox")
    assert big.headers_only and len(big.raw) < 200
    assert (small.headers_only, small.raw) == (False, MAILS[1])


def test_the_digest_of_a_stored_mail_never_changes():
    assert digest(MAILS[1]).startswith("2a51b2f281c04f0f")
