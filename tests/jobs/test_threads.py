from itertools import pairwise

import pytest

from scambait.demo.mails import SAMPLE_TEXT, letter
from scambait.jobs import review, steering
from scambait.jobs.briefing import Refusal
from scambait.store.tables import Thread
from tests.desk import SCAMMER, scam


def bounce(desk, status):
    text = (
        "Your message could not be delivered.\n\n"
        f"Final-Recipient: rfc822; {SCAMMER}\nAction: failed\nStatus: {status}\n\n"
        f"Message-ID: {desk.sink.messages[-1]['Message-ID']}\n"
    )
    return letter("mailer-daemon@example.org", "Undelivered Mail Returned to Sender", text)


def test_an_answer_that_cites_us_goes_on_in_the_thread_with_its_history(contacted):
    contacted.answer("Ok. Are you ready?")
    contacted.send()
    first, second = contacted.drafts
    assert second.thread_id == first.thread_id and second.state == "sent"
    assert contacted.writer.briefs[-1].sources.history[-1] == first.body
    assert second.intent != first.intent
    assert contacted.sink.messages[0]["Message-ID"] in contacted.sink.messages[1]["References"]


def test_quoting_our_words_counts_as_an_answer(contacted):
    contacted.receive(scam(text=f"It is simple.\n\n> {contacted.drafts[0].body}\n"))
    assert contacted.mails[-1].reasons == ["follow_up"]


@pytest.mark.parametrize("spelling", [SCAMMER, "Desk+again@EXAMPLE.net"])
def test_a_second_mail_without_proof_gets_no_second_reply(contacted, spelling):
    contacted.receive(scam(spelling, in_reply_to="<guess@example.org>"))
    contacted.send()
    assert contacted.mails[-1].reasons[0] == "unproven"
    assert len(contacted.sink.received) == 1


def test_a_person_can_allow_one_more_mail(contacted):
    contacted.receive(scam())
    steering.engage_mail(contacted.runtime, 2)
    contacted.receive()
    contacted.send()
    contacted.receive(scam())
    contacted.send()
    assert len(contacted.sink.received) == 2


def test_a_puzzled_bystander_is_held_and_so_is_what_they_write_next(contacted):
    contacted.answer("Who is this? I never wrote to you.")
    assert contacted.mails[-1].state == "held"
    contacted.answer("Hello? Please explain.")
    contacted.send()
    assert "unsettled_mail" in contacted.drafts[-1].holds
    assert len(contacted.sink.received) == 1


def test_an_away_note_does_not_count_as_an_answer(contacted):
    contacted.answer("I am out of the office.", auto_submitted="auto-replied")
    contacted.receive(scam())
    assert contacted.mails[-1].reasons[0] == "unproven"


def test_a_changed_recipient_needs_a_person_who_may_keep_the_old_one(contacted):
    contacted.answer(reply_to="victim@example.com")
    draft = contacted.drafts[-1]
    assert (draft.state, draft.holds) == ("pending", ["recipient_changed"])
    with pytest.raises(Refusal):
        review.readdress(contacted.runtime, draft.id, "stranger@example.com")
    review.readdress(contacted.runtime, draft.id, SCAMMER)
    contacted.approve_and_send()
    assert contacted.sink.recipients == [SCAMMER, SCAMMER]


def test_a_bare_from_is_held_when_the_text_says_to_write_elsewhere(desk):
    desk.settings["mode"] = "auto"
    desk.receive(scam(text=f"{SAMPLE_TEXT} Reply to my private email: agent@example.com"))
    assert desk.drafts[0].holds == ["write_elsewhere"]
    review.readdress(desk.runtime, 1, "agent@example.com")
    desk.approve_and_send()
    assert desk.sink.recipients == ["agent@example.com"]


def test_being_told_to_stop_closes_the_thread(contacted):
    contacted.answer("Please stop writing to me.")
    contacted.answer("Send the fee today.")
    contacted.send()
    assert contacted.rows(Thread)[0].closed_because == "stop_request"
    assert len(contacted.sink.received) == 1


def test_a_hard_bounce_closes_the_thread_and_marks_the_address_dead(contacted):
    contacted.receive(bounce(contacted, "5.1.1"), scam())
    assert contacted.rows(Thread)[0].closed_because == "bounce"
    assert contacted.mails[-1].reasons[0] == "dead_address"


def test_a_soft_bounce_leaves_the_thread_open(contacted):
    contacted.receive(bounce(contacted, "4.2.2"))
    assert contacted.mails[-1].reasons[0] == "bounce"
    assert contacted.rows(Thread)[0].closed_because is None


