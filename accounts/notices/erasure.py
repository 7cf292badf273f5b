"""What becomes of notices when a member is deleted."""

from django.db.models import Q

from accounts.models import Member, Notice


def erase_from_notices(member: Member) -> None:
    """Delete the member's notices and devices, and blank their name in everyone else's.

    Call it after their matches have been left: that queues notices, and a move locks its match
    before its notices, so the other order could deadlock.
    """
    member.notices.all().delete()
    member.push_devices.all().delete()
    name = member.name
    naming = Q(params__contains={"players": [name]}) | Q(params__contains={"by": name})
    for notice in Notice.objects.filter(naming).select_for_update().order_by("pk"):
        players = notice.params.get("players", [])
        notice.params["players"] = ["" if each == name else each for each in players]
        if notice.params.get("by") == name:
            notice.params["by"] = ""
        notice.save(update_fields=["params"])
