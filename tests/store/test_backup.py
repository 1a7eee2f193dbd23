import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from scambait.store.database import Store
from tests.desk import scam
from tests.faults.mishaps import full_disk


def test_a_restored_backup_is_whole_and_starts_paused(desk, at_desk, tmp_path):
    desk.settings["mode"] = "auto"
    desk.receive(scam())
    (tmp_path / "restored").mkdir()
    copy = tmp_path / "restored" / "scambait.sqlite3"
    assert at_desk("backup", copy).status == 0
    assert at_desk("backup", copy).status == 1
    assert not at_desk("status", "--json").rows[0]["paused"]
    desk.settings["state_dir"] = "restored"
    (status,) = at_desk("status", "--json").rows
    assert (status["paused"], status["drafts"]) == (True, {"pending": 1})
    desk.store = Store(copy.parent)
    desk.receive(scam("later@example.net"))
    assert desk.drafts[-1].holds == ["restored"]


def test_a_backup_neither_waits_for_a_writer_nor_holds_its_unfinished_work(desk, at_desk, tmp_path):
    desk.receive(scam())
    with desk.store.write() as session:
        session.merge(desk.drafts[0]).body = "Half done."
        session.flush()
        assert at_desk("backup", tmp_path / "copy").status == 0
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT body FROM drafts").fetchall() == [(desk.drafts[0].written,)]
    assert desk.drafts[0].body == "Half done."


def test_backups_made_while_mail_pours_in_are_each_whole(desk, tmp_path):
    done, sizes = threading.Event(), set()

    def pour():
        while not done.is_set():
            desk.store_mail(scam())

    with ThreadPoolExecutor(1) as pool:
        writer = pool.submit(pour)
        try:
            while len(sizes) < 5 and not writer.done():
                desk.store.back_up(path := tmp_path / "copy")
                with closing(sqlite3.connect(path)) as copy:
                    assert copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                    mails = copy.execute("SELECT id FROM mails ORDER BY 1").fetchall()
                    raws = copy.execute("SELECT mail_id FROM raw_mails ORDER BY 1").fetchall()
                assert mails == raws
                sizes.add(len(mails))
                path.unlink()
        finally:
            done.set()
        writer.result()


def test_a_backup_onto_a_full_disk_fails_and_leaves_no_file(desk, cli, tmp_path):
    desk.receive(scam())
    (folder := tmp_path / "backups").mkdir()
    with full_disk():
        result = cli("--config", desk.config_path, "backup", folder / "copy")
    assert result.status == 1 and "cannot write" in result.err
    assert list(folder.iterdir()) == []
