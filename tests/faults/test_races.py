"""Two reviewers and the daemon, each with their own connection, on one draft."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from scambait.jobs import review
from scambait.jobs.briefing import Refusal
from scambait.jobs.sending import Sender
from scambait.store.database import Store
from tests.desk import scam

EDITED = "Nobody has approved these words."
OBJECTIONS = {
    "reject": review.reject,
    "unapprove": review.unapprove,
    "edit": lambda runtime, draft_id: review.edit(runtime, draft_id, EDITED),
}


def elsewhere(desk):
    return replace(desk.runtime, store=Store(desk.store.path.parent))


def succeeds(action, *arguments):
    try:
        action(*arguments)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("objection", OBJECTIONS)
def test_a_reviewer_who_objects_while_the_daemon_logs_in_wins(auto, objection):
    auto.receive(scam())
    reviewer, outcomes = elsewhere(auto), []

    async def greet(server, session, envelope, name, responses):
        session.host_name = name
        if not outcomes:
            outcomes.append(succeeds(OBJECTIONS[objection], reviewer, 1))
        return responses

    auto.sink.handle_EHLO = greet
    auto.send()
    assert (outcomes, auto.sink.received) == ([True], [])


def test_every_action_is_refused_while_the_mail_is_leaving(auto):
    auto.receive(scam())
    reviewer, outcomes, answer = elsewhere(auto), [], auto.sink.handle_DATA

    async def meddle(server, session, envelope):
        actions = (*OBJECTIONS.values(), review.approve, review.retry)
        outcomes.extend(succeeds(action, reviewer, 1) for action in actions)
        return await answer(server, session, envelope)

    auto.sink.handle_DATA = meddle
    auto.send()
    assert outcomes == [False] * 5
    assert (auto.states, len(auto.sink.received)) == (["sent"], 1)


@pytest.mark.parametrize("rival", ["approve", "reject", "edit"])
def test_in_a_free_race_only_what_was_approved_leaves_and_only_once(desk, rival):
    desk.receive(*(scam(f"s{number}@example.net") for number in range(8)))
    first, second, sender = elsewhere(desk), elsewhere(desk), Sender(desk.runtime)
    rng, start = random.Random(0), threading.Barrier(3)

    def act(delay, action, *arguments):
        start.wait()
        time.sleep(delay)
        return succeeds(action, *arguments)

    with ThreadPoolExecutor(3) as pool:
        for draft in desk.drafts:
            moves = [
                (0.01, review.approve, first, draft.id, (draft.recipient, draft.body)),
                (rng.uniform(0, 0.1), OBJECTIONS.get(rival, review.approve), second, draft.id),
                (rng.uniform(0, 0.05), sender.send_approved),
            ]
            _, rival_won, _ = [run.result() for run in [pool.submit(act, *m) for m in moves]]
            sender.send_approved()
            stopped = rival_won and rival != "approve"
            assert desk.sink.recipients.count(draft.recipient) == (0 if stopped else 1)
    assert not any(EDITED in message.get_content() for message in desk.sink.messages)
    assert desk.states.count("sent") == len(desk.sink.received)
