"""The checks that take more than a line of the rule table."""

from collections.abc import Iterable

from scambait.mail.addresses import listed
from scambait.mail.forwarding import FORWARD_PREFIX
from scambait.triage import hearsay, objections, robots, selling, signs
from scambait.triage.case import Case

_CAPTION_WORDS = 15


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
    if not case.suspect or all(link.lower().startswith("mailto:") for link in case.mail.links):
        return False
    return selling.wants_only_a_click(case.line) or not signs.WANTS_ANSWER.search(case.line)


def image_only(case: Case) -> bool:
    return case.mail.has_images and _is_only_a_caption(case)


def no_text(case: Case) -> bool:
    mail = case.mail
    if mail.has_images or mail.refusal or mail.bounce:
        return False
    if mail.attachments:
        return _is_only_a_caption(case)
    return not mail.text and (case.suspect or not case.cold)


def _is_only_a_caption(case: Case) -> bool:
    # In a thread, "see the receipt" with a picture is an ordinary turn.
    enough = 1 if case.convincing or not case.cold else _CAPTION_WORDS
    return len(case.body.replace("@link", "").split()) < enough


def quoted_scam(case: Case) -> bool:
    """Whatever their own words score, since a comment on a scam or an answer to it borrows them."""
    mail, detector = case.mail, case.detector
    if not (case.cold and mail.quoted):
        return False
    return detector.score(mail.quoted) >= (detector.engage_at if mail.text else detector.hold_at)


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


def uncorroborated(case: Case) -> bool:
    sender = case.mail.sender
    diverted = case.mail.recipient_source == "reply-to" and not goes_to(case, [sender or ""])
    return case.convincing and not signs.corroborated(case.line, case.score, diverted)


def uncertain(case: Case) -> bool:
    # A reporter has said that this is a scam, so a person should see that we disagree.
    return case.cold and not case.convincing and (case.suspect or case.situation.forwarded)
