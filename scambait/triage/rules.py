"""The triage policy: one ordered table. Every hit is recorded, and the first gives the verdict."""

from collections.abc import Callable
from dataclasses import dataclass

from scambait.mail.message import Mail
from scambait.triage import checks, objections, robots
from scambait.triage.case import Case, Judgement, Situation, Verdict
from scambait.triage.detector import Detector

__all__ = ["NEVER_RELEASED", "RULES", "Judgement", "Rule", "Situation", "explain", "judge"]


@dataclass(frozen=True)
class Rule:
    code: str
    verdict: Verdict
    sentence: str
    check: Callable[[Case], bool]
    # Not even a person may release a mail that this rule hit.
    final: bool = False


def _refusal(code: str, sentence: str) -> Rule:
    return Rule(code, "ignore", sentence, lambda c: c.mail.refusal == code, final=True)


# fmt: off
RULES: tuple[Rule, ...] = (
    _refusal("too_large", "It is larger than the size limit, and was not read."),
    _refusal("too_many_lines", "It has more lines than the limit, and was not read."),
    _refusal("headers_too_long", "Its headers are longer than the limit."),
    _refusal("too_deep", "Its MIME parts are nested deeper than the limit."),
    _refusal("too_many_parts", "It has more MIME parts than the limit."),
    _refusal("text_too_long", "Its text is longer than the limit."),
    _refusal("html_too_complex", "Its HTML has more tags than the limit."),
    _refusal("unreadable", "Its structure is too broken to read."),

    Rule("bounce", "ignore", "It is a delivery report.",
         lambda c: c.mail.bounce is not None, final=True),
    Rule("feedback_report", "ignore", "It is a provider's abuse report.",
         lambda c: robots.is_feedback_report(c.mail), final=True),
    Rule("auto_submitted", "ignore", "Its headers say that a program sent it.",
         lambda c: robots.is_automatic(c.mail)),
    Rule("away_note", "ignore", "It reads like an away note or an automatic acknowledgement.",
         checks.away_note),
    Rule("sender_not_found", "hold", "It is a report, but the original sender was not found.",
         lambda c: c.situation.sender_not_found, final=True),
    Rule("own_address", "ignore", "A reply would go to one of our own addresses.",
         lambda c: checks.goes_to(c, c.situation.own_addresses), final=True),
    Rule("never_answer", "ignore", "Its sender or reply address is on the never-answer list.",
         lambda c: checks.involves(c, c.situation.never_answer), final=True),
    Rule("reporter", "ignore", "A reply would go to a reporter.",
         lambda c: checks.goes_to(c, c.situation.reporters), final=True),
    Rule("blocked", "ignore", "The address is blocked.",
         lambda c: c.situation.blocked, final=True),
    Rule("dead_address", "ignore", "Our mail to this address bounced for good.",
         lambda c: c.situation.dead, final=True),
    Rule("no_reply_address", "ignore", "A reply would go to an address that nobody reads.",
         lambda c: robots.is_unattended(c.mail)),
    Rule("mailing_list", "ignore", "It came through a mailing list.",
         checks.list_traffic),
    Rule("stop_request", "ignore", "The sender asks us to stop writing.",
         checks.stop_request),
    Rule("too_old", "ignore", "It is older than the backlog limit.",
         lambda c: c.situation.too_old),
    Rule("other_mailbox", "ignore", "Another of our mailboxes answers this sender.",
         lambda c: c.suspect and c.situation.answered_elsewhere),
    Rule("repeating", "ignore", "We have answered this very text again and again.",
         lambda c: c.situation.repeating),

    Rule("thread_closed", "hold", "Its thread is closed.",
         lambda c: c.situation.thread_closed),
    Rule("unproven", "hold", "We wrote to this address once, and this may not be an answer.",
         lambda c: c.situation.unproven),
    Rule("puzzled", "hold", "This first answer reads like a bystander who never wrote to us.",
         lambda c: c.situation.first_answer and objections.is_puzzled(c.body)),
    Rule("advertising", "ignore", "It is advertising or a newsletter.",
         checks.advertising),
    Rule("quoted_scam", "hold", "The scam is in what the sender quotes or forwards.",
         checks.quoted_scam),
    Rule("image_only", "hold", "Its content is an image, which we cannot read.",
         checks.image_only),
    Rule("no_text", "hold", "It has no text that we can read.",
         checks.no_text),
    Rule("language", "hold", "It is in a language that we cannot write.",
         lambda c: c.mail.language != "en"),
    Rule("forwarded_scam", "hold", "It reads like a scam, but its subject says it is a forward.",
         checks.forwarded_scam),
    Rule("about_a_scam", "hold", "The sender seems to ask or warn about a scam.",
         checks.about_a_scam),
    Rule("scam_on_list", "hold", "It reads like a scam, but came through a mailing list.",
         lambda c: c.suspect and robots.is_from_list(c.mail)),
    Rule("null_sender", "hold", "Its empty return path asks for no automatic answer.",
         lambda c: (c.suspect or not c.cold) and robots.wants_no_answer(c.mail)),
    Rule("maybe_advertising", "hold", "It reads like a scam, but also like advertising.",
         checks.maybe_advertising),
    Rule("link_only", "hold", "It wants a click, not an answer.",
         checks.link_only),
    Rule("uncertain", "hold", "The detector is not sure that it is a scam.",
         checks.uncertain),
    Rule("uncorroborated", "hold", "The detector says scam, but the usual signs are missing.",
         checks.uncorroborated),
    Rule("not_scam", "ignore", "It does not read like a scam.",
         lambda c: c.cold and not c.suspect and not c.mail.refusal),
    Rule("no_address", "hold", "It has no address that a reply could go to.",
         lambda c: c.mail.recipient is None, final=True),
    Rule("address_in_body", "hold", "The only address to reply to was found in its text.",
         lambda c: c.mail.recipient_source == "body"),

    Rule("follow_up", "engage", "It is an answer in a thread that we have answered.",
         lambda c: not c.cold),
    Rule("scam", "engage", "It reads like a scam that wants an answer.",
         lambda c: c.convincing),
)
# fmt: on

NEVER_RELEASED = frozenset(rule.code for rule in RULES if rule.final)
_SENTENCES = {rule.code: rule.sentence for rule in RULES} | {
    "introduced": "It tells us to write to this address, and a person opened a thread for that."
}


def judge(mail: Mail, situation: Situation, detector: Detector) -> Judgement:
    case = Case(mail, situation, detector)
    hits = [rule for rule in RULES if rule.check(case)]
    return Judgement(hits[0].verdict, tuple(rule.code for rule in hits), case.score)


def explain(code: str) -> str:
    """A rule's sentence. A stored code may outlive its rule, and then stands for itself."""
    return _SENTENCES.get(code, code)
