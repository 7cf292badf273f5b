"""What `cardclub` prints when it is given no command."""

from django.core.management import get_commands, load_command_class

GROUPS = {
    "Running a club": [
        "up",
        "reach",
        "service",
        "member",
        "seed",
        "doctor",
        "backup",
        "restore",
        "rebuild_ratings",
    ],
    "On more than one machine": ["upgrade", "web", "worker", "beat"],
    "With no club": ["verify", "simulate"],
}


def overview() -> str:
    """Lists the club's commands. Django's own list is long and has no descriptions."""
    lines = ["Usage: cardclub COMMAND [--help]"]
    for title, names in GROUPS.items():
        lines += ["", f"{title}:"]
        for name in names:
            purpose = load_command_class(get_commands()[name], name).help.partition(". ")[0]
            lines.append(f"  {name:17}{purpose.rstrip('.')}")
    return "\n".join([*lines, "", "`cardclub help --commands` lists Django's commands too."])
