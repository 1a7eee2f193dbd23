"""The command, on rows that the real jobs and a reviewer's commands made."""

import pytest

from tests.desk import scam


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def counts(at_desk, *keys):
    (row,) = at_desk("report", "--json").rows
    return tuple(row[key] for key in keys)


def test_the_page_is_private_and_replaces_an_earlier_report(desk, at_desk, folder):
    assert at_desk("report").out == "scambait-report.html\n"
    (path,) = folder.iterdir()
    path.chmod(0o644)
    desk.receive(scam())
    assert counts(at_desk, "file", "threads") == (path.name, 1)
    assert "Your ATM card" in path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600 and list(folder.iterdir()) == [path]


@pytest.mark.parametrize("out", ["notes.html", "link.html", ".", "missing/page.html"])
def test_a_path_that_cannot_be_used_fails_and_loses_nothing(at_desk, folder, out):
    (folder / "notes.html").write_text("<!doctype html>\nmine")
    (folder / "link.html").symlink_to("nowhere")
    result = at_desk("report", "--out", out)
    assert (result.status, result.out) == (1, "") and out in result.err
    assert (folder / "notes.html").read_text().endswith("mine")
    assert sorted(path.name for path in folder.iterdir()) == ["link.html", "notes.html"]


def test_a_robot_or_mail_marked_honest_is_no_answer(desk, at_desk):
    desk.receive(scam())
    desk.approve_and_send()
    desk.answer("I am away.", auto_submitted="auto-replied")
    assert counts(at_desk, "threads_written_to", "threads_answered") == (1, 0)
    desk.answer()
    assert counts(at_desk, "threads_answered") == (1,)
    assert at_desk("mail", "ignore", "--honest", 3).status == 0
    assert counts(at_desk, "threads_answered") == (0,)


@pytest.mark.parametrize(
    ("mode", "actions", "expected"),
    [
        ("auto", [], (0, 0)),
        ("auto", ["reject"], (0, 1)),
        ("review", ["approve", "approve"], (1, 1)),
        ("review", ["approve", "unapprove"], (0, 0)),
        ("review", ["approve", "reject"], (0, 1)),
        ("review", ["reject", "retry"], (0, 0)),
        ("review", ["reject", "retry", "approve"], (1, 1)),
        ("review", ["redraft"], (0, 1)),
    ],
)
def test_approval_counts_a_persons_last_decision(desk, at_desk, mode, actions, expected):
    desk.settings["mode"] = mode
    desk.receive(scam())
    assert desk.states == ["approved" if mode == "auto" else "pending"]
    for action in actions:
        assert at_desk("drafts", action, 1).status == 0
    assert counts(at_desk, "drafts_approved", "drafts_reviewed") == expected
