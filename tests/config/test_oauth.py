import subprocess
import sys

import pytest

from scambait.config.loading import ConfigError, load_config

MICROSOFT = {"provider": "microsoft", "client_id": "abc"}


@pytest.fixture
def load(desk):
    def load(**oauth):
        desk.mailbox.pop("password_file", None)
        desk.mailbox["oauth"] = MICROSOFT | oauth
        desk.save_config()
        return load_config(desk.config_path)

    return load


@pytest.mark.parametrize(
    ("oauth", "message"),
    [
        ({"provider": "yahoo"}, "oauth.provider: expected 'microsoft' or 'google'"),
        ({"client_id": ""}, "oauth.client_id: expected the client id"),
        ({"client_secret": "hush"}, "unknown key; did you mean client_secret_file?"),
        ({"token_url": "http://127.0.0.1/token"}, "oauth.token_url: expected an https:// URL"),
        ({"authorization_url": "https://a:hush@127.0.0.1/"}, "without a login"),
        ({"tenant": "../x"}, "oauth.tenant: expected a tenant"),
        ({"provider": "google", "tenant": "common"}, "expected tenant only with"),
    ],
)
def test_a_fault_in_the_table_is_named(load, oauth, message):
    with pytest.raises(ConfigError) as raised:
        load(**oauth)
    assert message in str(raised.value) and "hush" not in str(raised.value)


def test_oauth_and_a_password_exclude_each_other(desk, load):
    desk.mailbox["password_env"] = "DECOY"
    with pytest.raises(ConfigError, match="expected one of password_file"):
        load()


def test_the_tenant_is_part_of_microsofts_urls(load):
    client = load(tenant="consumers").mailboxes[0].tokens.client
    assert client.token_url == "https://login.microsoftonline.com/consumers/oauth2/v2.0/token"


@pytest.mark.parametrize("named", [True, False])
def test_tokens_live_under_the_state_folder_whether_it_is_named_or_not(desk, load, named):
    if not named:
        del desk.settings["state_dir"]
    config = load()
    assert config.mailboxes[0].tokens.vault.path.parent == config.state_dir / "tokens"


def test_a_daemon_with_passwords_imports_neither_authlib_nor_requests(desk, dovecot):
    desk.mailbox["imap"]["port"] = dovecot.port
    desk.save_config()
    script = """
import atexit, sys
from scambait.cli.main import main
atexit.register(lambda: print(sorted({"authlib", "requests", "imapclient"} & set(sys.modules))))
main()
"""
    command = [sys.executable, "-c", script, "--config", desk.config_path, "run", "--once"]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "['imapclient']"
