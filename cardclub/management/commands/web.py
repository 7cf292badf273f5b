"""`cardclub web`: one web process."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from cardclub.hosting import processes
from cardclub.hosting.address import Address
from cardclub.hosting.reach import EVERY_INTERFACE, LOOPBACK
from cardclub.management.listening import add_address_arguments


class Command(BaseCommand):
    help = "Run one web process: pages, sockets and the API. Any number may run."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser, default="127.0.0.1, or 0.0.0.0 in the container")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        usual = EVERY_INTERFACE if settings.REACH.now().in_container else LOOPBACK
        address = Address.claimable(host or usual, port)
        processes.allow_many_sockets()
        processes.web(address).replace_this_process(settings.HOME)
