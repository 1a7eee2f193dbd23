"""The states of mails and drafts. Their values are stored and printed, so they never change."""

from enum import StrEnum


class MailState(StrEnum):
    NEW = "new"
    IGNORED = "ignored"
    HELD = "held"
    ENGAGED = "engaged"
    """Waits for a draft."""
    DRAFTED = "drafted"
    SUPERSEDED = "superseded"
    ERROR = "error"


class DraftState(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    SENDING = "sending"
    SENT = "sent"
    UNKNOWN = "unknown"
    FAILED = "failed"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    CANCELLED = "cancelled"


class DraftKind(StrEnum):
    REPLY = "reply"
    NUDGE = "nudge"
    """A second mail about one that we have answered, after a silence."""
    BY_HAND = "by_hand"
    """The operator wrote and sent it in a mail client."""


TAKEN_UP = (MailState.ENGAGED, MailState.DRAFTED, MailState.SUPERSEDED)
"""Mail that triage or a person took for a scammer's."""
UNSENT = (DraftState.PENDING, DraftState.APPROVED)
GONE_OUT = (DraftState.SENDING, DraftState.SENT, DraftState.UNKNOWN)
"""A mail that may have left counts as sent wherever safety is at stake."""
GIVEN_UP = (DraftState.FAILED, DraftState.REJECTED, DraftState.SUPERSEDED, DraftState.CANCELLED)

AUTO = "(auto)"
"""Stands in `approved_by` for auto mode. No login has this name."""
