"""Nightly backups. Staff cannot choose the folder, or they could have it served to them."""

from pathlib import Path

from cardclub.environment import switch, text
from cardclub.settings.base import HOME

NIGHTLY_BACKUPS = switch("CARDCLUB_BACKUPS") is not False
BACKUP_FOLDER = Path(text("CARDCLUB_BACKUP_FOLDER") or HOME.backups).expanduser().resolve()
