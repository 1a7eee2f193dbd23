"""`run`, `import` and `demo`."""

import signal
import sys
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from scambait.cli.context import config_path, open_runtime, required_config, stop_on_signals
from scambait.cli.files import MailPaths, MailsIn
from scambait.cli.terminal import Json, display, print_json, say, warn
from scambait.logs import log_crash

app = typer.Typer()

_IMPORT_BATCH = 20


@app.command()
def run(
    ctx: typer.Context,
    once: Annotated[bool, typer.Option("--once", help="Do all that is due, then exit.")] = False,
) -> None:
    """Poll the mailboxes, draft replies, and send the approved ones."""
    from scambait.daemon.service import Service

    sys.excepthook = log_crash
    ctx.obj = config_path(ctx)  # a reload reads the same file
    runtime = open_runtime(ctx)
    service = Service(runtime)
    stop_on_signals(runtime)
    if not once:
        signal.signal(signal.SIGHUP, lambda *_: service.reload(partial(required_config, ctx)))
        service.run()
    elif not service.run_once():
        raise typer.Exit(1)


@app.command("import")
def import_command(
    ctx: typer.Context,
    paths: MailPaths,
    mailbox: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The mailbox that would answer.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Take in .eml files, mbox files and Maildirs. Their drafts always wait for review."""
    from scambait.jobs.intake import import_mails
    from scambait.jobs.sorting import Sorter

    runtime = open_runtime(ctx)
    config = runtime.config
    chosen = config.mailbox(mailbox) if mailbox else config.mailboxes[0]
    if chosen is None or (mailbox is None and len(config.mailboxes) > 1):
        raise typer.BadParameter(f"--mailbox must be one of {', '.join(config.own_addresses)}")
    sorter, found = Sorter(runtime), MailsIn(paths)
    mails, states, read, too_old = iter(found), Counter[str](), 0, 0
    while batch := list(islice(mails, _IMPORT_BATCH)):
        for mail_id in import_mails(runtime, chosen, batch):
            mail = sorter.sort(mail_id)
            states[mail.state if mail else "error"] += 1
            too_old += bool(mail and "too_old" in mail.reasons)
        read += len(batch)
        if read % 500 == 0:
            warn(f"{read} mails read")
    if as_json:
        print_json({"read": read, "new": states.total(), "states": states})
    else:
        say(f"read {read}, new {states.total()}" + (f": {display(states)}" if states else ""))
    if too_old:
        warn(f"Older than limits.backlog_days: {too_old}. Raise it, or use `mail engage`.")
    if states["engaged"]:
        warn("`scambait run --once` drafts the replies.")
    found.exit_if_unreadable()


@app.command()
def demo() -> None:
    """See the whole job, on mail servers that it starts on this machine."""
    import tempfile

    try:
        from scambait.cli.walkthrough import walk_through
    except ModuleNotFoundError as error:
        warn(f'scambait: the demo needs {error.name}; in the checkout, run: pip install ".[demo]"')
        raise typer.Exit(1) from error
    with tempfile.TemporaryDirectory(prefix="scambait-demo-") as folder:
        if not walk_through(Path(folder)):
            raise typer.Exit(1)
