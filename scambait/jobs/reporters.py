"""What must not be handed over about whoever reported a scam."""

from scambait.config.schema import Config
from scambait.dialogue.forbidden import has_term
from scambait.dialogue.words import COMMON
from scambait.store.tables import StoredMail, Thread


def reporter_terms(config: Config, thread: Thread, *mails: StoredMail) -> list[str]:
    """A reporter called Will, or named like a persona, is not given away by that word alone."""
    terms = {*thread.private_terms, *(term for mail in mails for term in mail.private_terms)}
    personas = " ".join(persona.name for persona in config.personas.values())
    return sorted(t for t in terms if t.lower() not in COMMON and not has_term(personas, [t]))
