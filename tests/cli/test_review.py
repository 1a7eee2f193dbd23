import sys

import pytest

from scambait.demo.mails import SAMPLE_TEXT
from scambait.jobs.decisions import labelled_mail
from tests.desk import SCAMMER, scam

FRENCH = "Bonjour, je suis avocat et mon client est mort. Je vous propose de partager son héritage."


@pytest.fixture(autouse=True)
def drafted(desk):
    desk.receive(scam())


def test_the_screen_has_all_that_a_decision_needs(desk, at_desk):
    desk.approve_and_send()
    desk.answer("Send the fee by Friday.")
    first, second = desk.drafts
    screen = " ".join(at_desk("review", keys="q").out.split())
    shown = (first.body, "by Friday", "answer in a thread", second.intent, second.exemplar)
    for piece in (*shown, second.body, SCAMMER):
        assert piece in screen


@pytest.mark.parametrize(
    ("keys", "states"),
    [
        ("a", ["approved"]),
        ("A\n", ["approved"]),
        ("r", ["rejected"]),
        ("b", ["cancelled"]),
        ("s", ["pending"]),
        ("x?", ["pending"]),
        ("i\n1\na\n", ["superseded", "approved"]),
    ],
)
def test_one_key_decides(desk, at_desk, keys, states):
    assert at_desk("review", keys=keys).status == 0
    assert desk.states == states


def test_another_candidate_can_be_taken(desk, at_desk):
    at_desk("review", keys="c2\na")
    assert (desk.drafts[0].body, desk.states) == ("Who signed it?", ["approved"])


def test_an_edit_goes_through_the_editor(desk, at_desk, monkeypatch):
    script = "import sys; open(sys.argv[1], 'wb').write('\\ufeffIs it a card?\\r\\n'.encode())"
    monkeypatch.setenv("EDITOR", f'{sys.executable} -c "{script}"')
    at_desk("review", keys="ea")
    assert (desk.drafts[0].body, desk.states) == ("Is it a card?", ["approved"])


def test_an_editor_that_fails_changes_nothing(desk, at_desk, monkeypatch):
    monkeypatch.setenv("EDITOR", "no-such-editor")
    before = desk.drafts[0].body
    assert "editor" in at_desk("review", keys="eq").err
    assert desk.drafts[0].body == before


def test_held_mail_is_released_or_called_honest_and_the_detector_can_learn_it(desk, at_desk):
    desk.receive(scam("a@example.net", "Un", FRENCH), scam("b@example.net", "Deux", FRENCH))
    at_desk("review", keys="saah")
    assert desk.states == ["pending", "approved"]
    with desk.store.read() as session:
        assert labelled_mail(session) == [(f"Un\n{FRENCH}", True), (f"Deux\n{FRENCH}", False)]


def test_mail_text_cannot_drive_the_terminal(desk, at_desk):
    hostile = scam("b@example.net", text=f"{SAMPLE_TEXT} \x1b]0;owned\x07 \x9b2J [bold red]hi[/]")
    desk.receive(hostile)
    for command in (["review"], ["mail", "show", 2], ["threads", "show", 2]):
        out = at_desk(*command, keys="sq").out
        assert "red]hi[/]" in out and not {"\x1b", "\x07", "\x9b"} & set(out)
