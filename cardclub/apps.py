from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "cardclub"

    def ready(self) -> None:
        # Tasks are sent through the default Celery application, so it must exist by now.
        import cardclub.celery  # noqa: F401
