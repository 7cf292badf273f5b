"""How many tables a guest may have, alone and with the other guests from their network.

Anybody can be a guest under many names. Tables are counted and not seats, so that a family at one
table counts once. A tournament's tables have no host, and neither count nor are refused.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from games.engine.table import Table
from games.models import Seat, Status, Visibility
from games.refusals import Refusal

MOST_OWN = 20
MOST_OWN_FOR_A_NETWORK = 200
MOST_PUBLIC = 5
MOST_PUBLIC_FOR_A_NETWORK = 20


def check_guest_may_sit(table: Table, guest: Member) -> None:
    if table.host_id == guest.pk and not table.seats:
        _check_may_open(guest)
    if table.host_id and table.visibility == Visibility.PUBLIC:
        check_may_be_public(table, guest)


def check_may_be_public(table: Table, guest: Member) -> None:
    """Limits the tables that a guest can list in the lobby, and the seats they can take there."""
    company = Seat.objects.filter(match=OuterRef("match"), bot="").exclude(pk=OuterRef("pk"))
    seats = _seats_of_network(guest).filter(
        Q(match__status=Status.OPEN) | Exists(company),
        match__visibility=Visibility.PUBLIC,
        match__host__isnull=False,
    )
    taken = list(seats.values_list("member", "match"))
    if sum(pk == guest.pk and match_id != table.id for pk, match_id in taken) >= MOST_PUBLIC:
        raise Refusal("guest_public_tables", most=MOST_PUBLIC)
    tables = {match_id for _, match_id in taken}
    if table.id not in tables and len(tables) >= MOST_PUBLIC_FOR_A_NETWORK:
        raise Refusal("network_public_tables", most=MOST_PUBLIC_FOR_A_NETWORK)


def _check_may_open(guest: Member) -> None:
    seats = _seats_of_network(guest).filter(match__host__isnull=False)
    if seats.filter(member=guest).count() >= MOST_OWN:
        raise Refusal("guest_matches", most=MOST_OWN)
    if seats.values("match").distinct().count() >= MOST_OWN_FOR_A_NETWORK:
        raise Refusal("network_matches", most=MOST_OWN_FOR_A_NETWORK)


def _seats_of_network(guest: Member) -> QuerySet[Seat]:
    """In unfinished matches. A guest from before networks were noted is counted alone."""
    whose = Q(member__network=guest.network) if guest.network else Q(member=guest)
    return Seat.objects.filter(whose, ended_at=None).order_by()
