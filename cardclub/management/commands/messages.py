from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Update the .po files from the source, and compile them. For developers."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="default: all")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            from babel.messages.pofile import PoFileError

            from cardclub.translations import catalogues, extraction
        except ModuleNotFoundError as missing:
            raise CommandError(f"This needs {missing.name}. Run `make messages`.") from missing

        known = catalogues.languages()
        if unknown := set(options["languages"]) - set(known):
            raise CommandError(f"No language {min(unknown)!r}. Choose from {', '.join(known)}.")
        root, folder = settings.PACKAGE.parent, settings.LOCALE_PATHS[0]
        if not (root / "templates").is_dir():
            raise CommandError("This works only in a checkout of the source.")
        found = extraction.extract(root)
        for language in options["languages"] or known:
            try:
                catalogues.update(folder, language, found)
            except PoFileError as fault:
                raise CommandError(
                    f"A .po file in {folder / language} is broken: {fault}"
                ) from None
            for domain in extraction.DOMAINS:
                messages = catalogues.read(catalogues.po_path(folder, language, domain)).values()
                done = sum(map(catalogues.is_translated, messages))
                self.stdout.write(f"{language}/{domain}: {done} of {len(messages)} translated")
        if found.problems:
            raise CommandError("\n".join(["Some strings cannot be translated:", *found.problems]))
