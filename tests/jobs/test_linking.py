import pytest

from tests.desk import SCAMMER

LAWYER = "chambers@example.com"


@pytest.fixture
def sent_on(contacted):
    contacted.answer(f"Write to my lawyer at {LAWYER} about the card.", reply_to=SCAMMER)
    return contacted


def test_the_lawyer_gets_a_linked_thread_only_when_a_person_asks_and_approves(sent_on, at_desk):
    sent_on.send()
    assert at_desk("threads", "show", 1, "--json").rows[0]["introduces"] == LAWYER
    assert at_desk("threads", "link", 1).status == 0
    sent_on.draft()
    sent_on.send()
    draft = sent_on.drafts[-1]
    assert (draft.intent, draft.holds) == ("introduce", ["address_in_body"])
    assert sent_on.sink.recipients == [SCAMMER, SCAMMER]

    sent_on.approve_and_send()
    first = sent_on.sink.messages[-1]
    assert (first["To"], first["Subject"], first["In-Reply-To"]) == (LAWYER, "Your ATM card", None)
    assert ">" not in first.get_content()
    assert at_desk("threads", "show", 2, "--json").rows[0]["linked"] == [1]
    sent_on.answer("I am the lawyer. My fee is $300.", sender=LAWYER)
    assert (sent_on.drafts[-1].thread_id, sent_on.states[-1]) == (2, "approved")


def test_the_reviewer_is_offered_the_link_once(sent_on, at_desk):
    at_desk("drafts", "unapprove", 2)
    assert at_desk("review", keys="lq").out.count(f"also write to {LAWYER}") == 1
    assert sent_on.drafts[-1].recipient == LAWYER
    assert at_desk("threads", "link", 1).status == 1


def test_an_address_that_we_never_answer_is_not_offered(sent_on, at_desk):
    sent_on.settings["never_answer"] = ["@example.com"]
    result = at_desk("threads", "link", 1)
    assert result.status == 1 and "no mail in thread 1" in result.err
