from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # These connect signal receivers, even in a process that serves no requests.
        import_module("accounts.middleware")
        import_module("accounts.notices.devices")
        import_module("accounts.notices.member_data")
        import_module("accounts.sign_in.member_data")
        # This adds to the letters that the worker can write.
        import_module("accounts.sign_in.letters")
