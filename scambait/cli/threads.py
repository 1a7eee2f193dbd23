"""`scambait threads`."""

import typer
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from scambait.cli import thread_files
from scambait.cli.context import Id, Ids, each_id, open_runtime
from scambait.cli.records import thread_record, transcript
from scambait.cli.terminal import Json, display, field, print_json, say, show, table
from scambait.jobs import steering
from scambait.jobs.decisions import find
from scambait.store.tables import Thread

app = typer.Typer(help="List and steer conversations.", no_args_is_help=True)
app.add_typer(thread_files.app)


@app.command("list")
def list_threads(ctx: typer.Context, as_json: Json = False) -> None:
    """List threads."""
    query = select(Thread).options(selectinload(Thread.mails), selectinload(Thread.drafts))
    with open_runtime(ctx).store.read() as session:
        threads = session.scalars(query.order_by(Thread.id).execution_options(yield_per=500))
        columns = {"id": 4, "state": 6, "recipient": 28, "mails": 5, "replies": 7, "subject": 0}
        table(map(thread_record, threads), columns, as_json, "There are no threads.")


@app.command("show")
def show_thread(ctx: typer.Context, thread_id: Id, as_json: Json = False) -> None:
    """Show a conversation."""
    with open_runtime(ctx).store.read() as session:
        thread = find(session, Thread, thread_id)
        record, turns = thread_record(thread), transcript(thread)
    if as_json:
        print_json(record | {"turns": turns})
        return
    show(record, as_json)
    for turn in turns:
        field(turn["from"], f"{display(turn['at'])}\n{turn['text']}\n")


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
