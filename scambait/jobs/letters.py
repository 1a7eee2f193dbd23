"""A draft as a whole letter: greeting, body, signature, and the quoted mail."""

import random
import textwrap
from collections.abc import Sequence

from scambait.config.persona import Persona
from scambait.config.schema import Config
from scambait.dialogue.forbidden import has_term, might_have_contact_data
from scambait.dialogue.guards import forbidden_content
from scambait.jobs.briefing import mailbox_of, protected_terms
from scambait.store.states import DraftKind
from scambait.store.tables import Draft

_QUOTED_LINES = 40
_QUOTED_CHARS = 4000
_LINE_WIDTH = 72
_CUT = "[...]"


def signed_letter(config: Config, draft: Draft) -> str:
    """The choices follow from the draft, so the reviewer reads what will be sent."""
    persona = config.persona_of(mailbox_of(config, draft.thread))
    terms, rng = protected_terms(config, draft.thread), random.Random(draft.id)
    name = _their_name(draft, persona, terms)

    def one_of(phrases: Sequence[str]) -> str:
        return rng.choice([p for p in phrases if not has_term(p, terms)] or [""])

    greeting, sign_off = one_of(persona.greetings_for(name)), one_of(persona.sign_offs)
    return persona.letter(draft.body, greeting, sign_off, name or "")


def quoted_mail(config: Config, draft: Draft) -> str:
    """What a mail client would put below a reply, less every line that we may not send.

    Only for an address that has answered us. It is empty unless that address wrote the mail.
    """
    mail = draft.mail
    if draft.kind != DraftKind.REPLY or draft.address != mail.address or not mail.message_id:
        return ""
    persona = config.persona_of(mailbox_of(config, draft.thread))
    terms = protected_terms(config, draft.thread)
    lines: list[str] = []
    for written in mail.text[:_QUOTED_CHARS].splitlines():
        if not (forbidden_content(written, terms) or might_have_contact_data(written)):
            lines += textwrap.wrap(written, _LINE_WIDTH, break_on_hyphens=False) or [""]
        elif lines[-1:] != [_CUT]:
            lines.append(_CUT)
    if len(lines) > _QUOTED_LINES or len(mail.text) > _QUOTED_CHARS:
        lines[_QUOTED_LINES:] = [_CUT]
    # A number or a term can be split over lines that each look harmless.
    if set(lines) <= {"", _CUT} or forbidden_content(" ".join(lines), terms):
        return ""
    at = (mail.received_at or mail.stored_at).astimezone(persona.zone)
    who = _their_name(draft, persona, terms) or "you"
    quote = "\n".join(f"> {line}".rstrip() for line in lines)
    whole = f"\nOn {at:%a}, {at.day} {at:%b %Y at %H:%M}, {who} wrote:\n{quote}\n"
    return "" if forbidden_content(whole, terms) else whole


def _their_name(draft: Draft, persona: Persona, terms: Sequence[str]) -> str | None:
    """Follow-ups are often unsigned, so the last name from this address stands."""
    mails = (m for m in draft.thread.mails if m.id <= draft.mail_id and m.address == draft.address)
    name = next((mail.signed for mail in reversed(list(mails)) if mail.signed), None)
    ours = name and has_term(name, persona.name.split()[-1:])
    return None if not name or ours or forbidden_content(name, terms) else name
