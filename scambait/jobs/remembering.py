"""Keep what a person approved or wrote, so that later drafts can follow it."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from scambait.config.schema import Config
from scambait.dialogue.intents import MAX_EXEMPLAR_CHARS
from scambait.dialogue.words import COMMON, words
from scambait.jobs import briefing
from scambait.mail.excerpt import excerpt
from scambait.store.states import DraftKind
from scambait.store.tables import Draft, Memory


def reusable_text(draft: Draft) -> str:
    """The body without the model's opening, since every mail gets its own."""
    opening = draft.written.removesuffix(draft.exemplar)
    rest = draft.body.removeprefix(opening) if opening != draft.written else draft.body
    return " ".join((rest.strip() or draft.body).split())


def remember(session: Session, config: Config, draft: Draft) -> None:
    forget(session, draft)
    reply = reusable_text(draft)
    if draft.kind != DraftKind.REPLY or draft.mail.copy_of or len(reply) > MAX_EXEMPLAR_CHARS:
        return
    sources = briefing.sources_for(config, draft.thread, draft.mail)
    theirs = " ".join([sources.mail, *(t for t in sources.history if t not in sources.said)])
    borrowed = set(words(theirs)) - set(words(draft.exemplar))
    particulars = set(words(reply)) & (borrowed | set(words(" ".join(sources.persona)))) - COMMON
    session.add(
        Memory(
            draft_id=draft.id,
            intent=draft.intent,
            message=excerpt(sources.mail, with_sums=True),
            reply=reply,
            particulars=sorted(particulars),
        )
    )


def forget(session: Session, draft: Draft) -> None:
    session.execute(delete(Memory).where(Memory.draft_id == draft.id))
