"""What an organiser reads after pressing a button. Each says what is true now."""

from django.utils.translation import gettext, ngettext

from games.models import Tournament


def confirmation(action: str, tournament: Tournament) -> str:
    """Empty for an action whose result is the page's headline.

    That goes for starting an evening's round too, as the words would follow a player to the table.
    """
    if action == "skip-break" and not tournament.is_evening:
        if tournament.next_round_at and tournament.next_round_at == tournament.hurried_at:
            return gettext("The next round is starting.")
        return gettext("The round has already started.")
    if action in ("add-round", "drop-round"):
        count = tournament.round_count
        plain = ngettext("It now has %(count)d round.", "It now has %(count)d rounds.", count)
        with_final = ngettext(
            "It now has %(count)d round and a final.",
            "It now has %(count)d rounds and a final.",
            count,
        )
        return (with_final if tournament.final else plain) % {"count": count}
    return {
        "pause": gettext("Paused: no new round starts for now.") if tournament.paused else "",
        "resume": gettext("The pause is over."),
        "remove": gettext("The player has been removed."),
        "end": gettext("The tournament is over.") if tournament.status == "finished" else "",
    }.get(action, "")
