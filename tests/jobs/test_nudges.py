from scambait.jobs import review


def after_days(desk, days):
    desk.wait(days=days)
    desk.draft()
    desk.send()
    return [draft.kind for draft in desk.drafts if draft.state == "sent"]


def test_a_silence_gets_one_nudge_that_follows_our_last_mail(talking):
    assert after_days(talking, 3) == ["reply", "reply"]
    assert after_days(talking, 2) == ["reply", "reply", "nudge"]
    assert after_days(talking, 5) == ["reply", "reply", "nudge"]
    last, nudge = talking.sink.messages[1:]
    assert nudge["In-Reply-To"] == last["Message-ID"] and "wrote:" not in nudge.get_content()
    assert talking.drafts[-1].intent == "nudge" and not talking.writer.briefs[-1].opening


def test_an_address_that_never_answered_is_not_nudged(contacted):
    assert after_days(contacted, 5) == ["reply"]


def test_nudges_can_be_turned_off(talking):
    talking.settings["pacing"]["nudge_days"] = 0
    assert after_days(talking, 5) == ["reply", "reply"]


def test_a_thread_that_fell_silent_long_ago_is_left(talking):
    assert after_days(talking, 40) == ["reply", "reply"]


def test_whoever_asked_us_to_stop_is_not_nudged(talking):
    talking.answer("Please stop writing to me.")
    assert after_days(talking, 5) == ["reply", "reply"]


def test_their_answer_supersedes_a_waiting_nudge(talking):
    talking.settings["mode"] = "review"
    after_days(talking, 5)
    talking.answer("Sorry, I was travelling.")
    assert talking.states[2:] == ["superseded", "pending"]


def test_a_nudge_can_be_redrafted_and_a_rejected_one_does_not_come_back(talking):
    talking.settings["mode"] = "review"
    after_days(talking, 5)
    again = review.redraft(talking.runtime, talking.drafter, 3, None)
    review.reject(talking.runtime, again.id)
    after_days(talking, 1)
    assert again.kind == "nudge" and talking.states[2:] == ["superseded", "rejected"]


def test_a_library_without_a_nudge_borrows_the_packaged_one(talking):
    (talking.folder / "intents").mkdir()
    (talking.folder / "intents" / "mine.yaml").write_text("name: mine\nexemplars: [Why?]")
    talking.settings["intents_dir"] = "intents"
    after_days(talking, 5)
    assert talking.drafts[-1].intent == "nudge"
