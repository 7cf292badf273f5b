"""A match's socket for a screen, which gets what an onlooker gets."""

from games.access.caller import Caller, request_of
from games.access.screens import looking_on, screen_of
from games.live.consumers import MatchSocket
from games.refusals import Refusal
from games.socket_database import off_loop


class ScreenSocket(MatchSocket):
    route = "screen socket"

    async def enter(self) -> None:
        self.caller = await off_loop(self._as_screen)
        await super().enter()

    def _as_screen(self) -> Caller:
        screen = screen_of(request_of(self.scope))
        if screen is None:
            raise Refusal("signed_out")
        match_id = self.scope["url_route"]["kwargs"]["match_id"]
        return looking_on(screen, match_id)._replace(address=self.caller.address)
