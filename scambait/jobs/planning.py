"""From a thread to what the writer is asked for."""

from dataclasses import dataclass

from scambait.dialogue.asks import find_asks
from scambait.dialogue.brief import Brief, Remembers
from scambait.dialogue.intents import Occasion
from scambait.dialogue.library import Library, find_intent, load_library
from scambait.dialogue.planner import Plan, Position, intents_for, plan
from scambait.dialogue.variables import with_facts
from scambait.jobs import briefing, threads
from scambait.jobs.runtime import Runtime
from scambait.mail.excerpt import excerpt
from scambait.resources import packaged
from scambait.store.states import GONE_OUT, TAKEN_UP, DraftKind, DraftState
from scambait.store.tables import StoredMail, Thread


@dataclass(frozen=True)
class Assignment:
    plan: Plan
    brief: Brief


def assign(
    runtime: Runtime,
    library: Library,
    memory: Remembers,
    mail: StoredMail,
    kind: DraftKind,
    intent: str | None,
) -> Assignment:
    """`intent` is a person's choice."""
    config, thread = runtime.config, mail.thread
    assert thread
    facts = config.persona_of(briefing.mailbox_of(config, thread)).variables
    occasion: Occasion = (
        "nudge" if kind == DraftKind.NUDGE else "introduction" if mail.copy_of else "reply"
    )
    asks = _asks(briefing.unanswered(thread, mail)) if occasion == "reply" else set()
    sources, used = briefing.sources_for(config, thread, mail), _used_exemplars(thread, mail)
    if intent:
        chosen = Plan(find_intent(library, intent), "chosen by a person")
    else:
        if occasion != "reply" and not intents_for(library, occasion):
            library = load_library(packaged("intents"))
        said = "\n".join([*used, *sources.said])
        spent = [
            each.name
            for each in library.values()
            if all(exemplar.text in said for exemplar in with_facts(each.exemplars, facts))
        ]
        earlier = _asks([m for m in thread.mails if m.id < mail.id and m.state in TAKEN_UP])
        intents = [reply.intent for reply in threads.our_replies(thread)]
        chosen = plan(library, Position(asks, earlier, intents, spent, occasion), runtime.rng)
    brief = Brief(
        context=excerpt(sources.mail, with_sums=True),
        intent=chosen.intent.name,
        exemplars=with_facts(chosen.intent.exemplars, facts),
        sources=sources,
        used_exemplars=used,
        asks=sorted(asks),
        opening=chosen.intent.opening,
        memory=memory,
    )
    return Assignment(chosen, brief)


def _asks(mails: list[StoredMail]) -> set[str]:
    return {ask for mail in mails for ask in find_asks(mail.text)}


def _used_exemplars(thread: Thread, mail: StoredMail) -> list[str]:
    """Oldest first: those sent or turned down, and those already tried for this mail."""
    counted = (*GONE_OUT, DraftState.REJECTED)
    return [d.exemplar for d in thread.drafts if d.state in counted or d.mail_id == mail.id]
