"""What the reviewer reads before deciding."""

import textwrap

from scambait.cli.records import transcript
from scambait.cli.terminal import display, field, say
from scambait.config.schema import Config
from scambait.jobs.holds import HOLDS
from scambait.jobs.letters import signed_letter
from scambait.jobs.threads import our_replies
from scambait.mail.excerpt import excerpt
from scambait.store.states import DraftKind
from scambait.store.tables import Draft, StoredMail
from scambait.triage.rules import explain

_EARLIER_TURNS = 4
_TURN_CHARS = 240
_MAIL_CHARS = 900


def show_draft(config: Config, draft: Draft, *, whole: bool) -> None:
    say(f"\n── Draft {draft.id}, thread {draft.thread_id}, in {draft.thread.mailbox}", bold=True)
    _show_mail(draft.mail, "engaged", whole)
    if draft.kind == DraftKind.NUDGE:
        field("us", our_replies(draft.thread)[-1].body)
    say()
    field("intent", f"{draft.intent} ({draft.why})")
    field("exemplar", draft.exemplar)
    field("source", _source(draft))
    for code in draft.holds:
        field("hold", f"{code}: {HOLDS.get(code, '')}", bold=True)
    if draft.note:
        field("note", draft.note, bold=True)
    say()
    field("to", draft.recipient)
    field("subject", draft.subject)
    mailbox = config.mailbox(draft.thread.mailbox)
    field("draft", signed_letter(config, draft) if mailbox else draft.body, bold=True)


def show_held_mail(mail: StoredMail, *, whole: bool) -> None:
    say(f"\n── Held mail {mail.id}, in {mail.mailbox}", bold=True)
    _show_mail(mail, "held", whole)
    field("reply to", mail.recipient)
    say()


def _show_mail(mail: StoredMail, verdict: str, whole: bool) -> None:
    earlier = transcript(mail.thread, before=mail.id) if mail.thread else []
    for turn in earlier if whole else earlier[-_EARLIER_TURNS:]:
        field(turn["from"], turn["text"] if whole else textwrap.shorten(turn["text"], _TURN_CHARS))
    field("from", f"{display(mail.sender)}, {display(mail.received_at)}")
    field("subject", mail.subject)
    if mail.attachments:
        field("attached", mail.attachments)
    if whole or len(mail.text) <= _MAIL_CHARS:
        field("mail", mail.text)
    else:
        field("excerpt", excerpt(mail.text, with_sums=True))
    released = "A person released it. " if verdict == "engaged" and mail.verdict != "engage" else ""
    reasons = " ".join(map(explain, mail.reasons))
    field(verdict, f"{released}{reasons} Scam score {mail.scam_score or 0:.2f}.")


def _source(draft: Draft) -> str:
    if draft.body != draft.written:
        return "changed by a person"
    if draft.source == "exemplar":
        return "the exemplar itself, as no candidate passed the guards"
    return f"EDGE, confidence {display(draft.confidence)}"
