from datetime import timedelta

import pytest

from scambait.report.charts import charts
from scambait.report.conversations import load_conversations
from scambait.report.figures import Rate
from tests.report.rows import START, Talk, figures

SECOND = 1 / 86400


def drawn(session):
    return charts(load_conversations(session), [])


def test_rates_turns_and_days_follow_their_definitions(session):
    Talk(session).we(1).they(2).they(2.5).we(3).they(5).we(6)
    Talk(session).we(1).they(1.5)
    Talk(session).we(1)
    Talk(session).we(1, state="pending", sent_at=None).they(2)
    expected = {"threads": 4, "threads_written_to": 3, "threads_answered": 2, "reply_rate": 0.6667}
    expected |= {"mails_sent": 5, "mails_answered": 3, "median_turns": 1.5, "most_turns": 2}
    expected |= {"days_kept_busy": 4.5, "median_days_kept_busy": 2.25}
    assert figures(session).items() >= expected.items()
    assert {label: n for label, n in drawn(session).turns.items() if n} == {"1": 1, "2": 1}
    assert {label: n for label, n in drawn(session).days.items() if n} == {"<1": 1, "4–7": 1}


@pytest.mark.parametrize(
    ("mail", "answers"),
    [
        ({"state": "ignored", "reasons": ["bounce"]}, 0),
        ({"state": "ignored", "reasons": ["auto_submitted", "follow_up"]}, 0),
        ({"state": "ignored", "reasons": ["away_note"]}, 0),
        ({"state": "held", "reasons": ["puzzled"]}, 0),
        ({"copy_of": 1}, 0),
        ({"private_terms": ["Ann Reporter"]}, 0),
        ({"received_at": START}, 0),
        ({"state": "drafted", "reasons": ["away_note"]}, 1),
        ({"state": "ignored", "reasons": ["stop_request"]}, 1),
        ({"state": "held", "reasons": ["thread_closed"]}, 1),
        ({"text": "", "erased_at": START}, 1),
    ],
)
def test_only_the_scammers_own_later_mail_is_an_answer(session, mail, answers):
    Talk(session).we(1).they(2, **mail)
    found = figures(session)
    assert (found["threads_answered"], found["days_kept_busy"]) == (answers, answers)


def test_a_servers_coarse_or_wrong_clock_loses_no_answer_and_makes_none_up(session):
    Talk(session).we(1 + SECOND / 2).they(1)
    Talk(session).we(1, message_id="<a@example.org>").they(0.9, cites=["<a@example.org>"])
    Talk(session, received_at=START + timedelta(days=9)).we(1)
    assert {c.id: c.turns for c in load_conversations(session)} == {1: 1, 2: 1, 3: 0}


def test_an_answer_is_credited_to_our_last_mail_before_it(session):
    talk = Talk(session).we(1, "ask_details").they(2).we(3, "stall")
    talk.we(7, "stall", kind="nudge").they(8).we(9, "", kind="by_hand")
    assert list(drawn(session).answers.items()) == [
        ("ask_details", Rate(1, 1)),
        ("stall", Rate(0, 1)),
        ("(nudge)", Rate(1, 1)),
        ("(by hand)", Rate(0, 1)),
    ]


def test_the_reply_rate_goes_by_week_until_there_are_too_many(session):
    Talk(session).we(1).they(30)
    Talk(session).we(6)
    assert drawn(session).replies == {"02 Mar 2026": Rate(1, 2)}
    for week in range(1, 13):
        Talk(session).we(7 * week)
    assert drawn(session).replies == {
        "Mar 2026": Rate(1, 6),
        "Apr 2026": Rate(0, 4),
        "May 2026": Rate(0, 4),
    }


def test_rounding_never_shows_some_as_none_or_most_as_all():
    shown = [Rate(count, 1000).percent for count in (0, 1, 500, 999, 1000)]
    assert shown == ["0%", "1%", "50%", "99%", "100%"]
