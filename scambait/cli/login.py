"""`scambait login`."""

from time import sleep
from typing import Annotated

import typer

from scambait.cli.context import required_config
from scambait.cli.terminal import say, warn
from scambait.config.loading import ConfigError
from scambait.config.schema import Config
from scambait.mail.oauth.client import Grant
from scambait.mail.oauth.tokens import CLIENT_FIX, WRONG_CLIENT, Tokens
from scambait.mail.servers import ServerError

app = typer.Typer()


@app.command()
def login(
    ctx: typer.Context,
    address: Annotated[
        str | None, typer.Argument(help="Needed when several mailboxes use OAuth.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Google: the port that the browser comes back to."),
    ] = None,
) -> None:
    """Sign in to a mailbox that uses OAuth, and store its tokens."""
    tokens = _chosen(required_config(ctx), address)
    try:
        tokens.vault.create()  # first, so that nobody signs in for nothing
        tokens.keep(_sign_in(tokens, port or 0))
    except ServerError as error:
        warn(f"scambait: {error}")
        raise typer.Exit(1) from None
    say(f"Stored the tokens of {tokens.address}. Run `scambait check` to try them.")
    say("A daemon that was refused waits before it tries again; restart it to skip the wait.")


def _chosen(config: Config, address: str | None) -> Tokens:
    if address is not None:
        if (mailbox := config.mailbox(address)) is None:
            raise typer.BadParameter(f"the config has no mailbox {address}")
        if mailbox.tokens is None:
            raise ConfigError(f"{mailbox.address} has no oauth table, so it needs no sign-in")
        return mailbox.tokens
    choices = [mailbox.tokens for mailbox in config.mailboxes if mailbox.tokens]
    if not choices:
        raise ConfigError("no mailbox has an oauth table, so none needs a sign-in")
    if len(choices) > 1:
        raise typer.BadParameter(f"name one of {', '.join(each.address for each in choices)}")
    return choices[0]


def _sign_in(tokens: Tokens, port: int) -> Grant:
    from scambait.mail.oauth.device import device_flow
    from scambait.mail.oauth.exchange import Denied
    from scambait.mail.oauth.loopback import loopback_flow

    def show_page(url: str) -> None:
        say(f"Open this page in a browser, and sign in as {tokens.address}:\n\n  {url}\n")
        if tokens.client.proxy:
            say("Your browser does not use the mailbox's proxy unless you set it to.")

    def show_code(url: str, code: str) -> None:
        show_page(url)
        say(f"Enter the code {code} there. Waiting...")

    def show_port(url: str, port: int) -> None:
        show_page(url)
        say("If the browser is on another machine, first run there:")
        say(f"  ssh -N -L {port}:127.0.0.1:{port} THIS-MACHINE\nWaiting...")

    try:
        if tokens.client.provider == "microsoft":
            return device_flow(tokens.client, show_code, sleep)
        return loopback_flow(tokens.client, tokens.address, port, show_port)
    except Denied as denial:
        fix = CLIENT_FIX if denial.code in WRONG_CLIENT else "run this again and allow the access"
        raise ServerError(f"the sign-in failed ({denial}); {fix}") from None
