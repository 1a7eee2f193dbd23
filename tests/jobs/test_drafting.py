import pytest

from scambait.jobs import steering
from scambait.jobs.draft_queue import DraftQueue
from scambait.jobs.drafting import Drafter
from scambait.store.tables import Health
from tests.desk import scam


@pytest.fixture
def intent_file(desk):
    desk.settings["intents_dir"] = "intents"
    (desk.folder / "intents").mkdir()
    path = desk.folder / "intents" / "mine.yaml"
    path.write_text("name: mine\nexemplars:\n  - First wording?\n")
    return path


def error_of(desk, part):
    with desk.store.read() as session:
        return session.get(Health, part).error


def test_library_edits_take_effect_at_once_and_a_broken_file_keeps_the_last_good(desk, intent_file):
    drafter = desk.drafter
    assert drafter.library.current()["mine"].exemplars[0].text == "First wording?"
    intent_file.write_text("name: mine\nexemplars:\n  - Second wording?\n")
    assert drafter.library.current()["mine"].exemplars[0].text == "Second wording?"
    intent_file.write_text("name: mine\nweight: heavy\nexemplars:\n  - Third wording?\n")
    assert drafter.library.current()["mine"].exemplars[0].text == "Second wording?"
    assert "mine.yaml, line 2" in error_of(desk, "library")

    desk.receive(scam())  # as after a restart
    assert desk.drafts[0].exemplar == "Second wording?"


def test_mail_waits_while_there_has_never_been_a_good_library(desk, intent_file):
    intent_file.write_text("name: [")
    desk.receive(scam())
    assert desk.mails[0].state == "engaged"


def test_mail_waits_while_the_model_cannot_be_loaded(desk, tmp_path):
    desk.settings["model"] = {"base": str(tmp_path)}
    desk.store_mail(scam())
    desk.run_once()
    steering.engage_mail(desk.runtime, 1)
    assert not DraftQueue(desk.runtime, Drafter(desk.runtime)).work_off()
    assert desk.mails[0].state == "engaged"
    assert "cannot load the model" in error_of(desk, "model")


def test_a_mail_that_the_writer_fails_on_does_not_stop_the_next(desk):
    write = desk.writer.write
    desk.writer.write = lambda brief, rng: 1 / 0 if "odd" in brief.context else write(brief, rng)
    desk.receive(scam("a@example.net").replace(b"Attention", b"Most odd"), scam())
    assert [mail.state for mail in desk.mails] == ["error", "drafted"]


def test_a_mail_ignored_while_the_model_writes_gets_no_draft(desk):
    write = desk.writer.write

    def slow(brief, rng):
        steering.ignore_mail(desk.runtime, 1)
        return write(brief, rng)

    desk.writer.write = slow
    desk.receive(scam())
    assert desk.drafts == []
