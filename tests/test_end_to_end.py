"""The whole job through the command line, on real servers and with the real model."""

from scambait.demo.mails import demo_mails
from tests import dovecot


def test_only_scams_get_drafts_and_only_approved_drafts_arrive_once(live_desk, cli, loaded_model):
    desk = live_desk
    junk = dovecot.JUNK if isinstance(desk.imap, dovecot.Dovecot) else "Junk"
    for folder, raw in demo_mails():
        desk.imap.deliver(raw, junk if folder == "Junk" else folder)

    def scambait(*arguments):
        result = cli("--config", desk.config_path, *arguments)
        assert result.status == 0, result.err
        return result

    scambait("run", "--once")
    drafts = scambait("drafts", "list", "--json").rows
    scammers = ["femi@example.net", "atm.desk@example.net", "rose@example.net"]
    assert [draft["recipient"] for draft in drafts] == scammers
    assert {draft["state"] for draft in drafts} == {"pending"}
    assert "edge" in {draft["source"] for draft in drafts}
    assert desk.sink.received == []

    scambait("drafts", "approve", drafts[0]["id"], drafts[2]["id"])
    scambait("run", "--once")
    assert desk.sink.recipients == ["femi@example.net", "rose@example.net"]
    reply, original = desk.sink.messages[0], desk.mails[0]
    assert reply["In-Reply-To"] == reply["References"] == original.message_id
    assert reply["Subject"] == "Re: Urgent proposal"
    assert reply["From"] == "Margaret Hale <decoy@example.org>"
    greeting, _, body, _, sign_off, name = reply.get_content().splitlines()
    assert (body, name) == (drafts[0]["body"], "Margaret Hale")
    assert greeting.endswith(",") and sign_off.endswith(",")

    scambait("run", "--once")
    assert len(desk.sink.received) == 2
    assert desk.states == ["sent", "pending", "sent"]
    with desk.imap.client() as client:
        assert client.select_folder("Sent", readonly=True)[b"EXISTS"] == 2
        client.select_folder("INBOX", readonly=True)
        assert len(client.search("UNSEEN")) == len(client.search("ALL")) == 4


def test_the_demo_shows_skipped_mail_drafts_and_an_extracted_account(cli, loaded_model):
    result = cli("demo")
    assert result.status == 0
    for shown in ("delivery report", "frames", "received 3 mails", "In-Reply-To", "scambait init"):
        assert shown in result.out
    conversation = result.out.partition("writes back")[2]
    assert conversation.count("\nwe ") == 4 and "not sent" not in result.err
    assert "DE89370400440532013000" in conversation
