"""One fingerprint for all static files.

It goes in their address as a folder, /static/v-FINGERPRINT/, so browsers may keep them for ever,
and modules that import each other by relative paths need no rewriting.
"""

import hashlib
from importlib.metadata import version
from pathlib import Path

import django

SOURCE = Path(__file__).resolve().parent.parent.parent


def static_version() -> str:
    digest = hashlib.sha256(f"{django.__version__} {version('django-ninja')}".encode())
    for app in ("cardclub", "accounts", "games"):
        for path in sorted((SOURCE / app / "static").rglob("*")):
            if path.is_file():
                digest.update(str(path.relative_to(SOURCE)).encode() + path.read_bytes())
    return f"v-{digest.hexdigest()[:10]}"
