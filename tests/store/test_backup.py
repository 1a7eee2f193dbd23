from scambait.store.database import Store
from tests.desk import scam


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
