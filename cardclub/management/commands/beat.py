"""`cardclub beat`: one beat process."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.hosting import processes


class Command(BaseCommand):
    help = "Run the timer that sends workers their periodic tasks. One is enough."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        processes.beat().replace_this_process(settings.HOME)
