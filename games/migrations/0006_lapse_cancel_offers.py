"""Offers to cancel used to stand for ever. This ends those whose maker has played on or left."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max, Q


def lapse_offers(apps: Apps, schema_editor: object) -> None:
    Match, Move, TableEvent = (apps.get_model("games", name) for name in ("Match", "Move", "TableEvent"))
    offered = Match.objects.filter(status="playing", seat_states__contains=[{"wants_cancel": True}])
    # A standing order's `allow` is not the member's own move, and has no key.
    own = Q(missed=False) & ~Q(move="allow", key="")
    for match_id, states in offered.values_list("pk", "seat_states"):
        for seat, state in enumerate(states):
            offers = TableEvent.objects.filter(
                match=match_id,
                events__0__public__code="cancel_offered",
                events__0__public__seat=seat,
            )
            made = offers.aggregate(latest=Max("revision"))["latest"] or 0
            since = Move.objects.filter(match=match_id, seat=seat, revision__gt=made)
            if since.filter(own | Q(move="leave")).exists():
                state.pop("wants_cancel", None)
        Match.objects.filter(pk=match_id).update(seat_states=states)


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_short_outages'),
    ]

    operations = [
        migrations.RunPython(lapse_offers, migrations.RunPython.noop),
    ]
