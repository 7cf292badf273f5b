"""How many sockets a member, a guest or a network may have open to one web process."""

from collections import Counter
from collections.abc import Hashable

from accounts.networks import network_of
from games.access.caller import Caller
from games.refusals import Refusal

MOST_FOR_A_MEMBER = 50
MOST_FOR_A_GUEST = 12
# For a network's visitors, and apart from them for its guests.
MOST_FOR_A_NETWORK = 200
# Past that, a guest still gets what one page needs, because a whole evening may share a router.
# On a shared device a seat has two sockets, and a page has one more for its evening.
NEEDED_BY_A_GUEST = 4
MOST_FOR_A_HALL = 1200


class SocketCounts:
    def __init__(self) -> None:
        self._open = Counter[Hashable]()

    def add(self, caller: Caller) -> None:
        """Raises Refusal past a limit."""
        keys = _keys(caller)
        own, shared = self._open[keys[0]], self._open[keys[-1]]
        if caller.member_id and own >= (MOST_FOR_A_GUEST if caller.is_guest else MOST_FOR_A_MEMBER):
            raise Refusal("too_many_sockets")
        is_needed = caller.is_guest and own < NEEDED_BY_A_GUEST
        most = MOST_FOR_A_HALL if is_needed else MOST_FOR_A_NETWORK
        if not caller.is_member and shared >= most:
            raise Refusal("too_many_sockets", words="network_sockets")
        self._open.update(keys)

    def remove(self, caller: Caller) -> None:
        for key in _keys(caller):
            self._open[key] -= 1
            if not self._open[key]:
                del self._open[key]


def _keys(caller: Caller) -> list[Hashable]:
    """The caller's own count, if they are signed in, and then the one that they share, if any."""
    if caller.is_member:
        return [caller.member_id]
    network = (caller.is_guest, network_of(caller.address))
    return [caller.member_id, network] if caller.is_guest else [network]
