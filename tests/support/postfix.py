"""A Postfix as strict as a provider's, which listens on loopback and delivers to a folder.

It needs root, and Debian's postfix, sasl2-bin and libsasl2-modules.
"""

import email
import email.policy
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.club import free_port, wait_until
from tests.support.mail_server import write_certificate

USER, PASSWORD, SENDER = "club", "a/b#c", "club@club.test"
MAILBOX = "anna@example.org"
NOBODY = 65534

MAIN = """\
compatibility_level = 3.6
myhostname = mail.club.test
inet_interfaces = loopback-only
inet_protocols = ipv4
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}

mydestination =
alias_maps =
smtpd_peername_lookup = no
default_transport = error:This Postfix sends nothing on.
virtual_mailbox_domains = example.org
virtual_mailbox_base = {folder}/mail
virtual_mailbox_maps = inline:{{ {mailbox}=anna/ }}
virtual_uid_maps = static:{nobody}
virtual_gid_maps = static:{nobody}

smtpd_tls_cert_file = {folder}/localhost.pem
smtpd_tls_security_level = encrypt
smtpd_sasl_auth_enable = yes
smtpd_sasl_local_domain = club.test
cyrus_sasl_config_path = {folder}/conf/sasl
smtpd_sender_login_maps = inline:{{ {sender}={user}@club.test }}
smtpd_helo_required = yes
smtpd_helo_restrictions = reject_invalid_helo_hostname, reject_non_fqdn_helo_hostname
smtpd_sender_restrictions = reject_sender_login_mismatch
smtpd_relay_restrictions = permit_sasl_authenticated, reject
strict_7bit_headers = yes
strict_8bitmime_body = yes
"""
# There is no smtp client among these, so no mail can leave.
MASTER = """\
127.0.0.1:{starttls} inet n - n - - smtpd
127.0.0.1:{tls} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
error unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""
SASL = """\
pwcheck_method: auxprop
auxprop_plugin: sasldb
mech_list: PLAIN LOGIN
sasldb_path: {folder}/sasldb
"""


class Postfix:
    def __init__(self, folder):
        self.folder = folder
        self.ports = {"starttls": free_port(), "tls": free_port()}
        self.certificate = write_certificate(folder / "localhost.pem")

    def configure(self):
        for name in ("conf/sasl", "queue", "mail"):
            (self.folder / name).mkdir(parents=True)
        self.folder.chmod(0o755)
        shutil.chown(self.folder / "mail", NOBODY, NOBODY)
        facts = {"folder": self.folder, "user": USER, "sender": SENDER, "mailbox": MAILBOX}
        for name, text in [("main.cf", MAIN), ("master.cf", MASTER), ("sasl/smtpd.conf", SASL)]:
            file = self.folder / "conf" / name
            file.write_text(text.format(nobody=NOBODY, **facts, **self.ports))
        passwords = self.folder / "sasldb"
        add_user = ["saslpasswd2", "-c", "-p", "-f", passwords, "-u", "club.test", USER]
        subprocess.run(add_user, input=PASSWORD, text=True, check=True)
        shutil.chown(passwords, "postfix")

    def command(self, name):
        done = subprocess.run(["postfix", "-c", self.folder / "conf", name])
        assert done.returncode == 0, (self.folder / "log").read_text()

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.ports["starttls"])) == 0

    def take_mail(self):
        """Waits for a mail in the folder, and takes it out. Gives it parsed, and as stored."""
        [file] = wait_until(lambda: list(self.folder.glob("mail/anna/new/*")), "a mail")
        stored = file.read_bytes()
        file.unlink()
        return email.message_from_bytes(stored, policy=email.policy.default), stored


@contextmanager
def running_postfix():
    # Not in pytest's folder, which Postfix's own user may not enter.
    with tempfile.TemporaryDirectory(prefix="postfix-", ignore_cleanup_errors=True) as folder:
        postfix = Postfix(Path(folder))
        postfix.configure()
        postfix.command("start")
        try:
            wait_until(postfix.listens, "Postfix")
            yield postfix
        finally:
            postfix.command("stop")
