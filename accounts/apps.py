from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Members"

    def ready(self) -> None:
        # It listens for sign-ins, which may come before the first request is served.
        import_module("accounts.middleware")
