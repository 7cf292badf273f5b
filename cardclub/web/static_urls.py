"""The addresses of static files, of which a page asks for a hundred."""

from functools import lru_cache
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage


class RememberingStorage(StaticFilesStorage):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._url = lru_cache(maxsize=1000)(super().url)

    def url(self, name: str | None) -> str:
        return self._url(name)
