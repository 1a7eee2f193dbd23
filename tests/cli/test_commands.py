import json
import subprocess
import sys

import pytest

from scambait.cli.replying import mail_text
from scambait.config.loading import load_config
from scambait.demo.mails import SAMPLE_TEXT
from tests.desk import SCAMMER, scam


@pytest.fixture
def scam_file(tmp_path):
    (tmp_path / "scam.eml").write_bytes(scam())
    return tmp_path / "scam.eml"


def test_init_writes_a_config_and_library_that_are_found_and_never_overwritten(cli, tmp_path):
    assert "IP address" in cli("init", "--address", "me@example.com").out
    path = tmp_path / "xdg-config" / "scambait" / "config.toml"
    assert load_config(path).mailboxes[0].imap.host == "imap.example.com"
    assert len(cli("intents", "list", "--json").rows) == 12
    assert cli("status").status == 0
    assert cli("init").status == 1
    assert "me@example.com" in path.read_text()


def test_a_missing_or_wrong_config_exits_2(cli, tmp_path):
    assert cli("status").status == 2
    (tmp_path / "c.toml").write_text('mode = "fast"')
    result = cli("--config", tmp_path / "c.toml", "run")
    assert result.status == 2 and "c.toml: mode: expected" in result.err


def test_check_names_the_part_that_fails(at_desk, loaded_model):
    result = at_desk("check", "--json")
    assert result.status == 1
    assert [row["part"] for row in result.rows if not row["ok"]] == ["imap decoy@example.org"]


def test_import_can_be_repeated_and_its_drafts_are_never_sent_by_themselves(
    desk, at_desk, scam_file
):
    desk.settings["mode"] = "auto"
    assert at_desk("import", scam_file, "--json").rows[0]["new"] == 1
    assert at_desk("import", scam_file, "--json").rows[0]["new"] == 0
    at_desk("run", "--once")
    (draft,) = at_desk("drafts", "list", "--json").rows
    assert (draft["state"], draft["holds"], draft["send_at"]) == ("pending", ["imported"], None)
    assert desk.sink.received == []


def test_import_judges_age_by_date_and_a_person_can_engage_anyway(desk, at_desk, scam_file):
    scam_file.write_bytes(scam(date="Mon, 1 Jan 2001 00:00:00 +0000"))
    assert "backlog_days" in at_desk("import", scam_file).err
    assert at_desk("mail", "engage", 1).status == 0
    assert at_desk("mail", "list", "--json").rows[0]["state"] == "engaged"


def test_inspect_fills_every_key_whatever_the_verdict_and_stores_nothing(cli, scam_file, tmp_path):
    (tmp_path / "junk.eml").write_bytes(bytes(range(256)))
    good, junk = cli("inspect", "--json", scam_file, tmp_path / "junk.eml").rows
    assert (good["verdict"], good["recipient"]) == ("engage", SCAMMER)
    assert "payment" in good["asks"]
    assert junk.keys() == good.keys() and junk["verdict"] != "engage"
    assert not (tmp_path / "xdg-state").exists()


def test_the_drafts_commands_reach_every_state(desk, at_desk):
    desk.receive(scam())
    for command, states in [
        (["approve", 1], ["approved"]),
        (["unapprove", 1], ["pending"]),
        (["reject", 1], ["rejected"]),
        (["retry", 1], ["pending"]),
        (["edit", 1, "--body", "Is it a card?"], ["pending"]),
        (["redraft", 1, "--intent", "Show Interest"], ["superseded", "pending"]),
    ]:
        assert at_desk("drafts", *command).status == 0
        assert desk.states == states
    assert at_desk("drafts", "show", 2, "--json").rows[0]["intent"] == "show_interest"


def test_a_bad_id_is_reported_and_the_others_are_still_acted_on(desk, at_desk):
    desk.receive(scam())
    result = at_desk("drafts", "approve", 10**30, 1)
    assert result.status == 1 and "no draft" in result.err
    assert desk.states == ["approved"]


def test_the_brakes_show_in_status_and_blocked(desk, at_desk):
    desk.receive(scam())
    at_desk("pause")
    at_desk("block", SCAMMER.upper())
    (status,) = at_desk("status", "--json").rows
    assert (status["paused"], status["drafts"]) == (True, {"cancelled": 1})
    assert [row["address"] for row in at_desk("blocked", "--json").rows] == [SCAMMER]
    assert at_desk("unblock", SCAMMER).status == 0
    assert at_desk("blocked", "--json").rows == []
    assert at_desk("block", "not an address").status == 2


def test_threads_can_be_listed_closed_and_reopened(desk, at_desk):
    desk.receive(scam())
    for command, state in [("close", "closed"), ("reopen", "open")]:
        at_desk("threads", command, 1)
        assert at_desk("threads", "list", "--json").rows[0]["state"] == state


def test_reply_answers_a_file_or_each_line_of_a_batch(cli, scam_file, tmp_path, loaded_model):
    (row,) = cli("reply", scam_file, "--intent", "stall", "--seed", 0, "--json").rows
    assert row["intent"] == "stall" and row["reply"] and row["frames"]
    line = {"context": "Well?", "exemplar": "Who are you?", "history": [SAMPLE_TEXT, "What card?"]}
    (tmp_path / "batch").write_text(f"\ufeff{json.dumps(line)}\r\n\r\n")
    (row,) = cli("reply", "--batch", tmp_path / "batch", "--json").rows
    assert (row["exemplar"], row["frames"]) == ("Who are you?", ["who", "you", "?"])


def test_reply_names_what_is_wrong_with_its_input(cli, scam_file, tmp_path):
    (tmp_path / "batch").write_text('{"context": "Hello"}\n{"contxt": "Hello"}\n')
    assert "line 2: context" in cli("reply", "--batch", tmp_path / "batch").err
    result = cli("reply", scam_file, "--intent", "gloat")
    assert result.status == 2 and "ask_details" in result.err


def test_intents_check_warns_of_exemplars_that_will_work_badly(cli, tmp_path):
    assert cli("intents", "check", "--json").rows == []
    (tmp_path / "a.yaml").write_text(f"name: a\nexemplars: [Hmm., {'I want it. ' * 20}]")
    problems = [row["problem"] for row in cli("intents", "check", tmp_path, "--json").rows]
    assert "too few frames" in problems[0] and "too long" in problems[1]


def test_commands_that_run_no_model_do_not_import_torch(desk, scam_file):
    script = (
        "import sys; from scambait.cli.main import app\n"
        f"for command in (['status'], ['review'], ['inspect', '{scam_file}']):\n"
        f"    app(['--config', '{desk.config_path}', *command], standalone_mode=False)\n"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    "text", ["From the desk of Ade: you won.\nPay.", "Attention: you won.\n\nPay."]
)
def test_a_plain_text_keeps_its_opening(tmp_path, text):
    (tmp_path / "letter.txt").write_text(text)
    assert mail_text(tmp_path / "letter.txt") == text
