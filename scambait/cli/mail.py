"""`scambait mail`."""

from typing import Annotated

import typer
from sqlalchemy import select

from scambait.cli.context import Id, Ids, each_id, open_runtime
from scambait.cli.records import mail_record
from scambait.cli.terminal import Json, say, show, table
from scambait.jobs import steering
from scambait.jobs.decisions import find
from scambait.jobs.runtime import Runtime
from scambait.store.states import MailState
from scambait.store.tables import StoredMail

app = typer.Typer(help="List and steer received mail.", no_args_is_help=True)


@app.command("list")
def list_mail(
    ctx: typer.Context,
    state: Annotated[MailState | None, typer.Option(case_sensitive=False)] = None,
    as_json: Json = False,
) -> None:
    """List mail, in all states by default."""
    query = select(StoredMail).order_by(StoredMail.id).execution_options(yield_per=500)
    with open_runtime(ctx).store.read() as session:
        mails = session.scalars(query.where(StoredMail.state == state) if state else query)
        columns = {"id": 5, "state": 10, "sender": 28, "reasons": 18, "subject": 0}
        table(map(mail_record, mails), columns, as_json, "There is no mail.")


@app.command("show")
def show_mail(ctx: typer.Context, mail_id: Id, as_json: Json = False) -> None:
    """Show a mail's text and its verdict."""
    with open_runtime(ctx).store.read() as session:
        mail = find(session, StoredMail, mail_id)
        more = {"language": mail.language, "attachments": mail.attachments, "text": mail.text}
        show(mail_record(mail) | more, as_json)


@app.command()
def engage(ctx: typer.Context, ids: Ids) -> None:
    """Have held or ignored mail answered after all."""
    each_id(ctx, ids, lambda runtime, mail_id: _report(steering.engage_mail(runtime, mail_id)))


@app.command()
def ignore(
    ctx: typer.Context,
    ids: Ids,
    honest: Annotated[bool, typer.Option("--honest", help="Teach the detector so.")] = False,
) -> None:
    """Leave mail unanswered, and cancel its drafts."""
    each_id(ctx, ids, lambda runtime, i: _report(steering.ignore_mail(runtime, i, honest=honest)))


@app.command()
def retry(ctx: typer.Context, ids: Ids) -> None:
    """Read and judge mail again."""
    from scambait.jobs.sorting import Sorter

    def again(runtime: Runtime, mail_id: int) -> None:
        mail = steering.retry_mail(runtime, mail_id)
        if mail.state == MailState.NEW:
            _report(Sorter(runtime).sort(mail_id))
        elif mail.state == MailState.ENGAGED:
            _report(mail)
        else:
            say(f"mail {mail_id} is fetched again at the next poll")

    each_id(ctx, ids, again)


def _report(mail: StoredMail | None) -> None:
    if mail is None:
        raise typer.Exit(1)
    next_step = "; `scambait run` drafts the reply" if mail.state == MailState.ENGAGED else ""
    say(f"mail {mail.id} is {mail.state}{next_step}")
