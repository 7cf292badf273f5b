"""The demo club's announcement, chat and saved house rules."""

from collections.abc import Mapping
from typing import Any

from accounts.models import Member
from games.lobby import announcements, rooms
from games.tables import setups


def fill_lobby(plan: Mapping[str, Any], members: Mapping[str, Member]) -> None:
    """`plan` is the table `lobby` of seeds/demo.toml."""
    announcements.pin(plan["announcement"])
    for name, text in plan["chat"]:
        rooms.say(None, members[name], text)
    for rules in plan["house_rules"]:
        member = members[rules["member"]]
        setups.save_house_rules(member, rules["game"], rules["name"], rules["options"])
