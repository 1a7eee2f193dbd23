import os
import stat
from random import Random

import pytest

from scambait.config.invention import invent_facts
from scambait.config.loading import ConfigError, load_config


@pytest.fixture
def path(tmp_path):
    return tmp_path / "etc" / "config.toml"


@pytest.fixture
def init(cli, path, monkeypatch):
    def init(*flags, typed=None):
        monkeypatch.setattr("scambait.cli.questions.on_terminal", lambda: typed is not None)
        return cli("--config", path, "init", *flags, keys="".join(f"{x}\n" for x in typed or []))

    return init


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    ("flags", "imap", "oauth", "save_sent"),
    [
        ("a@gmail.com", "imap.gmail.com", None, False),
        ("a@gmail.com --client-id x", "imap.gmail.com", "google", False),
        ("a@outlook.com --client-id x", "outlook.office365.com", "microsoft", False),
        ("a@Hotmail.co.uk --client-id x", "outlook.office365.com", "microsoft", False),
        ("a@live.fr --client-id x", "outlook.office365.com", "microsoft", False),
        ("a@yahoo.co.uk", "imap.mail.yahoo.com", None, True),
        ("a@example.org --provider Fastmail", "imap.fastmail.com", None, True),
        ("a@live.example.com", "imap.live.example.com", None, True),
    ],
)
def test_the_provider_decides_hosts_login_and_filing(init, path, flags, imap, oauth, save_sent):
    result = init("--address", *flags.split())
    (mailbox,) = load_config(path).mailboxes
    assert (mailbox.imap.host, mailbox.save_sent) == (imap, save_sent)
    assert (mailbox.oauth and mailbox.oauth.provider) == oauth
    assert (" login`" in result.out) == bool(oauth)
    assert list(path.parent.glob("*.txt")) == list(filter(None, [mailbox.secret_file]))


def test_a_terminal_is_asked_and_asked_again_after_a_bad_answer(init, path):
    typed = ["no", "a@example.org", "aol", "Outlook", "Ann Lee", "Mars", "europe/lisbon", " id-1 "]
    result = init(typed=typed)
    config = load_config(path)
    persona, oauth = config.personas["ann"], config.mailboxes[0].oauth
    assert result.err.count("expected") == 3
    assert (persona.timezone, persona.facts["town"]) == ("Europe/Lisbon", "Lisbon")
    assert (oauth.client_id, oauth.tenant) == ("id-1", "example.org")


def test_nothing_is_asked_that_a_flag_or_the_domain_tells(init):
    result = init("--address", "a@gmail.com", "--name", "Ann Lee", typed=[""])
    assert result.status == 0 and result.out.startswith("The persona's time zone")


def test_breaking_off_writes_nothing(init, path):
    assert init(typed=["a@example.org"]).status == 1 and not path.parent.exists()


def test_an_existing_config_is_refused_before_any_question(init):
    init()
    result = init(typed=[])
    assert (result.status, result.out) == (1, "") and "exists already" in result.err


def test_outlook_without_a_client_id_says_what_is_left_to_do(init, path):
    assert "fill in client_id" in init("--address", "a@outlook.com").out
    with pytest.raises(ConfigError, match="client_id: expected the client id"):
        load_config(path)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ('Ann "Nan" O\'Lee \\', 'Ann "Nan" O\'Lee \\'),
        ('Ann"\nmode = "auto', 'Ann" mode = "auto'),
        ("李 𠮷\x7f\udcff", "李 𠮷"),
        ("{{ 6 * 7 }} Lee # \\1", "{{ 6 * 7 }} Lee # \\1"),
    ],
)
def test_whatever_is_typed_stays_a_value(init, path, typed, kept):
    init("--address", "o'lee#1@gmail.com", "--name", typed, "--client-id", 'a"\\}')
    config = load_config(path)
    (mailbox,) = config.mailboxes
    assert (config.persona_of(mailbox).name, config.mode) == (kept, "review")
    assert (mailbox.address, mailbox.oauth.client_id) == ("o'lee#1@gmail.com", 'a"\\}')


@pytest.mark.parametrize(
    "flags",
    [
        ("--address", "a b"),
        ("--address", "\udcff@example.org"),
        ("--name", "\x1b"),
        ("--name", "www.example.com"),
        ("--timezone", "Ludlow"),
        ("--client-id", "x"),
    ],
)
def test_a_bad_flag_is_named_and_nothing_is_written(init, path, flags):
    result = init(*flags)
    assert result.status == 2 and flags[0] in result.err and not path.parent.exists()


def test_personas_get_different_lives():
    lives = [invent_facts("Europe/London", Random(seed)) for seed in range(30)]
    assert all(len({life[fact] for life in lives}) > 4 for fact in ("town", "occupation", "age"))
    assert not any(life["occupation"][0] in "aeiou" for life in lives)


@pytest.mark.parametrize(
    ("folder", "modes"),
    [(0o2770, [0o640, 0o2770, 0o660, 0o600]), (0o700, [0o600, 0o700, 0o600, 0o600])],
)
def test_a_setgid_folder_is_shared_with_its_group_except_for_the_secret(init, path, folder, modes):
    path.parent.mkdir()
    path.parent.chmod(folder)
    mask = os.umask(0o077)
    try:
        init()
    finally:
        os.umask(mask)
    names = ("config.toml", "intents", "intents/stall.yaml", "secret.txt")
    assert [mode(path.parent / name) for name in names] == modes
