import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from games.refusals import Refusal
from games.rules.record import BadMove, BadRecord, check_record

MOST_MEGABYTES = 20


class Command(BaseCommand):
    help = "Check match records against the rules, and their shuffles against their proof."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        all_ok = True
        for name in files:
            verdict = _verdict(Path(name))
            all_ok &= verdict == "ok"
            self.stdout.write(f"{name}: {verdict}".encode(errors="replace").decode())
        if not all_ok:
            sys.exit(1)


def _verdict(path: Path) -> str:
    try:
        check_record(_read(path))
    except BadMove as error:
        return f"{error}: {Refusal(error.code).detail}"
    except BadRecord as error:
        return str(error)
    return "ok"


def _read(path: Path) -> object:
    most = MOST_MEGABYTES * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise BadRecord(f"cannot be read: {error.strerror}") from None
    if len(content) > most:
        raise BadRecord(f"too large: a record is at most {MOST_MEGABYTES} MB")
    if not content.strip():
        raise BadRecord("the file is empty")
    # Only the seats' names can hold more than ASCII, and they are not checked.
    text = content.decode(json.detect_encoding(content), errors="replace")
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise BadRecord(f"not valid JSON at {where}: {cause}") from None
    except RecursionError:
        raise BadRecord("not a record: it is nested too deeply") from None
    except ValueError:
        raise BadRecord("not a record: it holds a number that is too long") from None


def _number(text: str) -> float:
    """Reads 1.0 as 1, as JSON makes no distinction and some programs write only floats."""
    number = float(text)
    return int(number) if number.is_integer() else number
