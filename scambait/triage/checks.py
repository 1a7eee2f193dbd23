"""The checks that take more than a line of the rule table."""

from collections.abc import Iterable

from scambait.mail.addresses import listed
from scambait.mail.forwarding import FORWARD_PREFIX
from scambait.triage import hearsay, objections, robots, selling, signs
from scambait.triage.case import Case

_CAPTION_WORDS = 8


def involves(case: Case, entries: Iterable[str]) -> bool:
    """Whether the sender or the recipient is among the entries."""
    return any(listed(a, entries) for a in {case.mail.sender, case.mail.recipient} if a)


def goes_to(case: Case, entries: Iterable[str]) -> bool:
    return bool(case.mail.recipient and listed(case.mail.recipient, entries))


def away_note(case: Case) -> bool:
    # "I am away on business until..." opens many a scam.
    return robots.has_away_subject(case.mail) or (
        not case.convincing and robots.reads_as_automatic(case.body)
    )


def list_traffic(case: Case) -> bool:
    return robots.is_from_list(case.mail) and not case.suspect


def stop_request(case: Case) -> bool:
    return (case.answers_us or not case.convincing) and objections.asks_to_stop(
        case.mail.text, case.body
    )


def advertising(case: Case) -> bool:
    return (
        case.cold
        and not case.convincing
        and (robots.is_newsletter(case.mail) or selling.advertises(case.line))
    )


def maybe_advertising(case: Case) -> bool:
    return case.convincing and (robots.is_newsletter(case.mail) or selling.advertises(case.line))


def link_only(case: Case) -> bool:
    if not (case.suspect and case.mail.links):
        return False
    return selling.wants_only_a_click(case.line) or not signs.WANTS_ANSWER.search(case.line)


def image_only(case: Case) -> bool:
    """In a thread, "see the receipt" with a picture is an ordinary turn."""
    words = len(case.body.replace("@link", "").split())
    return case.mail.has_images and words < (_CAPTION_WORDS if case.cold else 1)


def no_text(case: Case) -> bool:
    mail = case.mail
    if mail.text or mail.has_images or mail.refusal:
        return False
    return case.suspect or not case.cold or bool(mail.attachments)


def quoted_scam(case: Case) -> bool:
    """Their own words are not a scam, but what they quote may be.

    A comment on a scam borrows its words, so with a scam below it must be a letter in itself.
    """
    mail = case.mail
    if not (case.cold and mail.quoted):
        return False
    if case.convincing and len(mail.text) > len(mail.quoted):
        return False
    return case.detector.score(mail.quoted) >= case.detector.engage_at


def forwarded_scam(case: Case) -> bool:
    """A person who forwards a scam may have deleted the headers above it."""
    return (
        case.suspect
        and not case.situation.forwarded
        and bool(FORWARD_PREFIX.match(case.mail.subject))
    )


def about_a_scam(case: Case) -> bool:
    return case.suspect and (
        hearsay.talks_about_a_scam(case.line) or hearsay.wraps_a_letter(case.mail.text)
    )


def uncertain(case: Case) -> bool:
    # A reporter has said that this is a scam, so a person should see that we disagree.
    return case.cold and not case.convincing and (case.suspect or case.situation.forwarded)
