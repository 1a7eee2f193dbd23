"""`scambait threads export` and `scambait threads forget`."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from scambait.cli.context import Id, open_runtime
from scambait.cli.output import Out, write_out
from scambait.cli.terminal import say, warn
from scambait.jobs.briefing import Refusal
from scambait.jobs.decisions import find
from scambait.logs import safe
from scambait.store.tables import Thread

if TYPE_CHECKING:
    from scambait.jobs.forgetting import Traces

app = typer.Typer()


@app.command()
def export(
    ctx: typer.Context,
    thread_id: Id,
    kind: Annotated[Literal["text", "mbox"], typer.Option("--format")] = "text",
    out: Out = None,
) -> None:
    """Write a conversation for an abuse desk."""
    from scambait.jobs.evidence import exhibits
    from scambait.mail.exhibits import as_mbox, as_transcript

    runtime = open_runtime(ctx)
    with runtime.store.read() as session:
        thread = find(session, Thread, thread_id)
        erased = sum(mail.erased_at is not None for mail in thread.mails)
        found = list(exhibits(session, runtime.config, thread))
    if not found:
        raise Refusal(f"thread {thread_id} has no mail left to export")
    if erased:
        warn(f"erased mails, which are left out: {erased}")
    write_out(as_mbox(found) if kind == "mbox" else safe(as_transcript(found)).encode(), out)


@app.command()
def forget(ctx: typer.Context, thread_id: Id) -> None:
    """Erase all mail from and to a thread's correspondent, and block them."""
    from scambait.jobs import forgetting

    runtime = open_runtime(ctx)
    if sys.stdin.isatty():
        traces = forgetting.find_traces(runtime, thread_id)
        typer.confirm(f"Erase and block {_summary(traces)} for good?", abort=True, err=True)
    say(f"erased and blocked {_summary(forgetting.forget(runtime, thread_id))}")


def _summary(traces: "Traces") -> str:
    counts = f"threads: {len(traces.threads)}, mails: {len(traces.mails)}"
    return safe(f"{', '.join(sorted(traces.addresses))} ({counts})")
