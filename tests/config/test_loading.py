import re
import sys
from pathlib import Path

import pytest

from scambait.config.loading import ConfigError, load_config
from scambait.config.mailbox import Endpoint, Mailbox
from scambait.config.oauth import OAuth
from scambait.config.persona import Persona
from scambait.config.schema import Config, Limits, Model, Pacing
from scambait.mail.servers import ServerError

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "config.example.toml").read_text()


@pytest.fixture
def load(tmp_path):
    (tmp_path / "intents").mkdir()

    def load(old="", new=""):
        assert old in EXAMPLE
        (tmp_path / "c.toml").write_text(EXAMPLE.replace(old, new) if old else EXAMPLE, newline="")
        return load_config(tmp_path / "c.toml")

    return load


def test_the_example_shows_the_defaults_and_paths_are_relative_to_it(load, tmp_path):
    config = load()
    assert (config.pacing, config.limits, config.model) == (Pacing(), Limits(), Model())
    assert config.state_dir == tmp_path / "state"


@pytest.mark.parametrize(
    "section", [Config, Mailbox, Endpoint, OAuth, Persona, Pacing, Limits, Model]
)
def test_the_reference_names_every_key(section):
    reference = (ROOT / "docs" / "config.md").read_text()
    assert [key for key in section.model_fields if not re.search(rf"[`[]{key}\b", reference)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# Relative", "\ufeff# Relative"),
        ("\n", "\r\n"),
        ('mode = "review"', 'mode = " Review "'),
        ('"starttls"', '"STARTTLS"'),
        ("Europe/London", "europe/london "),
        ("per_day = 100", 'per_day = "100"'),
        ("Margaret Hale", "Margaret\xa0Hale"),
        ('"07:00"', '"7:00"'),
        ("decoy@example.org", " decoy@EXAMPLE.org"),
    ],
)
def test_the_way_a_file_was_typed_or_saved_changes_nothing(load, old, new):
    assert load(old, new).model_dump() == load().model_dump()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('mode = "review"', 'mode = "yolo"', "mode: expected 'review', 'auto' or 'follow-ups'"),
        ("poll_seconds", "pol_seconds", "pacing.pol_seconds: unknown key; did you mean poll_sec"),
        ("port = 993", 'port = "x"', "mailboxes[1].imap.port: expected a valid integer"),
        ('"tls"', '"none"', "mailboxes[1].imap.security: expected 'tls' or 'starttls'"),
        (
            'persona = "margaret"',
            'persona = "bo"',
            "mailboxes[1].persona: expected a [personas.bo]",
        ),
        ('password_file = "secret.txt"', "", "mailboxes[1]: expected one of password_file"),
        ("Europe/London", "Ludlow", "personas.margaret.timezone: expected a time zone"),
        (
            "facts =",
            'template = "{{ bdy }}"\nfacts =',
            "personas.margaret: template: 'bdy' is undefined",
        ),
        ("facts =", 'template = "{{ body.__class__.__mro__ }}"\nfacts =', "is unsafe"),
        (
            "facts =",
            'template = "{{ body }} See www.example.com"\nfacts =',
            "personas.margaret: expected no link",
        ),
        ('"22:00", ', "", "pacing.quiet_hours: expected a start and an end"),
        ("max_delay_minutes = 480", "max_delay_minutes = 1", "pacing: expected min_delay_minutes"),
        ("never_answer = []", 'never_answer = "@example.com"', "never_answer: expected a list"),
        ("never_answer = []", 'never_answer = ["a b"]', "never_answer[1]: expected an address"),
        ('"intents" ', '"nowhere"', "intents_dir: expected a path that exists"),
        ("per_day = 100", "per_day = true", "limits.per_day: expected a number"),
        ("[limits]", "[limits", "not valid TOML"),
    ],
)
def test_a_fault_names_the_file_the_key_and_what_is_expected(load, old, new, message):
    with pytest.raises(ConfigError) as raised:
        load(old, new)
    assert "c.toml: " in str(raised.value) and message in str(raised.value)


def test_the_secret_is_read_only_when_connecting(load, monkeypatch):
    with pytest.raises(ServerError, match="secret"):
        load().mailboxes[0].imap_server.password()
    monkeypatch.setenv("DECOY", "from the environment")
    for key, password in {
        'password_env = "DECOY"': "from the environment",
        f"""password_command = '{sys.executable} -c "print(6 * 7)"'""": "42",
    }.items():
        mailbox = load('password_file = "secret.txt"', key).mailboxes[0]
        assert mailbox.smtp_server.password() == password


def test_a_body_is_never_taken_as_template_code():
    assert "{{ 6 * 7 }}" in Persona(name="Ann Lee").letter("{{ 6 * 7 }}")
