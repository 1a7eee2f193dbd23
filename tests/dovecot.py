"""A throwaway Dovecot 2.3 on loopback."""

import grp
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from scambait.demo.servers import ADDRESS, HOST, PASSWORD, ImapServer, free_port, listening

BINARY = Path("/usr/sbin/dovecot")
JUNK = "Spamverdacht"  # only its special-use flag gives it away

CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = {host}
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
ssl = required
ssl_cert = <{home}/cert.pem
ssl_key = <{home}/key.pem
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
{oauth}
passdb {{
  driver = static
  mechanisms = plain
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u allow_all_users=yes
}}
namespace inbox {{
  inbox = yes
  mailbox {junk} {{
    special_use = \\Junk
    auto = subscribe
  }}
  mailbox Sent {{
    special_use = \\Sent
    auto = subscribe
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
OAUTH = """
auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {home}/oauth2.conf
}}
"""
INTROSPECTION = """
introspection_mode = post
introspection_url = {url}
username_attribute = email
active_attribute = active
active_value = true
"""


@dataclass(frozen=True)
class Dovecot(ImapServer):
    tls_port: int
    config: Path
    as_user: dict

    def renumber_inbox(self):
        update = ["mailbox", "update", "-u", ADDRESS, "--uid-validity", "4242", "INBOX"]
        subprocess.run(["doveadm", "-c", self.config, *update], check=True, **self.as_user)


@contextmanager
def dovecot_server(certificates, introspection_url=None):
    """With an introspection URL, it also takes the access tokens that are called active there."""
    # Dovecot refuses to run as root, and its sockets need a short path that its user can enter.
    owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
    ids = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
    as_user = ids if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        home, port, tls_port = Path(folder), free_port(), free_port()
        shutil.copy(certificates.certificate, home / "cert.pem")
        shutil.copy(certificates.key, home / "key.pem")
        config = home / "dovecot.conf"
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name, "junk": JUNK}
        ports = {"host": HOST, "port": port, "tls_port": tls_port}
        oauth = OAUTH.format(home=home) if introspection_url else ""
        (home / "oauth2.conf").write_text(INTROSPECTION.format(url=introspection_url))
        text = CONFIG.format(home=home, password=PASSWORD, oauth=oauth, **names, **ports)
        config.write_text(text)
        for path in (home, *home.iterdir()):
            os.chown(path, owner.pw_uid, owner.pw_gid)
        with listening([str(BINARY), "-F", "-c", str(config)], port, **as_user):
            yield Dovecot(port, certificates.authority, tls_port, config, as_user)
