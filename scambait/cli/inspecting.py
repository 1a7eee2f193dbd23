"""`scambait inspect`."""

from typing import Annotated

import typer

from scambait.cli.context import optional_config
from scambait.cli.files import MailPaths, MailsIn
from scambait.cli.terminal import Json, show

app = typer.Typer()


@app.command()
def inspect(
    ctx: typer.Context,
    paths: MailPaths,
    forwarded: Annotated[
        bool, typer.Option("--forwarded", help="Take each as a trusted report of the mail in it.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show how mail is read and judged. Stores nothing."""
    from scambait.dialogue.asks import find_asks
    from scambait.intel.indicators import find_indicators
    from scambait.jobs.opening import load_detector, open_mail
    from scambait.triage.rules import explain, judge

    config = optional_config(ctx)
    detector, found = load_detector(config), MailsIn(paths)
    for file in found:
        opened = open_mail(config, file.raw, headers_only=file.headers_only, as_report=forwarded)
        mail = opened.mail
        judgement = judge(mail, opened.situation, detector)
        indicators = find_indicators(mail.text)
        record = {
            "file": file.name,
            "subject": mail.subject,
            "sender": mail.sender,
            "recipient": mail.recipient,
            "text": mail.text,
            "excerpt": mail.excerpt,
            "attachments": list(mail.attachments),
            "language": mail.language,
            "scam_score": round(judgement.scam_score, 4),
            "verdict": judgement.verdict,
            "reasons": [c if as_json else f"{c}: {explain(c)}" for c in judgement.reasons],
            "asks": find_asks(mail.text),
            "indicators": [
                {"type": i.type, "value": i.value} if as_json else f"{i.type} {i.value}"
                for i in indicators
            ],
        }
        show(record, as_json)
    found.exit_if_unreadable()
