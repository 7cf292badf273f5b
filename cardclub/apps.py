from importlib import import_module

from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "cardclub"

    def ready(self) -> None:
        # Tasks are sent through the default Celery application, so it must exist by now.
        import_module("cardclub.celery")
        # Each declares a kind of notice, which every process must know.
        import_module("cardclub.nightly_backups")
        import_module("cardclub.quota_notice")
