"""`cardclub worker`: one worker process."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.hosting import processes


class Command(BaseCommand):
    help = "Run one worker: clocks, bots, mail and push. Any number may run."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        processes.worker().replace_this_process(settings.HOME)
