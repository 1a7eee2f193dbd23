"""Sign in by typing a code into a browser on any machine (RFC 8628)."""

from collections.abc import Callable

from pydantic import BaseModel, Field, ValidationError

from scambait.mail.oauth.client import Client, Grant
from scambait.mail.oauth.exchange import Denied, ask_device_code, redeem
from scambait.mail.servers import ServerError

_GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
_SLOWER_SECONDS = 5


class _Offer(BaseModel):
    device_code: str
    user_code: str
    verification_uri: str
    expires_in: int
    interval: int = Field(default=5, le=3600)


def device_flow(
    client: Client, show: Callable[[str, str], None], sleep: Callable[[float], None]
) -> Grant:
    """`show` is given the page to open and the code to type there."""
    try:
        offer = _Offer.model_validate(ask_device_code(client))
    except ValidationError:
        raise ServerError("the token server gave no usable device code") from None
    show(offer.verification_uri, offer.user_code)
    interval, waited = max(offer.interval, 1), 0
    while waited < offer.expires_in:
        sleep(interval)
        waited += interval
        try:
            return redeem(client, _GRANT_TYPE, device_code=offer.device_code)
        except Denied as denial:
            if denial.code == "slow_down":
                interval += _SLOWER_SECONDS
            elif denial.code != "authorization_pending":
                raise
    raise Denied("expired_token", "nobody entered the code in time")
