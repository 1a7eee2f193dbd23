"""What the thread, the persona and the config contribute to a reply."""

from scambait.config.mailbox import Mailbox
from scambait.config.schema import Config
from scambait.dialogue.forbidden import has_term, might_have_contact_data
from scambait.dialogue.guards import Sources, forbidden_content
from scambait.dialogue.words import COMMON
from scambait.edge.prompt import is_short
from scambait.jobs.threads import last_answered, our_replies
from scambait.mail.compose import reply_subject
from scambait.mail.excerpt import excerpt
from scambait.store.states import MailState
from scambait.store.tables import StoredMail, Thread

_NEUTRAL_SUBJECT = "Re: Your message"
_NEUTRAL_ENQUIRY = "An enquiry"


class Refusal(Exception):
    """An action does not apply to a mail or draft as it stands. The text says why."""


def mailbox_of(config: Config, thread: Thread) -> Mailbox:
    if mailbox := config.mailbox(thread.mailbox):
        return mailbox
    raise Refusal(f"the mailbox {thread.mailbox} is no longer in the config")


def protected_terms(config: Config, thread: Thread) -> list[str]:
    """A reporter called Will, or named like the persona, must not make every reply unsendable."""
    persona = config.persona_of(mailbox_of(config, thread))
    unavoidable = f"{persona.name} {persona.letter('')}"
    private = [
        term
        for term in thread.private_terms
        if term.lower() not in COMMON and not has_term(unavoidable, [term])
    ]
    return [*config.protected_terms, *private]


def sources_for(config: Config, thread: Thread, mail: StoredMail) -> Sources:
    replies = our_replies(thread)
    texts = [each.text for each in unanswered(thread, mail)]
    return Sources(
        # A postscript of one line is no use without the mails just before it.
        mail="\n\n".join(dict.fromkeys(texts)) if is_short(mail.text) else mail.text,
        history=[turn for reply in replies for turn in (excerpt(reply.mail.text), reply.body)],
        said=[reply.body for reply in replies],
        persona=list(config.persona_of(mailbox_of(config, thread)).variables.values()),
        protected_terms=protected_terms(config, thread),
    )


def unanswered(thread: Thread, mail: StoredMail) -> list[StoredMail]:
    """This mail, after those that it supersedes."""
    since = last_answered(thread)
    before = (m for m in thread.mails if since < m.id < mail.id and m.state != MailState.IGNORED)
    return [*before, mail]


def safe_subject(config: Config, thread: Thread, mail: StoredMail) -> str:
    """The sender chose the subject, so repeating it blindly would make us their relay."""
    subject = reply_subject(mail.subject)
    barred = forbidden_content(subject, protected_terms(config, thread))
    unfit = barred or subject == "Re:" or might_have_contact_data(subject)
    if mail.copy_of:  # its recipient never wrote to us
        return _NEUTRAL_ENQUIRY if unfit else subject.removeprefix("Re: ")
    return _NEUTRAL_SUBJECT if unfit else subject