def test_a_newer_mail_supersedes_an_unsent_draft(desk):
    desk.receive(scam())
    review.approve(desk.runtime, 1)
    desk.receive(scam(), scam())
    assert desk.states == ["superseded", "pending"]
    assert desk.drafts[1].mail_id == 3


def test_an_honest_note_from_the_same_address_takes_the_approval_back(desk):
    desk.receive(scam())
    review.approve(desk.runtime, 1)
    desk.receive(scam(subject="Sorry", text="My laptop had a virus, so bin that last one. Tom"))
    desk.send()
    assert desk.sink.received == [] and desk.states != ["approved"]


def test_suspicion_of_a_bot_holds_the_draft(contacted):
    contacted.answer("Are you a robot? You keep sending the same message.")
    assert contacted.drafts[-1].holds == ["suspects_bot"]


def test_no_person_can_release_a_bounce(contacted):
    contacted.receive(bounce(contacted, "4.2.2"))
    with pytest.raises(Refusal, match="cannot be answered"):
        steering.engage_mail(contacted.runtime, 2)


def test_what_an_address_wrote_before_it_had_a_thread_holds_the_first_draft(desk):
    desk.settings["mode"] = "auto"
    desk.receive(scam(subject="Odd mail", text="Sam, I will paste what I got in a minute."), scam())
    assert desk.drafts[0].holds == ["unsettled_mail"]


def test_after_a_rejection_the_next_draft_needs_a_person(contacted):
    contacted.answer()
    review.reject(contacted.runtime, 2)
    contacted.answer()
    assert contacted.drafts[-1].holds == ["after_rejection"]


def test_a_heap_of_guessed_replies_proves_nothing(contacted):
    guesses = "> Could it be this one?\n" * 100
    contacted.receive(scam(text=f"Here.\n\n{guesses}> {contacted.drafts[0].body}\n"))
    assert contacted.mails[-1].reasons[0] == "unproven"


def test_the_same_letter_to_two_mailboxes_is_answered_from_one(desk):
    desk.settings["mailboxes"].append(desk.mailbox | {"address": "second@example.org"})
    desk.receive(scam(reply_to="one@example.net"))
    for reply_to in ("one@example.net", "two@example.net"):
        desk.receive(scam(reply_to=reply_to), mailbox="second@example.org")
    assert [mail.reasons[0] for mail in desk.mails] == ["scam", "other_mailbox", "other_mailbox"]
    assert len(desk.drafts) == 1


def test_the_id_that_the_provider_puts_in_place_of_ours_proves_an_answer(desk):
    theirs = "<AM0PR01MB1234ABCDEF0123456789@outlook.example>"
    desk.sink.at_data.append(f"250 2.0.0 OK {theirs} [Hostname=outlook.example]")
    desk.receive(scam())
    desk.approve_and_send()
    desk.receive(scam(text="Yes, go on.", in_reply_to=theirs))
    assert desk.mails[-1].reasons == ["follow_up"]


def test_a_known_correspondent_needs_no_references(talking):
    talking.receive(scam(subject="Hello", text="Did you get my mail?"))
    assert (talking.mails[-1].thread_id, talking.states[-1]) == (1, "approved")


def test_a_new_address_with_the_same_subject_and_references_joins_for_review(talking):
    cites = f"{talking.mails[0].message_id} <rewritten@example.org>"
    talking.receive(scam("new@example.net", "RE: Your ATM card", "Me again.", references=cites))
    assert (talking.drafts[-1].thread_id, talking.drafts[-1].holds) == (1, ["recipient_changed"])


@pytest.mark.parametrize(("text", "replies"), [("Send the fee to my office today.", 2), ("Ok", 4)])
def test_the_same_text_again_and_again_ends_the_thread(contacted, text, replies):
    for _ in range(replies + 1):
        contacted.answer(text)
        contacted.send()
    assert len(contacted.sink.received) == 1 + replies
    assert contacted.rows(Thread)[0].closed_because == "repeating"


def test_mails_in_a_row_get_one_reply_that_knows_them_all(contacted):
    contacted.answer("You have to pay the court fee of $200.")
    contacted.answer("Hurry.")
    brief = contacted.writer.briefs[-1]
    assert contacted.states == ["sent", "superseded", "approved"]
    assert "court fee" in brief.context and "payment" in brief.asks


def test_a_long_thread_repeats_no_exemplar_and_no_intent_twice_running(contacted):
    for number in range(12):
        contacted.answer(f"Pay the fee of ${100 + number} now.")
        contacted.send()
    drafts = contacted.drafts
    assert len({draft.exemplar for draft in drafts}) == len(contacted.sink.received) == 13
    assert all(a.intent != b.intent for a, b in pairwise(drafts))
