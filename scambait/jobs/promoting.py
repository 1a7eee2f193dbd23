"""Make a draft an exemplar of the operator's library."""

from pathlib import Path

from scambait.dialogue.asks import find_asks
from scambait.dialogue.guards import forbidden_content
from scambait.dialogue.intents import MAX_EXEMPLAR_CHARS, Exemplar
from scambait.dialogue.promotion import add_exemplar
from scambait.dialogue.words import COMMON, words
from scambait.jobs import briefing
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find, record, require_body
from scambait.jobs.remembering import reusable_text
from scambait.jobs.runtime import Runtime
from scambait.mail.excerpt import excerpt, sentences
from scambait.store.states import DraftKind
from scambait.store.tables import Draft


def promote(runtime: Runtime, draft_id: int, intent: str | None) -> tuple[Path, Exemplar]:
    config = runtime.config
    if config.intents_dir is None:
        raise Refusal("the packaged library cannot be changed; set intents_dir to a copy of it")
    with runtime.store.write() as session:
        draft = find(session, Draft, draft_id)
        require_body(draft.mail)
        if draft.kind == DraftKind.BY_HAND and not intent:
            raise Refusal(f"draft {draft.id} was written by hand; name its intent with --intent")
        text, terms = reusable_text(draft), briefing.protected_terms(config, draft.thread)
        if not 0 < len(text) <= MAX_EXEMPLAR_CHARS:
            raise Refusal(f"an exemplar has 1 to {MAX_EXEMPLAR_CHARS:,} characters")
        for code in forbidden_content(text, terms):
            raise Refusal(f"draft {draft.id} could never be sent: it fails the guard {code}")
        exemplar = Exemplar(text=text, answers=_answered_line(draft, terms))
        path = add_exemplar(config.intents_dir, intent or draft.intent, exemplar)
        if path is None:
            raise Refusal(f"{intent or draft.intent} has this exemplar already: {text}")
        record(session, runtime, "promote", draft)
    return path, exemplar


def _answered_line(draft: Draft, terms: list[str]) -> str | None:
    """The mail's sentence that the reply has most to do with."""
    if draft.kind == DraftKind.NUDGE or draft.mail.copy_of:
        return None
    ours = set(words(draft.body)) - COMMON
    lines = [
        line[:MAX_EXEMPLAR_CHARS]
        for line in sentences(excerpt(draft.mail.text, with_sums=True))
        if not forbidden_content(line, terms)
    ]
    return max(
        lines,
        key=lambda line: len(ours & set(words(line))) + 2 * len(find_asks(line)),
        default=None,
    )
