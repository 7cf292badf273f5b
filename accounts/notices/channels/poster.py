"""Posts to chat services for one run through the outbox, within their limits."""

from typing import Any

from accounts.notices.attempts import DeliveryError
from accounts.notices.channels import ntfy_quota
from accounts.notices.channels.apprise import NoAnswerError, RateLimitError, deliver


class Poster:
    def __init__(self) -> None:
        # A silent server or a rate-limited address is tried once in a run, not once for each row.
        self.outages: dict[str, DeliveryError] = {}

    def post(
        self,
        service: Any,
        title: str,
        text: str,
        link: str,
        *,
        address: str,
        server: str,
        from_reserve: bool = False,
    ) -> None:
        """Posts a message.

        For the rest of the run, no answer blocks all of `server`, and a rate limit only `address`.
        """
        if outage := self.outages.get(server) or self.outages.get(address):
            raise outage
        try:
            with ntfy_quota.spending(service, from_reserve=from_reserve):
                deliver(service, title, text, link)
        except NoAnswerError as error:
            self.outages[server] = error
            raise
        except RateLimitError as error:
            self.outages[address] = error
            raise

    def close(self) -> None:
        self.outages.clear()
