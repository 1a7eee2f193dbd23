"""`scambait threads`."""

from itertools import starmap

import typer
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from scambait.cli import thread_files
from scambait.cli.context import Id, Ids, each_id, open_runtime
from scambait.cli.records import thread_record, transcript
from scambait.cli.terminal import Json, display, field, print_json, say, show, table
from scambait.jobs import linking, steering
from scambait.jobs.decisions import find
from scambait.jobs.sightings import record_sightings
from scambait.store.indicators import linked_threads
from scambait.store.tables import Thread
from scambait.store.waiting import waiting_on

app = typer.Typer(help="List and steer conversations.", no_args_is_help=True)
app.add_typer(thread_files.app)

_COLUMNS = {
    "id": 4,
    "state": 6,
    "waiting_on": 10,
    "last_at": 16,
    "recipient": 28,
    "mails": 5,
    "replies": 7,
    "subject": 0,
}


@app.command("list")
def list_threads(ctx: typer.Context, as_json: Json = False) -> None:
    """List threads, and whom each is waiting on."""
    query = select(Thread, waiting_on()).order_by(Thread.id).execution_options(yield_per=500)
    with open_runtime(ctx).store.read() as session:
        rows = session.execute(
            query.options(selectinload(Thread.mails), selectinload(Thread.drafts))
        )
        table(starmap(thread_record, rows), _COLUMNS, as_json, "There are no threads.")


@app.command("show")
def show_thread(ctx: typer.Context, thread_id: Id, as_json: Json = False) -> None:
    """Show a conversation."""
    runtime = open_runtime(ctx)
    record_sightings(runtime)
    with runtime.store.read() as session:
        thread = find(session, Thread, thread_id)
        who = session.execute(select(waiting_on()).where(Thread.id == thread.id)).scalar_one()
        offered = linking.introduction(session, runtime.config, thread)
        links = {
            "introduces": offered and offered.other_address,
            "linked": sorted(
                {*linking.by_introduction(session, thread), *linked_threads(session, thread.id)}
            ),
        }
        record, turns = thread_record(thread, who) | links, transcript(thread)
    if as_json:
        print_json(record | {"turns": turns})
        return
    show(record, as_json)
    for turn in turns:
        field(turn["from"], f"{display(turn['at'])}\n{turn['text']}\n")


@app.command()
def link(ctx: typer.Context, thread_id: Id) -> None:
    """Open a thread to the lawyer, bank or agent that this one tells us to write to."""
    mail = linking.link_thread(open_runtime(ctx), thread_id)
    say(f"opened thread {mail.thread_id} to {mail.recipient}; `scambait run` drafts its first mail")


@app.command()
def close(ctx: typer.Context, ids: Ids) -> None:
    """Stop answering, and cancel unsent drafts."""
    each_id(ctx, ids, steering.close_thread)
    say(f"closed {display(ids)}")


@app.command()
def reopen(ctx: typer.Context, ids: Ids) -> None:
    """Answer again, also after a bounce."""
    each_id(ctx, ids, steering.reopen_thread)
    say(f"reopened {display(ids)}")
