"""`scambait review`: held mail and drafts, one key each."""

import sys
from collections.abc import Callable

import typer
from sqlalchemy import func, select

from scambait.cli.context import open_runtime
from scambait.cli.drafts import edit_in_editor, report
from scambait.cli.screens import show_draft, show_held_mail
from scambait.cli.terminal import field, menu, say, warn
from scambait.dialogue.library import LibraryError, UnknownIntent
from scambait.edge.errors import ModelError
from scambait.jobs import brakes, linking, review, steering
from scambait.jobs.briefing import Refusal
from scambait.jobs.draft_queue import Task
from scambait.jobs.drafting import Drafter
from scambait.jobs.runtime import Runtime
from scambait.mail.addresses import canonical
from scambait.store.states import DraftState, MailState
from scambait.store.tables import Draft, StoredMail

app = typer.Typer()

Item = tuple[type[Draft] | type[StoredMail], int]
Actions = dict[str, tuple[str, Callable[[], object]]]


class _Quit(Exception):
    pass


@app.command("review")
def review_command(ctx: typer.Context) -> None:
    """Go through drafts and held mail, one key each."""
    Review(open_runtime(ctx)).run()


class Review:
    """The next item is looked up after every key, so an edited draft comes straight back."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._drafter = Drafter(runtime)
        self._skipped: set[Item] = set()
        self._whole: Item | None = None

    def run(self) -> None:
        while item := self._next():
            try:
                self._ask(item, self._draft(item) if item[0] is Draft else self._mail(item))
            except (Refusal, ModelError, LibraryError, UnknownIntent) as error:
                warn(f"scambait: {error}")
            except _Quit:
                return
        skipped = f" Skipped: {len(self._skipped)}." if self._skipped else ""
        say(f"Nothing more to review.{skipped}")
        with self._runtime.store.read() as session:
            undrafted = StoredMail.state.in_((MailState.NEW, MailState.ENGAGED))
            if waiting := session.scalar(select(func.count()).where(undrafted)):
                say(f"Mail waiting for a draft: {waiting}. `scambait run` writes them.")

    def _next(self) -> Item | None:
        drafts = select(Draft.id).where(Draft.state == DraftState.PENDING).order_by(Draft.mail_id)
        held = select(StoredMail.id).where(StoredMail.state == MailState.HELD)
        with self._runtime.store.read() as session:
            items: list[Item] = [(Draft, number) for number in session.scalars(drafts)]
            items += [(StoredMail, n) for n in session.scalars(held.order_by(StoredMail.id))]
        return next((item for item in items if item not in self._skipped), None)

    def _draft(self, item: Item) -> Actions:
        runtime, number = self._runtime, item[1]
        with runtime.store.read() as session:
            draft = session.get_one(Draft, number)
            show_draft(runtime.config, draft, whole=self._whole == item)
            others = review.other_addresses(draft)
            offered = linking.introduction(session, runtime.config, draft.thread)
        seen = (draft.recipient, draft.body)
        actions: Actions = {
            "a": ("approve", lambda: report(review.approve(runtime, number, seen))),
            "e": ("edit", lambda: edit_in_editor(runtime, number)),
            "c": ("other candidate", lambda: self._take_candidate(draft)),
            "i": ("other intent", lambda: self._redraft(number)),
            "r": ("reject", lambda: report(review.reject(runtime, number))),
            "b": ("block", lambda: self._block(draft.recipient)),
        }
        if others:
            actions["t"] = (f"to {others[0]}", lambda: review.readdress(runtime, number, others[0]))
        if offered:
            actions["l"] = (
                f"also write to {offered.other_address}",
                lambda: self._write(linking.link_thread(runtime, draft.thread_id)),
            )
        return actions

    def _mail(self, item: Item) -> Actions:
        runtime, number = self._runtime, item[1]
        with runtime.store.read() as session:
            mail = session.get_one(StoredMail, number)
            show_held_mail(mail, whole=self._whole == item)
        actions: Actions = {
            "a": ("answer it", lambda: self._write(steering.engage_mail(runtime, number))),
            "r": ("ignore", lambda: steering.ignore_mail(runtime, number)),
            "h": ("honest", lambda: steering.ignore_mail(runtime, number, honest=True)),
        }
        if recipient := mail.recipient:
            actions["b"] = ("block", lambda: self._block(recipient))
        return actions

    def _ask(self, item: Item, actions: Actions) -> None:
        actions |= {
            "m": ("whole mail", lambda: setattr(self, "_whole", item)),
            "s": ("skip", lambda: self._skipped.add(item)),
        }
        menu([*(f"[{key}] {label}" for key, (label, _) in actions.items()), "[q] quit"])
        while (key := _key()) not in actions:
            if key == "q":
                raise _Quit
        actions[key][1]()

    def _take_candidate(self, draft: Draft) -> None:
        if not draft.runners_up:
            raise Refusal("the model wrote no other candidate that passed the guards")
        if (place := _pick(draft.runners_up)) is not None:
            review.take_candidate(self._runtime, draft.id, place + 1)

    def _redraft(self, number: int) -> None:
        names = list(self._drafter.library.current())
        if (place := _pick(names)) is not None:
            warn("Writing...")
            review.redraft(self._runtime, self._drafter, number, names[place])

    def _write(self, mail: StoredMail) -> None:
        warn("Writing...")
        self._drafter.draft(Task(mail.id))

    def _block(self, address: str) -> None:
        brakes.block(self._runtime, canonical(address))
        say(f"blocked {address}")


def _pick(options: list[str]) -> int | None:
    for number, option in enumerate(options, start=1):
        field(f"{number:>4}", option)
    say("Number, then Enter (Enter alone goes back):")
    # Piped keys come one to a line, so the end of the last key's line is still to be read.
    typed = sys.stdin.readline().strip() or (
        "" if sys.stdin.isatty() else sys.stdin.readline().strip()
    )
    return int(typed) - 1 if typed in map(str, range(1, len(options) + 1)) else None


def _key() -> str:
    """The end of piped input quits."""
    if sys.stdin.isatty():
        try:
            return typer.getchar().lower()
        except EOFError:
            return "q"
    return sys.stdin.read(1).lower() or "q"
