"""`scambait drafts`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from sqlalchemy import select

from scambait.cli.context import Id, Ids, each_id, open_runtime
from scambait.cli.editor import edited, read_body
from scambait.cli.records import DRAFT_KEYS, draft_record
from scambait.cli.terminal import Json, display, say, show, table
from scambait.jobs import linking, review
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find, require_state
from scambait.jobs.drafting import Drafter
from scambait.jobs.runtime import Runtime
from scambait.store.states import UNSENT, DraftState
from scambait.store.tables import Draft

app = typer.Typer(help="List and act on drafts.", no_args_is_help=True)


@app.command("list")
def list_drafts(
    ctx: typer.Context,
    state: Annotated[DraftState | None, typer.Option(case_sensitive=False)] = None,
    as_json: Json = False,
) -> None:
    """List drafts, in all states by default."""
    # Plain rows load several times as fast as objects.
    query = select(*DRAFT_KEYS.values()).order_by(Draft.id).execution_options(yield_per=500)
    with open_runtime(ctx).store.read() as session:
        drafts = session.execute(query.where(Draft.state == state) if state else query)
        columns = {"id": 4, "state": 10, "recipient": 28, "holds": 14, "body": 0}
        records = (dict(zip(DRAFT_KEYS, row, strict=True)) for row in drafts)
        table(records, columns, as_json, "There are no drafts.")


@app.command("show")
def show_draft(ctx: typer.Context, draft_id: Id, as_json: Json = False) -> None:
    """Show a draft and how it came about."""
    runtime = open_runtime(ctx)
    with runtime.store.read() as session:
        draft = find(session, Draft, draft_id)
        offered = linking.introduction(session, runtime.config, draft.thread)
        more = {
            "why": draft.why,
            "frames": draft.frames,
            "candidates": draft.runners_up,
            "alternates": review.other_addresses(draft),
            "introduces": offered and offered.other_address,
        }
        show(draft_record(draft) | more, as_json)


@app.command()
def approve(ctx: typer.Context, ids: Ids) -> None:
    """Let drafts be sent after the pacing delay."""
    _each(ctx, ids, review.approve)


@app.command()
def unapprove(ctx: typer.Context, ids: Ids) -> None:
    """Take approvals back."""
    _each(ctx, ids, review.unapprove)


@app.command()
def reject(ctx: typer.Context, ids: Ids) -> None:
    """Leave the mail unanswered."""
    _each(ctx, ids, review.reject)


@app.command()
def retry(ctx: typer.Context, ids: Ids) -> None:
    """Send a failed or waiting draft now, or bring one that was given up back to review."""
    _each(ctx, ids, review.retry)


@app.command()
def resolve(
    ctx: typer.Context,
    ids: Ids,
    sent: Annotated[bool, typer.Option("--sent/--not-sent", help="Whether the mail left.")],
) -> None:
    """Say what became of drafts whose state is unknown."""
    _each(ctx, ids, partial(review.resolve, sent=sent))


@app.command()
def edit(
    ctx: typer.Context,
    draft_id: Id,
    body: Annotated[str | None, typer.Option(help="The new body.")] = None,
    file: Annotated[Path | None, typer.Option(exists=True, help="A file with the body.")] = None,
    candidate: Annotated[int | None, typer.Option(help="Take this runner-up, from 1.")] = None,
    recipient: Annotated[str | None, typer.Option(help="Another address of the mail.")] = None,
) -> None:
    """Change a draft, in $EDITOR unless an option is given. It then needs approval again."""
    if sum(option is not None for option in (body, file, candidate, recipient)) > 1:
        raise typer.BadParameter("give one of --body, --file, --candidate and --recipient")
    runtime = open_runtime(ctx)
    if recipient is not None:
        draft = review.readdress(runtime, draft_id, recipient)
    elif candidate is not None:
        draft = review.take_candidate(runtime, draft_id, candidate)
    elif file is not None:
        draft = review.edit(runtime, draft_id, read_body(file))
    elif body is not None:
        draft = review.edit(runtime, draft_id, body)
    else:
        draft = edit_in_editor(runtime, draft_id)
    report(draft)


@app.command()
def redraft(
    ctx: typer.Context,
    draft_id: Id,
    intent: Annotated[str | None, typer.Option(help="Left out, the planner picks.")] = None,
    as_json: Json = False,
) -> None:
    """Have the model write a new draft in this one's place."""
    runtime = open_runtime(ctx)
    show(draft_record(review.redraft(runtime, Drafter(runtime), draft_id, intent)), as_json)


def edit_in_editor(runtime: Runtime, draft_id: int) -> Draft:
    with runtime.store.read() as session:
        draft = find(session, Draft, draft_id)
        require_state(draft, UNSENT)
    if draft.state == DraftState.APPROVED:
        review.unapprove(runtime, draft_id)  # or it could leave while the editor is open
    body = edited(draft.body)
    try:
        return review.edit(runtime, draft_id, body)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\nYou wrote:\n{body}" if body.strip() else refusal) from None


def report(draft: Draft) -> None:
    due = f", due {display(draft.send_at)}" if draft.state == DraftState.APPROVED else ""
    held = draft.holds and draft.state == DraftState.PENDING
    say(f"draft {draft.id} is {draft.state}{due}" + (f" ({display(draft.holds)})" if held else ""))


def _each(ctx: typer.Context, ids: list[int], act: Callable[[Runtime, int], Draft]) -> None:
    each_id(ctx, ids, lambda runtime, draft_id: report(act(runtime, draft_id)))
